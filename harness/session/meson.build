sources = files(
  'agent_traits.c',
  'checkpoint.c',
  'cpu_agent.c',
  'data.c',
  'derived_calls.c',
  'derived_observation.c',
  'game.c',
  'game_copy.c',
  'game_info.c',
  'game_settings.c',
  'input_script.c',
  'instance.c',
  'perception.c',
  'prediction.c',
  'session.c',
  'session_create.c',
  'session_log.c',
  'turns.c',
)

layers += {'session': static_library('session', sources, fixture_table, kwargs: library_layer)}
