sources = files(
  'checkpoint.c',
  'data.c',
  'derived_calls.c',
  'derived_observation.c',
  'game.c',
  'game_info.c',
  'input_script.c',
  'perception.c',
  'prediction.c',
  'session.c',
  'turns.c',
)

layers += {'session': static_library('session', sources, fixture_table, kwargs: library_layer)}
