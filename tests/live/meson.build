subdir('driver')

c_tests += [
  {'name': 'live-password', 'sources': files('test-password.c'), 'deps': media_dep},
  {
    'name': 'live-camera',
    'sources': files('test-camera.c', 'waiting.c'),
    'deps': [jobs_dep, driver_dep],
  },
  {'name': 'live-session', 'sources': files('test-session.c', 'waiting.c'), 'deps': jobs_dep},
  {'name': 'live-trace', 'sources': files('test-trace.c'), 'deps': jobs_dep},
  {'name': 'live-recording', 'sources': files('test-recording.c', 'waiting.c'), 'deps': jobs_dep},
]
