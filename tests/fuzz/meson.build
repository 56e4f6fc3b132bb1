if not get_option('fuzz') and not tests_option.enabled()
  subdir_done()
endif

sources = files(
  '../../docs/examples/rps/rps.c',
  'brawl.c',
  'child.c',
  'child_game.c',
  'ghosts.c',
  'memory.c',
  'numbers.c',
  'profile.c',
  'recordings.c',
  'support.c',
  'tables.c',
  'targets.c',
  'text.c',
)

# A build with the tests compiles these too, so that they keep up with the code and the linter finds them.
fuzz_targets = static_library('fuzz', sources,
  c_args: [strict, '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())],
  dependencies: [tools_dep, ai_dep],
)

if get_option('fuzz')
  executable('runback-fuzz',
    link_whole: fuzz_targets,
    link_args: '-fsanitize=fuzzer',
    dependencies: [tools_dep, ai_dep],
  )
endif
