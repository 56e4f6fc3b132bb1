# These go into the WebAssembly module only.
web_view_sources = files(
  '../sound.c',
  '../synthesis.c',
  'audio.c',
  'canvas.c',
  'entry.c',
  'input.c',
  'input_names.c',
  'play_entry.c',
)

# These are compiled into the program, for web_asset.
web_scripts = files(
  'clock.js',
  'gamepads.js',
  'keyboard.js',
  'page_data.js',
  'painter.js',
  'play.css',
  'play_flow.js',
  'play_progress.js',
  'play_screens.js',
  'play_uploads.js',
  'pointer.js',
  'speaker.js',
  'surface.js',
  'text_painter.js',
  'view.css',
  'view.js',
  'zip.js',
)
