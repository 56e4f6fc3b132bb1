sources = files(
  'action_table.c',
  'dataset.c',
  'dataset_decisions.c',
  'env.c',
  'env_create.c',
  'env_recording.c',
  'env_session.c',
  'features.c',
  'opponents.c',
  'policy.c',
)

layers += {'env': static_library('env', sources, kwargs: library_layer)}
