image_sources = files('blur.c', 'equalise.c', 'image.c')
subdir('smooth')

image_dep = declare_dependency(
  link_with: static_library('limpet-image', image_sources, dependencies: compute_dep),
  dependencies: compute_dep,
)
