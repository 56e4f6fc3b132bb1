sources = files(
  'action_log.c',
  'conditions.c',
  'corpus.c',
  'fingerprint.c',
  'fight_compare.c',
  'frame_compare.c',
  'ghosts/attack_mix.c',
  'ghosts/check.c',
  'ghosts/check_json.c',
  'ghosts/check_text.c',
  'ghosts/recorded_ai.c',
  'ghosts/saved_read.c',
  'ghosts/saved_write.c',
  'ghosts/series.c',
  'ghosts/set.c',
  'ghosts/survey.c',
  'ghosts/warnings.c',
  'loaded_recording.c',
  'move_counts.c',
  'record_session.c',
  'saved_files.c',
  'scorecard.c',
  'shard.c',
  'shard_sums.c',
  'summary.c',
  'summary_json.c',
  'text_list.c',
  'tournament.c',
)

run = static_library('run', sources, c_args: strict, dependencies: [reports_dep, ai_dep], implicit_include_directories: false)
run_dep = declare_dependency(link_with: run, dependencies: [reports_dep, ai_dep])
layers += {'run': run}
