c_tests += [
  {'name': 'api-frames', 'sources': files('test-frames.c', 'samples.c'), 'deps': api_dep},
  {
    'name': 'api-tracker',
    'sources': files('test-tracker.c', 'samples.c', '../faults/injector.c'),
    'deps': [api_dep, injector_deps],
  },
  {
    'name': 'api-process',
    'sources': files('test-process.c', 'samples.c'),
    'deps': [
      api_dep,
      dependency('libavutil', include_type: 'system'),
      dependency('libxml-2.0', include_type: 'system'),
    ],
  },
]
