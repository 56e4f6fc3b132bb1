sources = files(
  'encoding.c',
  'error.c',
  'fixed.c',
  'hash.c',
  'memory.c',
  'pack.c',
  'text.c',
  'thoughts.c',
  'unpack.c',
  'words.c',
)

layers += {'core': static_library('core', sources, kwargs: library_layer)}
