compute_deps = [gio_dep, opencl_dep, m_dep]
compute_dep = declare_dependency(
  link_with: static_library('limpet-compute',
    'device.c', 'error.c', 'input.c', 'program.c', 'queue.c', 'staging.c', 'timing.c', kernel_resources,
    include_directories: root,
    dependencies: compute_deps,
  ),
  include_directories: root,
  dependencies: compute_deps,
)
