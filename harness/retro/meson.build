sources = files('formula.c', 'game.c', 'instance.c', 'profile_fields.c', 'profile_file.c', 'referee.c', 'steps.c')
arguments = strict

if has_libretro
  # Debian keeps cores under the compiler's name for the machine.
  multiarch = run_command(cc.cmd_array(), '-print-multiarch', check: false).stdout().strip()
  core_folders = []
  foreach folder : ['/usr/lib' / multiarch, '/usr/lib64', '/usr/lib', '/usr/local/lib']
    core_folders += '"@0@"'.format(folder / 'libretro')
  endforeach
  arguments += [libretro_arguments, '-DRBK_CORE_FOLDERS=' + ','.join(core_folders)]
  sources += files('core_options.c', 'emulator.c', 'emulator_files.c')
else
  sources += files('no_emulator.c')
endif

layers += {'retro': static_library('retro', sources, kwargs: library_layer + {'c_args': arguments})}
