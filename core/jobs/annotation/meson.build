jobs_sources += files('export.c', 'footage.c', 'import.c', 'plan.c', 'thumbnail.c')
