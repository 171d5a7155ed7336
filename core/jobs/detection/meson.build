jobs_sources += files('report.c')
