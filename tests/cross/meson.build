executable('turn_ghost', 'turn_ghost.c', '../plugins/matrix.c',
  c_args: strict,
  dependencies: ai_dep,
  build_by_default: false,
)
