c_tests += [
  {'name': 'decisions', 'sources': files('decisions.c')},
  {'name': 'tracker', 'sources': files('tracker.c', 'scene.c')},
  {
    'name': 'follow-kernels',
    'suite': 'kernels',
    'sources': files(
      'follow-kernels.c', 'scene.c', '../reference/appearance.c', '../reference/colours.c',
      '../reference/correlation.c', '../reference/frames.c', '../reference/smooth.c',
    ),
  },
  {'name': 'cue-kernels', 'suite': 'kernels', 'sources': files('cue-kernels.c', 'scene.c')},
  {
    'name': 'find-kernels',
    'suite': 'kernels',
    'sources': files('find-kernels.c', 'scene.c', '../reference/boosting.c', '../reference/frames.c'),
  },
]
