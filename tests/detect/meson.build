c_tests += [
  {
    'name': 'scanner',
    'sources': files('test-scanner.c', 'samples.c', '../reference/scan.c'),
    'deps': detect_dep,
    'suite': 'kernels',
  },
]
