kernel_files += ['image/smooth/mode.cl', 'image/smooth/sets.cl', 'image/smooth/smooth.cl']
