kernel_files += ['image/convert.cl', 'image/equalise.cl', 'image/layout.h', 'image/sampler.cl']
subdir('smooth')
