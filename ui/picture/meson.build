ui_sources += files('canvas.c', 'picture.c', 'viewport.c')
