detect_sources += files('detector.c', 'heads.c', 'levels.c', 'model.c', 'stock.c')
