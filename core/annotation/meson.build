annotation_sources = files('output.c', 'rows.c')
annotation_deps = [track_dep]

annotation_dep = declare_dependency(
  link_with: static_library('limpet-annotation', annotation_sources, dependencies: annotation_deps),
  dependencies: annotation_deps,
)
