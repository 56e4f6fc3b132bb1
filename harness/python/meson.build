# What goes into the wheel: pyproject.toml installs this tag and no other.
package = {
  'install_dir': import('python').find_installation(pure: false).get_install_dir() / 'runback',
  'install_tag': 'wheel',
}

install_subdir('runback', strip_directory: true, exclude_directories: '__pycache__', kwargs: package)

# A wheel can't hold the links that a library with a version has.
packaged_library = shared_library('runback',
  link_whole: [library, ai],
  dependencies: library_dependencies,
  install: true,
  kwargs: package,
)

packaged_program = custom_target('packaged_program',
  input: runback,
  output: 'runback',
  command: ['cp', '@INPUT@', '@OUTPUT@'],
  install: true,
  kwargs: package,
)
packaged = [packaged_library, packaged_program]

# Apart from the library, so that SDL is loaded only for a picture, and its names stay out of pygame's way.
if has_window
  packaged += shared_library('runback-render', render_sources,
    c_args: strict,
    link_with: packaged_library,
    link_args: '-Wl,--exclude-libs,ALL',
    dependencies: view_dep,
    gnu_symbol_visibility: 'hidden',
    install: true,
    kwargs: package,
  )
endif

# pyproject.toml builds only this.
alias_target('wheel', packaged)
