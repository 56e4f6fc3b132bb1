view_sources += files(
  'bindings.c',
  'blind_playtest.c',
  'controls.c',
  'controls_screen.c',
  'fight.c',
  'fight_screen.c',
  'journal.c',
  'menus.c',
  'picks.c',
  'play.c',
  'recordings.c',
  'scheme.c',
)
