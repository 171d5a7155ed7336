executable('read-frames', 'read-frames.c', dependencies: media_dep)

c_tests += [
  {'name': 'frames', 'sources': files('test-frames.c'), 'deps': media_dep},
  {'name': 'video', 'sources': files('test-video.c'), 'deps': media_dep},
]
