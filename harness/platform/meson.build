sources = files(
  'batch.c',
  'posix/child.c',
  'posix/clock.c',
  'posix/crash.c',
  'posix/files.c',
  'posix/output.c',
  'posix/process.c',
  'posix/signals.c',
  'posix/stream.c',
  'posix/threads.c',
)

layers += {'platform': static_library('platform', sources, kwargs: library_layer)}
