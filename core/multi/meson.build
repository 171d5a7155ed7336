multi_dep = declare_dependency(
  link_with: static_library('limpet-multi', 'multi.c', dependencies: track_dep),
  dependencies: track_dep,
)
