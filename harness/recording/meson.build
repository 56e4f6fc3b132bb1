sources = files(
  'chunk.c',
  'find.c',
  'header.c',
  'lean_states.c',
  'log.c',
  'member.c',
  'playback.c',
  'reader.c',
  'recover.c',
  'writer.c',
)

layers += {'recording': static_library('recording', sources, 'member_zlib.c', kwargs: library_layer)}
