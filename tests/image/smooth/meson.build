c_tests += {
  'name': 'smooth',
  'sources': files('test-smooth.c', '../../reference/smooth.c'),
  'deps': image_dep,
  'suite': 'kernels',
}
