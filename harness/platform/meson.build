sources = files(
  'archive.c',
  'archive_members.c',
  'batch.c',
  'endings.c',
  'posix/child.c',
  'posix/clock.c',
  'posix/crash.c',
  'posix/elf_file.c',
  'posix/files.c',
  'posix/folder_lock.c',
  'posix/library.c',
  'posix/output.c',
  'posix/plugin_copy.c',
  'posix/plugin_files.c',
  'posix/private_library.c',
  'posix/process.c',
  'posix/server.c',
  'posix/signals.c',
  'posix/stream.c',
  'posix/threads.c',
  'search.c',
)

# For the program alone: a library must not replace its user's `exit`. A static program has no other `exit` to call.
exit_hooks = get_option('c_link_args').contains('-static') ? [] : files('posix/exit_hooks.c')

# Likewise, so that programs that link the library, statically too, need nothing more.
unpacker = declare_dependency()
if libarchive.found()
  unpacker = declare_dependency(sources: files('posix/libarchive.c', 'posix/member_cache.c'),
                                compile_args: '-DRUNBACK_LIBARCHIVE', dependencies: libarchive)
endif

layers += {'platform': static_library('platform', sources, kwargs: library_layer)}
