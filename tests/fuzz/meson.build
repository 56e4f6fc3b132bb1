if not get_option('fuzz') and not tests_option.enabled()
  subdir_done()
endif

sources = files(
  '../../docs/examples/rps/rps.c',
  'brawl.c',
  'child.c',
  'child_game.c',
  'commands.c',
  'ghosts.c',
  'json_values.c',
  'libraries.c',
  'memory.c',
  'numbers.c',
  'policy.c',
  'profile.c',
  'recordings.c',
  'results.c',
  'settings.c',
  'support.c',
  'tables.c',
  'targets.c',
  'text.c',
  'uploads.c',
)

# A build with the tests compiles these too, so that they keep up with the code and the linter finds them.
fuzz_targets = static_library('fuzz', sources,
  c_args: [strict, '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())],
  dependencies: [tools_dep, ai_dep],
)

if get_option('fuzz')
  # The commands, and as much of `play` as needs no window.
  view_parts = files(
    '../../harness/view/play/bindings.c',
    '../../harness/view/play/controls.c',
    '../../harness/view/play/journal.c',
    '../../harness/view/play/scheme.c',
    '../../harness/view/web/input_names.c',
  )
  executable('runback-fuzz', cli_sources, view_parts,
    c_args: [cli_version, '-Dmain=run_program', '-Drbk_crash_catch=ignore_crashes'],
    link_whole: fuzz_targets,
    link_args: '-fsanitize=fuzzer',
    dependencies: [view_dep, ai_dep, unpacker, dependency('inih')],
  )
endif
