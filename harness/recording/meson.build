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

compressors = ['member_zlib.c', libdeflate.found() ? 'member_libdeflate.c' : 'member_no_libdeflate.c']
layers += {'recording': static_library('recording', sources, compressors, kwargs: library_layer)}
