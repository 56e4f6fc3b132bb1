cli_sources = files(
  'bench.c',
  'compare.c',
  'config_file.c',
  'demo.c',
  'diff.c',
  'exploit.c',
  'export.c',
  'flags.c',
  'gate.c',
  'ghost.c',
  'info.c',
  'lint.c',
  'main.c',
  'output.c',
  'play.c',
  'paths.c',
  'predict.c',
  'ram.c',
  'record.c',
  'recover.c',
  'replay.c',
  'report.c',
  'report_fights.c',
  'report_trend.c',
  'serve.c',
  'setup.c',
  'slippi.c',
  'tags.c',
  'unused_input.c',
  'verdict.c',
  'verify.c',
  'watch.c',
)

cli_version = '-DRUNBACK_VERSION="@0@"'.format(meson.project_version())

runback = executable('runback', cli_sources, exit_hooks,
  c_args: [strict, cli_version],
  dependencies: [view_dep, ai_dep, unpacker, dependency('inih', include_type: 'system')],
  # Plugins find every public function here, so they need link nothing.
  link_whole: library,
  link_args: program_link_args,
  export_dynamic: true,
  install: true,
)

# The manual page is made from the program's own help, so the two can't disagree.
if not meson.is_cross_build()
  manual = custom_target(
    input: 'manual.py',
    output: 'runback.1',
    command: [find_program('python3'), '@INPUT@', runback, '@OUTPUT@'],
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif
install_data('completion.bash', rename: 'runback', install_dir: get_option('datadir') / 'bash-completion/completions')
install_data('completion.zsh', rename: '_runback', install_dir: get_option('datadir') / 'zsh/site-functions')
