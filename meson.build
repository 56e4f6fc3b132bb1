project('runback', 'c',
  version: '0.2.0',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release'],
)

cc = meson.get_compiler('c')
add_project_arguments('-D_GNU_SOURCE', '-D_FILE_OFFSET_BITS=64', language: 'c')
add_project_arguments(cc.get_supported_arguments('-fno-semantic-interposition'), language: 'c') # lets public calls inline
# Sanitizers add so many relocations that a position-independent program takes half as long again to start.
program_link_args = get_option('b_sanitize') == 'address,undefined' and not get_option('b_pie') ? ['-no-pie'] : []
strict = ['-Wconversion', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes']

# ./dev installs what is missing. pip can't, so its users get the whole list at once.
if get_option('wheel')
  missing = []
  foreach package, found : {
    'pkgconf': find_program('pkg-config', 'pkgconf', required: false),
    'zlib1g-dev': dependency('zlib', required: false),
    'libmsgpack-dev': dependency('msgpack-c', 'msgpack', required: false),
    'libxxhash-dev': dependency('libxxhash', required: false),
    'libjansson-dev': dependency('jansson', required: false),
    'libinih-dev': dependency('inih', required: false, include_type: 'system'),
    'libcsv-dev': cc.find_library('csv', required: false),
    'libutf8proc-dev': cc.find_library('utf8proc', required: false),
  }
    missing += found.found() ? [] : [package]
  endforeach
  if missing.length() > 0
    error('Runback needs system packages that are missing. On Debian or Ubuntu: sudo apt install', ' '.join(missing))
  endif
endif

msgpack = dependency('msgpack-c', 'msgpack')
xxhash = dependency('libxxhash').partial_dependency(compile_args: true, includes: true)
zlib = dependency('zlib')
libdeflate = dependency('libdeflate', required: get_option('libdeflate'), include_type: 'system')
iconv = dependency('iconv')
threads = dependency('threads')
dl = cc.find_library('dl', required: false)
csv = cc.find_library('csv')
utf8proc = cc.find_library('utf8proc')
jansson = dependency('jansson', version: '>=2.13')
maths = cc.find_library('m', required: false)

tests_option = get_option('tests').disable_auto_if(meson.is_subproject())
window_option = get_option('window').disable_auto_if(meson.is_subproject())
web_option = get_option('web').disable_auto_if(meson.is_subproject())
libretro_option = get_option('libretro').disable_auto_if(meson.is_subproject())

libarchive = dependency('libarchive', required: get_option('zip'), include_type: 'system')

libretro_arguments = ['-idirafter', '/usr/include/libretro-common']
libmd = dependency('libmd', required: libretro_option)
has_libretro = libmd.found() and cc.has_header('libretro.h', args: libretro_arguments, required: libretro_option)

public_headers = include_directories('harness/include')
private_headers = include_directories('harness')

# What the window and the page share.
view_sources = []
subdir('harness/view/scene')
subdir('harness/view/play')
subdir('harness/view/watch')

# Each layer uses only those before it.
subdir('fixtures')
subdir('harness')
subdir('ai')
subdir('harness/library')
subdir('harness/view/web')
subdir('harness/platform/wasi')
subdir('harness/web')
subdir('reports')
subdir('harness/run')
subdir('harness/tools')
subdir('harness/view')
subdir('harness/cli')
if get_option('wheel')
  subdir('harness/python')
endif

layer_libraries = []
foreach name, layer : layers + {'ai': ai, 'reports': reports}
  layer_libraries += '@0@=@1@'.format(name, layer.full_path())
endforeach
custom_target('check_layers',
  input: 'harness/check_layers.py',
  output: 'layers.checked',
  command: [find_program('python3'), '@INPUT@', meson.project_source_root(), find_program('nm'), layer_libraries],
  capture: true,
  depends: runback, # which is linked again after any source has changed
  build_by_default: not meson.is_subproject(),
)

subdir('tests/studies')
subdir('tests/cross')
subdir('tests/fuzz')
subdir('tests')

install_subdir('docs/examples',
  install_dir: get_option('datadir') / 'runback',
  exclude_directories: ['python_ai/__pycache__', 'python_game/__pycache__'],
)
install_subdir('docs', install_dir: get_option('datadir') / 'doc' / 'runback', strip_directory: true,
  exclude_directories: ['examples/python_ai/__pycache__', 'examples/python_game/__pycache__'],
)
