kernel_files += [
  'network/activation.cl',
  'network/attend.cl',
  'network/convolve-cpu.cl',
  'network/convolve-gpu.cl',
  'network/crop.cl',
  'network/crop.h',
  'network/layer.h',
  'network/maps.cl',
  'network/network.cl',
  'network/resample.cl',
]
