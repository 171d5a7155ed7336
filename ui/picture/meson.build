ui_sources += files('canvas.c', 'magnification.c', 'picture.c', 'ruler.c', 'viewport.c')
