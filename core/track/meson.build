track_dep = declare_dependency(
  link_with: static_library('limpet-track', 'result.c', 'settings.c', dependencies: detect_dep),
  dependencies: detect_dep,
)
