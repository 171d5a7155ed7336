detect_sources += files('examples.c', 'miner.c', 'pool.c', 'trainer.c', 'validator.c', 'views.c')
