sources = files(
  'actions.c',
  'dictionary.c',
  'slippi.c',
  'slippi_attacks.c',
  'slippi_metadata.c',
  'slippi_moves.c',
  'spellings.c',
  'table.c',
  'table_csv.c',
  'table_file.c',
  'table_order.c',
)

layers += {'import': static_library('import', sources, kwargs: library_layer)}
