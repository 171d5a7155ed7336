c_tests += [
  {
    'name': 'train-examples',
    'sources': files('test-examples.c', '../reference/scan.c', '../reference/train.c'),
    'deps': detect_dep,
    'suite': 'kernels',
  },
  {'name': 'corpus', 'sources': files('test-corpus.c'), 'deps': jobs_dep},
  {'name': 'lab', 'sources': files('test-lab.c', '../detect/samples.c'), 'deps': jobs_dep},
]

executable('rescan', 'rescan.c', dependencies: jobs_dep)
