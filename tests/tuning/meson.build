c_tests += [
  {
    'name': 'train-examples',
    'sources': files('test-examples.c', '../reference/scan.c', '../reference/train.c'),
    'deps': detect_dep,
    'suite': 'kernels',
  },
  {'name': 'comparison', 'sources': files('test-comparison.c', '../detect/samples.c'), 'deps': jobs_dep},
  {'name': 'advice', 'sources': files('test-advice.c'), 'deps': jobs_dep},
  {'name': 'corpus', 'sources': files('test-corpus.c'), 'deps': jobs_dep},
  {
    'name': 'inside',
    'sources': files('test-inside.c', '../detect/samples.c', '../reference/scan.c'),
    'deps': jobs_dep,
  },
  {'name': 'lab', 'sources': files('test-lab.c', '../detect/samples.c'), 'deps': jobs_dep},
]

executable('alter', 'alter.c', dependencies: jobs_dep)
executable('rescan', 'rescan.c', dependencies: jobs_dep)
