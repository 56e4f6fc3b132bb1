# librunback as it is installed: the folders up to env/, and the AIs.

# The AIs' own names have no prefix. So that they can't clash with a game's, they are joined into one object and hidden.
# That takes GNU's tools.
if is_linux
  joined_ai = custom_target(
    input: ai,
    output: 'joined_ai.o',
    command: [cc.cmd_array(), '-r', '-nostdlib', '-Wl,--whole-archive', '@INPUT@', '-Wl,--no-whole-archive', '-o', '@OUTPUT@'],
  )
  hidden_ai = custom_target(
    input: joined_ai,
    output: 'ai.o',
    # Names that start with two underscores are the compiler's.
    command: [find_program('objcopy'), '--wildcard', '-G', 'rbk_*', '-G', '__*', '@INPUT@', '@OUTPUT@'],
  )
  static = static_library('runback', hidden_ai, link_whole: library_parts, pic: true, install: true)
else
  static = static_library('runback', link_whole: [library_parts, ai], pic: true, install: true)
endif

# The same objects again, so nothing is compiled twice.
shared = shared_library('runback',
  link_whole: [library, ai],
  dependencies: library_dependencies,
  version: meson.project_version(),
  soversion: 0,
  install: true,
)
import('pkgconfig').generate(shared,
  description: 'Record fights, replay them bit for bit, and test fight AIs',
  libraries_private: library_dependencies,
)

# What a project that has this one as a subproject gets.
meson.override_dependency('runback', get_option('default_library') == 'static'
  ? declare_dependency(link_with: static, include_directories: public_headers, dependencies: library_dependencies)
  : declare_dependency(link_with: shared, include_directories: public_headers))
