window_libraries = []
has_window = true
foreach name, version : {'sdl2': '>=2.0.18', 'SDL2_ttf': [], 'fontconfig': [], 'libpng': [], 'inih': []}
  window_libraries += dependency(name, version: version, required: window_option, include_type: 'system')
  has_window = has_window and window_libraries[-1].found()
endforeach

sources = files(
  'bindings.c',
  'bodies.c',
  'camera.c',
  'canvas.c',
  'controls.c',
  'controls_screen.c',
  'fight.c',
  'hud.c',
  'menus.c',
  'overhead.c',
  'play.c',
  'reel.c',
  'scenery.c',
  'sound.c',
  'viewer_screen.c',
  'watch.c',
)

if not has_window
  sources = 'absent.c'
  window_libraries = []
endif

view = static_library('view', sources, c_args: strict, dependencies: [tools_dep, window_libraries])
view_dep = declare_dependency(link_with: view, dependencies: [tools_dep, window_libraries])
