c_tests += {'name': 'convert', 'suite': 'kernels', 'sources': files('convert.c', '../reference/frames.c')}
subdir('smooth')
