c_tests += [
  {'name': 'live-effects', 'sources': files('test-effects.c'), 'deps': jobs_dep},
  {
    'name': 'element',
    'sources': files('test-element.c', 'rig.c', '../track/scene.c'),
    'deps': [jobs_dep, dependency('gstreamer-check-1.0', include_type: 'system')],
    'args': [gst_plugin],
  },
]
