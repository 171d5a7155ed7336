c_tests += [
  {'name': 'linker', 'sources': files('linker.c'), 'deps': multi_dep},
  {
    'name': 'multi-kernels',
    'suite': 'kernels',
    'deps': multi_dep,
    'sources': files(
      'kernels.c', '../track/scene.c', '../reference/appearance.c', '../reference/frames.c',
      '../reference/signatures.c',
    ),
  },
]
