jobs_sources += files('export.c', 'footage.c', 'plan.c')
