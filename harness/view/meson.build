window_libraries = []
has_window = true
foreach name, version : {'sdl2': '>=2.0.18', 'SDL2_ttf': [], 'fontconfig': [], 'libpng': [], 'inih': []}
  window_libraries += dependency(name, version: version, required: window_option, include_type: 'system')
  has_window = has_window and window_libraries[-1].found()
endforeach

sources = files(
  'play/bindings.c',
  'play/blind_playtest.c',
  'play/controls.c',
  'play/controls_screen.c',
  'play/fight.c',
  'play/fight_screen.c',
  'play/menus.c',
  'play/picks.c',
  'play/play.c',
  'play/recordings.c',
  'play/scheme.c',
  'scene/camera.c',
  'scene/drawing.c',
  'scene/fighters.c',
  'scene/frame_data.c',
  'scene/hud.c',
  'scene/overhead.c',
  'scene/scenery.c',
  'scene/shapes.c',
  'scene/text.c',
  'scene/thoughts.c',
  'sdl/audio.c',
  'sdl/canvas.c',
  'sdl/input.c',
  'sound.c',
  'synthesis.c',
  'watch/duel_contacts.c',
  'watch/duel_pane.c',
  'watch/duel_status.c',
  'watch/field_table.c',
  'watch/history.c',
  'watch/pane.c',
  'watch/parting.c',
  'watch/picture.c',
  'watch/playback.c',
  'watch/seeker.c',
  'watch/timeline.c',
  'watch/viewer.c',
  'watch/viewer_input.c',
  'watch/viewer_screen.c',
  'watch/watch.c',
)

if not has_window
  sources = files('no_window.c')
  window_libraries = []
endif
sources += files('view_json.c')

view = static_library('view', sources, c_args: strict, dependencies: [tools_dep, window_libraries])
view_dep = declare_dependency(link_with: view, dependencies: [tools_dep, window_libraries])
