jobs_sources += files('appearances.c', 'review.c', 'risk.c', 'signals.c')
