c_tests += [
  {'name': 'range', 'sources': files('test-range.c'), 'deps': jobs_dep},
  {'name': 'render', 'sources': files('test-render.c'), 'deps': jobs_dep},
]
