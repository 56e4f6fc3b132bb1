# These go into the WebAssembly module only.
web_view_sources = files(
  '../sound.c',
  '../synthesis.c',
)

# These are compiled into the program, for web_asset.
web_scripts = files(
)
