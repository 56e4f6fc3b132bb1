sources = files(
  'compare.c',
  'corpus.c',
  'diff.c',
  'ghosts.c',
  'lint.c',
  'recorded.c',
  'recorder.c',
  'scorecard.c',
  'shadow.c',
  'summary.c',
  'takeover.c',
  'tape.c',
  'tournament.c',
  'verify.c',
)

checks = static_library('checks', sources, c_args: strict, dependencies: reports_dep, implicit_include_directories: false)
checks_dep = declare_dependency(link_with: checks, dependencies: reports_dep)
