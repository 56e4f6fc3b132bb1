sources = files(
  'brawl/battle_file.c',
  'brawl/brawl.c',
  'brawl/brawl_data.c',
  'brawl/march.c',
  'brawl/muster.c',
  'brawl/pairing.c',
  'catalog.c',
  'duel/bout.c',
  'duel/collide.c',
  'duel/duel.c',
  'duel/duel_data.c',
  'duel/fighter_file.c',
  'duel/pose.c',
  'duel/stage.c',
  'duel/strike.c',
  'duel/trial.c',
  'steering/avoid.c',
  'steering/crowd.c',
  'steering/grid.c',
  'steering/steer.c',
)

layers += {'games': static_library('games', sources, kwargs: library_layer)}
