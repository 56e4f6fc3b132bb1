sources = files(
  'agent_open.c',
  'agent_spec.c',
  'best_response.c',
  'exec_agent.c',
  'game_spec.c',
  'plugins.c',
  'script_agent.c',
)

layers += {'adapters': static_library('adapters', sources, kwargs: library_layer)}
