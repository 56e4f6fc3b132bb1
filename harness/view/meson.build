window_libraries = []
has_window = true
foreach name, version : {'sdl2': '>=2.0.18', 'SDL2_ttf': [], 'fontconfig': [], 'libpng': [], 'inih': []}
  window_libraries += dependency(name, version: version, required: window_option, include_type: 'system')
  has_window = has_window and window_libraries[-1].found()
endforeach

sources = view_sources + files(
  'sdl/audio.c',
  'sdl/canvas.c',
  'sdl/input.c',
  'sound.c',
  'synthesis.c',
)

if not has_window
  sources = files('no_window.c', 'watch/playback.c')
  window_libraries = []
endif
sources += files('view_json.c', 'watch_page.c')
render_sources = files('render.c') # for the wheel

view = static_library('view', sources, c_args: strict, dependencies: [tools_dep, window_libraries])
view_dep = declare_dependency(link_with: view, dependencies: [tools_dep, window_libraries])
