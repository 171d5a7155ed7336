media_sources = []
media_deps = [
  image_dep,
  dependency('gstreamer-1.0', version: '>= 1.22', include_type: 'system'),
  dependency('gstreamer-app-1.0', include_type: 'system'),
  dependency('gstreamer-video-1.0', include_type: 'system'),
  dependency('gstreamer-pbutils-1.0', include_type: 'system'),
  dependency('gdk-pixbuf-2.0', include_type: 'system'),
  dependency('cairo', include_type: 'system'),
]
subdir('live')

media_dep = declare_dependency(dependencies: media_deps)
