sources = files(
  'agent_open.c',
  'agent_spec.c',
  'best_response.c',
  'exec_agent.c',
  'plugins.c',
  'script_agent.c',
)

layers += {'adapters': static_library('adapters', sources, kwargs: library_layer)}
