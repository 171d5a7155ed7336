kernel_files += [
  'detect/train/boost.cl',
  'detect/train/examples.cl',
  'detect/train/levels.cl',
  'detect/train/pool.h',
  'detect/train/train.cl',
  'detect/train/types.h',
]
