# The folders of librunback.
library_dependencies = [msgpack, zlib, csv, utf8proc, iconv, threads, dl] + (has_libretro ? [libmd] : [])
library_dependencies += libdeflate.found() ? [libdeflate] : []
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
foreach name : ['core', 'platform', 'session', 'retro', 'games', 'adapters', 'recording', 'import', 'env']
  subdir(name)
  library_parts += layers[name]
  sources_of += {name: sources}
endforeach

# Without the AIs, which are built against it. library/ adds them.
library = static_library('runback_base', link_whole: library_parts, pic: true)
install_subdir('include/runback', install_dir: get_option('includedir'))

runback_dep = declare_dependency(
  link_with: library,
  include_directories: public_headers,
  dependencies: library_dependencies,
)
harness_dep = declare_dependency(include_directories: private_headers, dependencies: runback_dep)

install_data('python/runback/protocol.py', rename: 'runback.py', install_dir: get_option('datadir') / 'runback' / 'python')
