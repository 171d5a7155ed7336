kernel_files += ['image/blur.cl', 'image/convert.cl', 'image/equalise.cl', 'image/layout.h', 'image/sampler.cl']
subdir('smooth')
