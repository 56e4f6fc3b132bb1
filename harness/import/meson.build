sources = files(
  'actions.c',
  'slippi.c',
  'slippi_attacks.c',
  'table.c',
  'table_csv.c',
)

layers += {'import': static_library('import', sources, kwargs: library_layer)}
