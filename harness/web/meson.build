sources = files(
  'assets.c',
  'markup.c',
  'page.c',
  'play_files.c',
  'play_page.c',
  'plugins.c',
)

assets = has_web ? [wasm_assets, web_scripts] : []
asset_table = custom_target(
  input: ['embed_assets.py', assets],
  output: 'asset_table.c',
  command: [find_program('python3'), '@INPUT0@', '@OUTPUT@', assets],
)

web = static_library('web', sources, asset_table,
  c_args: [strict, '-DWASM_LINK_FLAGS="@0@"'.format('","'.join(wasm_link))],
  implicit_include_directories: false,
  dependencies: [harness_dep, ai_dep, jansson],
)
web_dep = declare_dependency(link_with: web, dependencies: [harness_dep, jansson])
layers += {'web': web}
