executable('read-frames', 'read-frames.c', dependencies: media_dep)
shared_module('fewer-codecs', 'fewer-codecs.c', dependencies: [
  dependency('libavcodec', include_type: 'system'),
  dependency('libavutil', include_type: 'system'),
])

c_tests += [
  {'name': 'frames', 'sources': files('test-frames.c'), 'deps': media_dep},
  {'name': 'video', 'sources': files('test-video.c'), 'deps': media_dep},
]
