toys = files('toys.c', '../network/wire.c')

c_tests += [
  {
    'name': 'cascade-formats',
    'sources': files('test-formats.c', 'samples.c', '../reference/scan.c'),
    'deps': detect_dep,
  },
  {
    'name': 'scanner',
    'sources': files('test-scanner.c', 'samples.c', '../reference/scan.c'),
    'deps': detect_dep,
    'suite': 'kernels',
  },
  {
    'name': 'detector',
    'sources': files('test-detector.c', 'samples.c', '../reference/detect.c', '../reference/scan.c'),
    'deps': detect_dep,
    'suite': 'kernels',
  },
  {
    'name': 'finder',
    'sources': [toys, files('test-finder.c', 'samples.c', '../reference/decode.c', '../reference/scan.c')],
    'deps': detect_dep,
    'suite': 'kernels',
  },
  {'name': 'detector-networks', 'sources': [toys, files('test-networks.c')], 'deps': detect_dep},
]

executable('detect-raw', 'detect-raw.c', dependencies: detect_dep)
