sources = files(
  'charts.c',
  'describe.c',
  'describe_compare.c',
  'describe_gate.c',
  'describe_predict.c',
  'describe_recorded.c',
  'describe_replay.c',
  'document.c',
  'elo.c',
  'github.c',
  'gnuplot.c',
  'junit.c',
  'markdown.c',
  'page.c',
  'publish.c',
  'results.c',
  'tally.c',
  'terminal.c',
)

reports = static_library('reports', sources, c_args: strict, dependencies: [harness_dep, jansson, maths])
reports_dep = declare_dependency(
  link_with: reports,
  include_directories: '.',
  dependencies: [harness_dep, jansson, maths],
)
