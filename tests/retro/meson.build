# The example NES game, which the tests play on the real Nestopia core.
spar_folder = meson.project_source_root() / 'docs/examples/nes_game'
spar_object = custom_target(
  input: spar_folder / 'spar.s',
  output: 'spar.o',
  depfile: 'spar.d',
  command: [assembler, '@INPUT@', '-o', '@OUTPUT@', '--create-dep', '@DEPFILE@'],
)
spar_rom = custom_target(
  input: [spar_folder / 'spar.cfg', spar_object],
  output: 'spar.nes',
  command: [find_program('ld65'), '-C', '@INPUT@', '-o', '@OUTPUT@'],
  build_by_default: true,
)
