c_tests += [
  {'name': 'face-doubts', 'sources': files('test-face-doubts.c'), 'deps': jobs_dep},
  {'name': 'face-trails', 'sources': files('test-face-trails.c'), 'deps': jobs_dep, 'suite': 'slow'},
  {'name': 'fill', 'sources': files('test-fill.c', '../annotation/samples.c'), 'deps': jobs_dep},
  {'name': 'review', 'sources': files('test-review.c', '../annotation/samples.c'), 'deps': jobs_dep},
  {'name': 'range', 'sources': files('test-range.c'), 'deps': jobs_dep},
  {'name': 'render', 'sources': files('test-render.c'), 'deps': jobs_dep},
]
c_tests += {'name': 'marker', 'sources': files('test-marker.c', '../track/scene.c'), 'deps': jobs_dep}
