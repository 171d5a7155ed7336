media_sources = files(
  'convert.c',
  'encoder.c',
  'file/cut.c',
  'file/decoder.c',
  'file/demuxer.c',
  'file/index-cache.c',
  'file/index.c',
  'file/packet.c',
  'file/reader.c',
  'file/source.c',
  'gstreamer.c',
  'picture.c',
  'sample.c',
  'sound.c',
  'video.c',
  'y4m.c',
)
media_deps = [
  annotation_dep,
  dependency('gstreamer-1.0', version: '>= 1.22', include_type: 'system'),
  dependency('gstreamer-app-1.0', include_type: 'system'),
  dependency('gstreamer-video-1.0', include_type: 'system'),
  dependency('gstreamer-pbutils-1.0', include_type: 'system'),
  dependency('gdk-pixbuf-2.0', include_type: 'system'),
  dependency('cairo', include_type: 'system'),
]
subdir('live')

# The loops over pixels are written for the vectoriser, which -O2 alone hardly uses.
media_dep = declare_dependency(
  link_with: static_library('limpet-media', media_sources,
    override_options: ['optimization=3'],
    dependencies: media_deps,
  ),
  dependencies: media_deps,
)
