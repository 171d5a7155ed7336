jobs_sources += files('prefetch.c', 'range-async.c', 'range.c', 'targets.c')
