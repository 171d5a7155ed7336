jobs_sources += files('cover.c', 'effect.c', 'framing.c', 'paint.c')
