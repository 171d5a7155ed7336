image_sources += files('smooth.c')
