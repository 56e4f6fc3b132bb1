# The folders of librunback.
library_dependencies = [msgpack, zlib, csv, iconv, threads, dl] + (has_libretro ? [libmd] : [])
library_layer = {
  'c_args': strict,
  'include_directories': [public_headers, private_headers],
  'implicit_include_directories': false,
  'dependencies': [library_dependencies, xxhash],
  'gnu_symbol_visibility': 'hidden',
  'pic': true,
}
layers = {}
library_parts = []
sources_of = {} # for the web build
foreach name : ['core', 'platform', 'session', 'retro', 'games', 'adapters', 'recording', 'import']
  subdir(name)
  library_parts += layers[name]
  sources_of += {name: sources}
endforeach

library = static_library('runback', link_whole: library_parts, pic: true, install: true)

# The same objects again, so nothing is compiled twice.
shared = shared_library('runback',
  link_whole: library,
  dependencies: library_dependencies,
  version: meson.project_version(),
  soversion: 0,
  install: true,
)
install_subdir('include/runback', install_dir: get_option('includedir'))
import('pkgconfig').generate(shared,
  description: 'Record fights, replay them bit for bit, and test fight AIs',
  libraries_private: library_dependencies,
)

runback_dep = declare_dependency(
  link_with: library,
  include_directories: public_headers,
  dependencies: library_dependencies,
)
harness_dep = declare_dependency(include_directories: private_headers, dependencies: runback_dep)

# What a project that has this one as a subproject gets.
meson.override_dependency('runback', get_option('default_library') == 'static' ? runback_dep
  : declare_dependency(link_with: shared, include_directories: public_headers))

install_data('python/runback/protocol.py', rename: 'runback.py', install_dir: get_option('datadir') / 'runback' / 'python')
