executable('turn_ghost', 'turn_ghost.c', '../plugins/matrix.c',
  c_args: strict,
  dependencies: [tools_dep, ai_dep], # the linter takes these for wasm_commands.c too
  build_by_default: false,
)

# The page's own object code, under a few commands. Only the printing of floats would call jansson, which it lacks.
if has_web
  commands = files('wasm_commands.c', 'turn_ghost.c', '../plugins/matrix.c', '../../harness/run/record_session.c',
    '../../harness/tools/verify/difference.c', '../../harness/tools/verify/verify.c')
  custom_target(
    input: [web_object, commands],
    output: 'commands.wasm',
    command: [clang, wasm_compile, wasm_link, '-Dmain=turn_ghost', '-Wno-missing-prototypes',
      '-Wl,--export=turn_ghost,--import-undefined', '@INPUT@', '-o', '@OUTPUT@'],
  )
endif
