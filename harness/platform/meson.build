sources = files(
  'batch.c',
  'posix/child.c',
  'posix/crash.c',
  'posix/files.c',
  'posix/output.c',
  'posix/system.c',
)

layers += {'platform': static_library('platform', sources, kwargs: library_layer)}
