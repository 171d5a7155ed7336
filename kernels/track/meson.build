foreach name : [
  'boost.cl', 'boost.h', 'colour.cl', 'describe.cl', 'extent.cl', 'features.cl', 'fft.cl',
  'filter.cl', 'find.cl', 'flow.cl', 'follow.cl', 'locate.cl', 'mask.cl', 'motion.cl', 'ncc.cl',
  'sample.cl', 'segment.cl', 'select.cl', 'shape.cl', 'types.h',
]
  kernel_files += 'track' / name
endforeach
