sources = files(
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
  'recording/chunk.c',
  'recording/find.c',
  'recording/header.c',
  'recording/member.c',
  'recording/reader.c',
  'recording/table.c',
  'recording/table_csv.c',
  'recording/writer.c',
  'seats/plugin.c',
  'seats/script.c',
  'session/agent.c',
  'session/batch.c',
  'session/checkpoint.c',
  'session/game.c',
  'session/perception.c',
  'session/prediction.c',
  'session/session.c',
)

library = static_library('runback', sources,
  c_args: strict,
  include_directories: [public_headers, private_headers],
  link_whole: base,
  dependencies: [zlib, csv, threads],
  gnu_symbol_visibility: 'hidden',
)

runback_dep = declare_dependency(
  link_with: library,
  include_directories: public_headers,
  dependencies: [msgpack, zlib, csv, threads, dl],
)
harness_dep = declare_dependency(include_directories: private_headers, dependencies: runback_dep)
