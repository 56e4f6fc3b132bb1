sources = files(
  'csv.c',
  'describe/charts.c',
  'describe/compare.c',
  'describe/describe.c',
  'describe/gate.c',
  'describe/ghost_check.c',
  'describe/playtest.c',
  'describe/predict.c',
  'describe/replay.c',
  'describe/session_change.c',
  'document.c',
  'publish.c',
  'results.c',
  'shell_command.c',
  'stats/elo.c',
  'stats/ghost_errors.c',
  'stats/ghost_forecast.c',
  'stats/tally.c',
  'writers/github.c',
  'writers/gnuplot.c',
  'writers/junit.c',
  'writers/markdown.c',
  'writers/page.c',
  'writers/terminal.c',
)

root_headers = include_directories('..')
reports = static_library('reports', sources,
  c_args: strict,
  include_directories: root_headers,
  implicit_include_directories: false,
  dependencies: [harness_dep, jansson, maths],
)
reports_dep = declare_dependency(
  link_with: reports,
  include_directories: root_headers,
  dependencies: [harness_dep, jansson, maths],
)
