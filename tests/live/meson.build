mock_sources = files('mock/controls.c', 'mock/provider.c', 'mock/source.c')
mock_deps = [dependency('gstreamer-base-1.0', include_type: 'system')]
subdir('mock')

c_tests += [
  {'name': 'live-password', 'sources': files('test-password.c'), 'deps': media_dep},
  {
    'name': 'live-camera',
    'sources': [files('test-camera.c', 'waiting.c'), mock_sources],
    'deps': [jobs_dep, mock_deps],
  },
  {'name': 'live-session', 'sources': files('test-session.c', 'waiting.c'), 'deps': jobs_dep},
  {'name': 'live-trace', 'sources': files('test-trace.c'), 'deps': jobs_dep},
  {'name': 'live-recording', 'sources': files('test-recording.c', 'waiting.c'), 'deps': jobs_dep},
]
