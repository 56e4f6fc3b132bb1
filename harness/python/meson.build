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

custom_target('packaged_program',
  input: runback,
  output: 'runback',
  command: ['cp', '@INPUT@', '@OUTPUT@'],
  install: true,
  kwargs: package,
)
