sources = files(
  'data.c',
  'error.c',
  'files.c',
  'fixed.c',
  'hash.c',
  'memory.c',
  'pack.c',
  'script.c',
  'system.c',
  'text.c',
  'thoughts.c',
  'unpack.c',
  'words.c',
)

base = static_library('base', sources, fixture_table,
  c_args: strict,
  include_directories: [public_headers, private_headers],
  dependencies: [msgpack, xxhash, threads, dl],
  gnu_symbol_visibility: 'hidden',
)
