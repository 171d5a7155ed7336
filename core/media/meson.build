media_sources = files(
  'av.c', 'convert.c', 'decoded.c', 'picture.c', 'position.c', 'video.c',
  'file/demuxer.c', 'file/index-cache.c', 'file/index.c', 'file/packets.c', 'file/reader.c',
  'write/encoder.c', 'write/sound.c',
)
media_deps = [
  base_dep,
  # FFmpeg 5.1 or later
  dependency('libavformat', version: '>= 59.27', include_type: 'system'),
  dependency('libavcodec', include_type: 'system'),
  dependency('libavfilter', include_type: 'system'),
  dependency('libavutil', include_type: 'system'),
  dependency('libswscale', include_type: 'system'),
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
