window_sources = files('main.c')
