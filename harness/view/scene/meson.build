view_sources += files(
  'camera.c',
  'drawing.c',
  'fighters.c',
  'frame_data.c',
  'hud.c',
  'overhead.c',
  'scenery.c',
  'shapes.c',
  'text.c',
  'thoughts.c',
)
