compat_programs = []

# Each program of the first release is built twice: with that release's headers, which gives the binary that a user
# has, and with today's, as when they build it again.
foreach build, headers : {'binary': include_directories('1-programs/include'), 'source': public_headers}
  foreach name : ['counter', 'rps']
    compat_programs += shared_module(name + '-' + build, '1-programs' / name + '.c',
      name_prefix: '',
      include_directories: headers,
    )
  endforeach
  foreach name, others : {'fighter': [], 'session': ['1-programs/counter.c']}
    compat_programs += executable(name + '-' + build, '1-programs' / name + '.c', others,
      include_directories: headers,
      link_with: shared,
      dependencies: maths,
    )
  endforeach
endforeach
