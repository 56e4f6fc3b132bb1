# runback.wasm: the library, the AIs and the view, for pages. Meson has one C compiler for each machine, so this one is
# run by hand.
fs = import('fs')
clang = find_program('clang', native: true, required: web_option)
pako = '/usr/share/nodejs/pako/dist/pako.min.js'
licences = {
  'pako': '/usr/share/doc/node-pako/copyright',
  'msgpack-c': '/usr/share/doc/lib@0@-dev/copyright'.format(msgpack.name()),
  'xxHash': '/usr/share/doc/libxxhash-dev/copyright',
  'wasi-libc': '/usr/share/doc/wasi-libc/copyright',
  'The Apache License, for wasi-libc and LLVM': '/usr/share/common-licenses/Apache-2.0',
}

# With the stack first, its overflow traps. The usual 64 kB is too little for the brawl.
wasm_link = [
  '--target=wasm32-wasi', '-mexec-model=reactor',
  '-Wl,--stack-first,-z,stack-size=1048576,--strip-all,--export=malloc,--export=free',
]

has_web = clang.found() and fs.is_file(pako)
notice_arguments = []
foreach name, path : licences
  has_web = has_web and fs.is_file(path)
  notice_arguments += [name, path]
endforeach
if has_web
  # This links an empty module, which takes wasi-libc, the linker and clang's runtime.
  has_web = run_command(clang, wasm_link, '-x', 'c', '/dev/null', '-o', meson.current_build_dir() / 'empty.wasm',
    check: false).returncode() == 0
endif
web_option.require(has_web, error_message: 'it needs Debian\'s clang, lld, wasi-libc, libclang-rt-dev-wasm32 and node-pako')
summary('pages that play and show fights', has_web, bool_yn: true)
if not has_web
  subdir_done()
endif

root = meson.project_source_root()
harness = root / 'harness'
sources = [sources_of['core'], sources_of['session'], sources_of['games'], sources_of['recording'], sources_of['ai']]
sources += [view_sources, web_view_sources, files('ini.c', 'library.c', 'msgpack.c', 'system.c')]
foreach path : [
  'adapters/agent_open.c', 'adapters/agent_spec.c', 'adapters/best_response.c', 'adapters/no_exec_agent.c',
  'adapters/plugins.c', 'adapters/script_agent.c',
  'import/actions.c', 'import/dictionary.c', 'import/no_table_csv.c', 'import/table.c',
  'platform/archive.c', 'platform/archive_members.c', 'platform/batch.c', 'platform/endings.c',
  'platform/posix/clock.c', 'platform/posix/files.c',
  'platform/posix/output.c', 'platform/posix/stream.c', 'platform/search.c',
  'recording/member_no_libdeflate.c', 'recording/member_pako.c',
  'run/action_log.c', 'run/fight_compare.c', 'run/frame_compare.c', 'run/loaded_recording.c',
  'run/move_counts.c', 'run/scorecard.c',
]
  sources += files(harness / path)
endforeach

wasm_compile = [
  '--target=wasm32-wasi', '-std=c11', '-Os', '-D_GNU_SOURCE', '-D_WASI_EMULATED_GETPID',
  '-I' + harness / 'include', '-I' + harness, '-I' + harness / 'view', '-I' + root / 'ai', '-I' + root,
  '-include', meson.current_source_dir() / 'libc_gaps.h',
  '-Wall', '-Wextra', '-Wno-missing-field-initializers', strict, get_option('werror') ? '-Werror' : [],
]
ccache = find_program('ccache', native: true, required: false)
wasm_objects = generator(ccache.found() ? ccache : clang,
  arguments: (ccache.found() ? [clang.full_path()] : []) + wasm_compile
    + ['-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@'],
  output: '@BASENAME@.o',
  depfile: '@BASENAME@.d',
)

fixtures_object = custom_target(
  input: fixture_table,
  output: 'fixtures.o',
  command: [clang, wasm_compile, '-c', '@INPUT@', '-o', '@OUTPUT@'],
)

# One object, so that a user's AI can be linked with it later.
web_object = custom_target(
  input: [wasm_objects.process(sources, preserve_path_from: root), fixtures_object],
  output: 'runback.o',
  command: [clang, '--target=wasm32-wasi', '-nostdlib', '-Wl,--relocatable', '@INPUT@', '-o', '@OUTPUT@'],
)

linked = custom_target(
  input: web_object,
  output: 'runback.wasm',
  command: [clang, wasm_link, '@INPUT@', '-o', '@OUTPUT@'],
)

web_module = custom_target(
  input: linked,
  output: 'runback.wasm.gz',
  command: [find_program('gzip'), '-9', '--no-name', '--stdout', '@INPUT@'],
  capture: true,
)

notices = custom_target(
  input: 'notices.py',
  output: 'notices.txt',
  command: [find_program('python3'), '@INPUT@', '@OUTPUT@', notice_arguments],
)
wasm_assets = [web_module, web_object, notices, files(pako, 'files.js', 'gzip.js', 'module.js', 'wasi.js')]
foreach name : [
  'actions', 'agent', 'controls', 'data', 'dataset', 'drawing', 'duel', 'env', 'error', 'fixed', 'game', 'instance',
  'log', 'memory', 'pack', 'policy', 'random', 'recording', 'runback', 'script', 'session', 'text', 'words',
]
  wasm_assets += files(harness / 'include/runback' / name + '.h') # for users' AIs
endforeach
