support_dep = declare_dependency(
  link_with: static_library('limpet-test-support', 'support.c', dependencies: image_dep),
  dependencies: image_dep,
)
