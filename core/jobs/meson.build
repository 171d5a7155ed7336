jobs_sources = files('drawing-file.c', 'guard.c', 'guard-source.c', 'worker.c')
jobs_deps = [multi_dep, annotation_dep, media_dep]
subdir('tracking')
subdir('detection')
subdir('annotation')
subdir('fill')
subdir('review')
subdir('faces')
subdir('effects')
subdir('live')
subdir('motion')
subdir('tuning')

jobs_dep = declare_dependency(
  link_with: static_library('limpet-jobs', jobs_sources, dependencies: jobs_deps),
  dependencies: jobs_deps,
)
