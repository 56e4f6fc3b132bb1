sources = files(
  'archive.c',
  'archive_members.c',
  'batch.c',
  'endings.c',
  'library_request.c',
  'posix/allocator.c',
  'posix/child.c',
  'posix/clock.c',
  'posix/crash.c',
  'posix/files.c',
  'posix/folder_lock.c',
  'posix/fork.c',
  'posix/output.c',
  'posix/private_library.c',
  'posix/process.c',
  'posix/server.c',
  'posix/signals.c',
  'posix/stream.c',
  'posix/threads.c',
  'search.c',
)

# Keeping plugins wholly apart takes ELF, glibc's loader and /proc.
is_linux = host_machine.system() == 'linux'
portable_loader = files('portable/library.c', 'portable/library_file.c')
if is_linux
  sources += files('linux/elf_file.c', 'linux/library.c', 'linux/library_file.c', 'linux/plugin_copy.c', 'linux/plugin_files.c')
else
  sources += portable_loader
endif

# For the program alone: a library must not replace its user's `exit`. A static program has no other `exit` to call.
exit_hooks = not is_linux or get_option('c_link_args').contains('-static') ? [] : files('linux/exit_hooks.c')

# Likewise, so that programs that link the library, statically too, need nothing more.
unpacker = declare_dependency()
if libarchive.found()
  unpacker = declare_dependency(sources: files('posix/libarchive.c', 'posix/member_cache.c'),
                                compile_args: '-DRUNBACK_LIBARCHIVE', dependencies: libarchive)
endif

layers += {'platform': static_library('platform', sources, kwargs: library_layer)}
