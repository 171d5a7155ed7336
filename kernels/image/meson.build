kernel_files += ['image/convert.cl', 'image/layout.h']
subdir('smooth')
