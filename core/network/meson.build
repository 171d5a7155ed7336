network_sources = files('model-table.c', 'models.c')
network_deps = [image_dep]
network_dep = declare_dependency(
  link_with: static_library('limpet-network', network_sources, dependencies: network_deps),
  dependencies: network_deps,
)
