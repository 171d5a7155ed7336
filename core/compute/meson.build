compute_deps = [base_dep, opencl_dep]
compute_dep = declare_dependency(
  link_with: static_library('limpet-compute',
    'context.c', 'device.c', 'program.c', 'queue.c', 'staging.c', 'timing.c', kernel_resources,
    dependencies: compute_deps,
  ),
  dependencies: compute_deps,
)
