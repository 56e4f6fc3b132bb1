sources = files(
  'games/brawl/battle_file.c',
  'games/brawl/brawl.c',
  'games/brawl/brawl_data.c',
  'games/brawl/march.c',
  'games/brawl/muster.c',
  'games/brawl/pairing.c',
  'games/catalog.c',
  'games/duel/bout.c',
  'games/duel/collide.c',
  'games/duel/duel.c',
  'games/duel/duel_data.c',
  'games/duel/fighter_file.c',
  'games/duel/pose.c',
  'games/duel/stage.c',
  'games/duel/strike.c',
  'games/duel/trial.c',
  'games/plugin.c',
  'games/steering/avoid.c',
  'games/steering/crowd.c',
  'games/steering/grid.c',
  'games/steering/steer.c',
  'recording/actions.c',
  'recording/chunk.c',
  'recording/find.c',
  'recording/header.c',
  'recording/log.c',
  'recording/member.c',
  'recording/playback.c',
  'recording/reader.c',
  'recording/recover.c',
  'recording/slippi.c',
  'recording/slippi_attacks.c',
  'recording/table.c',
  'recording/table_csv.c',
  'recording/writer.c',
  'seats/exec.c',
  'seats/plugin.c',
  'seats/responder.c',
  'seats/script.c',
  'session/agent.c',
  'session/batch.c',
  'session/checkpoint.c',
  'session/game.c',
  'session/game_info.c',
  'session/perception.c',
  'session/prediction.c',
  'session/session.c',
  'session/turns.c',
)

library = static_library('runback', sources,
  c_args: strict,
  include_directories: [public_headers, private_headers],
  link_whole: base,
  dependencies: [zlib, csv, threads],
  gnu_symbol_visibility: 'hidden',
  pic: true,
  install: true,
)

# The same objects again, so nothing is compiled twice.
shared = shared_library('runback',
  link_whole: library,
  dependencies: [msgpack, zlib, csv, threads, dl],
  version: meson.project_version(),
  soversion: 0,
  install: true,
)
install_subdir('include/runback', install_dir: get_option('includedir'))
import('pkgconfig').generate(shared,
  description: 'Record fights, replay them bit for bit, and test fight AIs',
  libraries_private: [msgpack, zlib, csv, threads, dl],
)

runback_dep = declare_dependency(
  link_with: library,
  include_directories: public_headers,
  dependencies: [msgpack, zlib, csv, threads, dl],
)
harness_dep = declare_dependency(include_directories: private_headers, dependencies: runback_dep)

# What a project that has this one as a subproject gets.
meson.override_dependency('runback', get_option('default_library') == 'static' ? runback_dep
  : declare_dependency(link_with: shared, include_directories: public_headers))

install_data('seats/python/runback.py', install_dir: get_option('datadir') / 'runback' / 'python')
