sources = files(
  'agent_open.c',
  'agent_spec.c',
  'best_response.c',
  'exec_agent.c',
  'exec_connection.c',
  'exec_description.c',
  'exec_game.c',
  'exec_observation.c',
  'exec_replies.c',
  'game_spec.c',
  'opponent_specs.c',
  'plugins.c',
  'script_agent.c',
)

layers += {'adapters': static_library('adapters', sources, kwargs: library_layer)}
