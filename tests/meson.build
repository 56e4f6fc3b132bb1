criterion = dependency('criterion', required: tests_option)
assembler = find_program('ca65', required: tests_option)
if not criterion.found() or not assembler.found()
  subdir_done()
endif
subdir('compat')
subdir('retro')

sources = files(
  'adapters/agent_spec_test.c',
  'adapters/exec_agent_test.c',
  'adapters/exec_game_test.c',
  'adapters/instance_game_test.c',
  'adapters/plugin_agent_test.c',
  'adapters/plugin_game_test.c',
  'ai/adaptive/adaptive_test.c',
  'ai/adaptive/controls_test.c',
  'ai/adaptive/learning_test.c',
  'ai/adaptive/tactics_test.c',
  'ai/ghost/changed_fighter_test.c',
  'ai/ghost/controls_test.c',
  'ai/ghost/file_test.c',
  'ai/ghost/ghost_support.c',
  'ai/ghost/likeness_test.c',
  'ai/ghost/plugged_in_test.c',
  'ai/ghost/sources_test.c',
  'ai/ghost/turns_test.c',
  'ai/persona/persona_test.c',
  'ai/rival/rival_test.c',
  'ai/predictors/mix_test.c',
  'ai/predictors/ngram_test.c',
  'ai/yomi/yomi_test.c',
  'cli/bad_input_test.c',
  'cli/human_test.c',
  'cli/limits_test.c',
  'cli/partial_test.c',
  'cli/recordings_test.c',
  'cli/report_test.c',
  'cli/saved_test.c',
  'cli/seed_test.c',
  'cli/tag_test.c',
  'cli/trend_test.c',
  'cli/unused_input_test.c',
  'cli/usage_test.c',
  'compat/compat_test.c',
  'compat/programs_test.c',
  'compat/release_2_test.c',
  'core/fixed_test.c',
  'core/text_test.c',
  'core/unpack_test.c',
  'docs/engine_test.c',
  'docs/format_test.c',
  'docs/pages_test.c',
  'docs/pitfalls_test.c',
  'env/env_support.c',
  'env/env_test.c',
  'env/policy_test.c',
  'games/brawl/brawl_test.c',
  'games/duel/collide_test.c',
  'games/duel/duel_test.c',
  'games/duel/fighter_test.c',
  'games/steering/steering_test.c',
  'import/slippi_collection_test.c',
  'import/slippi_made.c',
  'import/slippi_test.c',
  'import/table_test.c',
  'install/install_test.c',
  'layers_test.c',
  'platform/crash_test.c',
  'platform/exit_test.c',
  'platform/library_test.c',
  'platform/output_test.c',
  'recording/zip_test.c',
  'recording/damage_test.c',
  'recording/log_test.c',
  'recording/member_test.c',
  'recording/round_trip_test.c',
  'reports/csv_test.c',
  'reports/fights_test.c',
  'reports/names_test.c',
  'reports/publish_test.c',
  'reports/stats/coverage_test.c',
  'reports/stats/elo_test.c',
  'reports/stats/ghost_forecast_test.c',
  'reports/stats/tally_test.c',
  'retro/commands_test.c',
  'retro/formula_test.c',
  'retro/instance_test.c',
  'retro/lint_test.c',
  'retro/profile_test.c',
  'retro/ram_test.c',
  'retro/super_tilt_bro_test.c',
  'run/action_log_test.c',
  'run/shard_test.c',
  'run/summary_test.c',
  'session/allocation_test.c',
  'session/checkpoint_test.c',
  'session/input_script_test.c',
  'session/instance_test.c',
  'session/one_on_one_test.c',
  'session/perception_test.c',
  'session/prediction_test.c',
  'support/files.c',
  'support/sessions.c',
  'support/shell.c',
  'support/text.c',
  'tools/bench/bench_test.c',
  'tools/compare/balance_test.c',
  'tools/compare/compare_test.c',
  'tools/compare/damage_balance_test.c',
  'tools/compare/headline_test.c',
  'tools/compare/moves_test.c',
  'tools/compare/session_change_test.c',
  'tools/compare/sprt_test.c',
  'tools/exploit/exploit_test.c',
  'tools/gate/band_test.c',
  'tools/gate/baseline_test.c',
  'tools/gate/evidence_test.c',
  'tools/gate/fights_test.c',
  'tools/gate/gate_test.c',
  'tools/gate/ghosts_test.c',
  'tools/gate/judge_test.c',
  'tools/gate/left_out_test.c',
  'tools/gate/outputs_test.c',
  'tools/gate/report_test.c',
  'tools/gate/reasons_test.c',
  'tools/gate/retune_test.c',
  'tools/ghost/ghost_test.c',
  'tools/playtest/playtest_test.c',
  'tools/predict/predict_test.c',
  'tools/replay/ghost_check_test.c',
  'tools/replay/first_change_test.c',
  'tools/replay/replay_test.c',
  'tools/scenario/scenario_test.c',
  'tools/verify/sync_test.c',
  'tools/verify/verify_test.c',
  'web/page_test.c',
)
if has_web and microhttpd.found()
  sources += files('serve/serve_test.c')
