track_dep = declare_dependency(
  link_with: static_library('limpet-track',
    'batch.c', 'booster.c', 'finder.c', 'fuse.c', 'inspect.c', 'learner.c', 'memory.c', 'models.c',
    'params.c', 'pose.c', 'pursuit.c', 'rivals.c', 'search.c', 'settings.c', 'stock.c',
    'survey.c', 'target-file.c', 'teach.c', 'tracker.c',
    dependencies: detect_dep,
  ),
  dependencies: detect_dep,
)
