jobs_sources += files('apply.c', 'blend.c', 'runs.c', 'stretches.c')