endif
if has_web
  sources += files('web/plugins_test.c')
endif
if has_window
  sources += files(
    'compat/controls_test.c',
    'view/any_game_test.c', 'view/counter_game.c', 'view/frame_data_test.c',
    'view/play_test.c', 'view/side_by_side_test.c', 'view/watch_test.c', 'view/window_test.c',
  )
endif

foreach name, flags : {'stub': [], 'future': ['-DVERSION=99'], 'nameless': ['-DENTRY=another_name']}
  plugins += shared_module(name, 'plugins/stub.c', name_prefix: '', c_args: flags, include_directories: public_headers)
endforeach

plugins += shared_module('failer', 'plugins/failer.c', name_prefix: '', include_directories: public_headers)
plugins += executable('portable_loader', 'platform/portable_loader.c', portable_loader, dependencies: harness_dep, export_dynamic: true)
plugins += shared_module('crasher', 'plugins/crasher.c', name_prefix: '', include_directories: public_headers)
plugins += shared_module('matrix', 'plugins/matrix.c',
  name_prefix: '',
  link_args: '-Wl,--exclude-libs,ALL',
  dependencies: runback_dep,
)
plugins += shared_module('globals', 'plugins/globals.c',
  name_prefix: '',
  link_args: '-Wl,--exclude-libs,ALL',
  dependencies: runback_dep,
)
plugins += shared_module('fencer', 'plugins/fencer.c', name_prefix: '', include_directories: public_headers)
plugins += shared_module('ledge', 'plugins/ledge.c', name_prefix: '', include_directories: public_headers)
foreach revision : ['1', '2']
  plugins += shared_module('fencing' + revision, 'plugins/fencing.c',
    name_prefix: '',
    c_args: '-DREVISION=' + revision,
    include_directories: public_headers,
  )
endforeach
plugins += shared_module('quitter', 'plugins/quitter.c',
  name_prefix: '',
  include_directories: public_headers,
  dependencies: threads,
)
plugins += shared_module('high_guard', 'plugins/high_guard.c',
  name_prefix: '',
  link_args: '-Wl,--exclude-libs,ALL',
  dependencies: ai_dep,
)

# The install test builds the examples as a user does. Here they get the strict warnings, and the linter finds them.
examples = meson.project_source_root() / 'docs/examples'
foreach name, path : {'counter': 'c_ai/counter.c', 'rps': 'rps/rps.c'}
  plugins += shared_module(name, examples / path, name_prefix: '', c_args: strict, include_directories: public_headers)
endforeach
plugins += shared_module('engine', examples / 'engine/engine.c', examples / 'engine/plugin.c',
  name_prefix: '',
  c_args: strict + ['-Wno-unused-parameter'],
  include_directories: public_headers,
  dependencies: maths,
)
shared_module('rps_bots', 'studies/rps_bots.c', name_prefix: '', c_args: strict, include_directories: public_headers)
plugins += executable('pennies', examples / 'c_game/pennies.c', c_args: strict, dependencies: msgpack)
executable('random_policy', examples / 'c_env/random_policy.c', c_args: strict,
  link_with: shared, include_directories: public_headers)
executable('fighter', examples / 'own_loop/fighter.c', c_args: strict, dependencies: [runback_dep, maths])

tests = executable('runback-tests', sources,
  c_args: [
    '-DRUNBACK_PROGRAM="@0@"'.format(runback.full_path()),
    '-DRUNBACK_PLUGINS="@0@"'.format(meson.project_build_root() / 'ai'),
    '-DTEST_PLUGINS="@0@"'.format(meson.current_build_dir()),
    '-DSPAR_ROM="@0@"'.format(spar_rom.full_path()),
    '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  ],
  dependencies: [view_dep, ai_dep, criterion, meson.get_compiler('c').find_library('m', required: false)],
  link_args: program_link_args,
  export_dynamic: true, # plugins call the library in whichever program loads them
)

# Without these, Criterion passes a test that has undefined behaviour or a leak.
sanitizers = {'UBSAN_OPTIONS': 'halt_on_error=1', 'ASAN_OPTIONS': 'abort_on_error=1'}
test('runback', tests, env: sanitizers, depends: [runback, plugins, compat_programs, spar_rom], timeout: 900)
