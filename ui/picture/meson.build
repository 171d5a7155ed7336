ui_sources += files('canvas.c', 'picture.c', 'ruler.c', 'viewport.c')
