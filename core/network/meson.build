network_sources = files('model-table.c', 'models.c')
network_deps = [image_dep]

subdir('formats')
subdir('plan')
network_sources += files(
  'graph-file.c',
  'graph.c',
  'network.c',
  'refuse.c',
  'siamese.c',
  'tiling.c',
  'weights.c',
)

network_dep = declare_dependency(
  link_with: static_library('limpet-network', network_sources, dependencies: network_deps),
  dependencies: network_deps,
)
