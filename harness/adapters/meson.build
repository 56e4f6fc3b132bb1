sources = files(
  'agent_catalog.c',
  'best_response.c',
  'exec_agent.c',
  'plugin_agent.c',
  'plugin_game.c',
  'script_agent.c',
)

layers += {'adapters': static_library('adapters', sources, kwargs: library_layer)}
