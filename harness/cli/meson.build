sources = files(
  'compare.c',
  'demo.c',
  'diff.c',
  'export.c',
  'flags.c',
  'info.c',
  'lint.c',
  'main.c',
  'output.c',
  'play.c',
  'predict.c',
  'record.c',
  'report.c',
  'setup.c',
  'verify.c',
  'watch.c',
)

runback = executable('runback', sources,
  c_args: [strict, '-DRUNBACK_VERSION="@0@"'.format(meson.project_version())],
  dependencies: [view_dep, ai_dep],
  install: true,
)
