support_dep = declare_dependency(
  link_with: static_library('limpet-test-support', 'support.c',
    c_args: '-DSHARED_MODELS="@0@"'.format(meson.project_source_root() / '../shared/models'),
    dependencies: image_dep,
  ),
  dependencies: image_dep,
)
