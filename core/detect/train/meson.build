detect_sources += files('examples.c', 'miner.c', 'pool.c', 'trainer.c', 'views.c')
