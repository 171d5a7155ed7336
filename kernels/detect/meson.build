kernel_files += [
  'detect/bake.cl',
  'detect/collect.cl',
  'detect/decode.cl',
  'detect/gather.cl',
  'detect/grouping.cl',
  'detect/heads.h',
  'detect/hits.h',
  'detect/judge.cl',
  'detect/layout.h',
  'detect/plan.h',
  'detect/scaled.cl',
  'detect/scan.cl',
  'detect/sweep-cpu.cl',
  'detect/sweep-gpu.cl',
  'detect/tile.cl',
]
subdir('train')
