c_tests += {'name': 'convert', 'suite': 'kernels', 'sources': files('convert.c', '../reference/frames.c')}
c_tests += {'name': 'filters', 'suite': 'kernels', 'sources': files('filters.c', '../reference/frames.c')}
subdir('smooth')
