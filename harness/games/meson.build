sources = files(
  'brawl/battle_file.c',
  'brawl/brawl.c',
  'brawl/brawl_data.c',
  'brawl/march.c',
  'brawl/pairing.c',
  'brawl/spawn.c',
  'catalog.c',
  'duel/bout.c',
  'duel/collide.c',
  'duel/duel.c',
  'duel/duel_data.c',
  'duel/fighter_file.c',
  'duel/hits.c',
  'duel/pose.c',
  'duel/reach.c',
  'duel/stage.c',
  'steering/avoid.c',
  'steering/crowd.c',
  'steering/grid.c',
  'steering/steer.c',
)

layers += {'games': static_library('games', sources, kwargs: library_layer)}
