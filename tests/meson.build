criterion = dependency('criterion', required: get_option('tests'))
if not criterion.found()
  subdir_done()
endif

sources = files(
  'support.c',
)

tests = executable('runback-tests', sources,
  c_args: [
    '-DRUNBACK_PROGRAM="@0@"'.format(runback.full_path()),
    '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  ],
  dependencies: [checks_dep, ai_dep, criterion],
)

# Without these, Criterion passes a test that has undefined behaviour or a leak.
sanitizers = {'UBSAN_OPTIONS': 'halt_on_error=1', 'ASAN_OPTIONS': 'abort_on_error=1'}
test('runback', tests, env: sanitizers, depends: runback, timeout: 900, verbose: true)
