compute_deps = [base_dep, opencl_dep]
compute_dep = declare_dependency(
  link_with: static_library('limpet-compute',
    'choice.c', 'context.c', 'device.c', 'drivers.c', 'exclusion.c', 'kernels.c', 'program.c', 'queue.c',
    'staging.c', 'timing.c', 'trial.c', kernel_resources,
    c_args: [
      '-DLMP_API_NAME="@0@"'.format(api_name),
      '-DLMP_LIB_SUBDIR="@0@"'.format(get_option('libdir')),
      '-DLMP_LIB_DIR="@0@"'.format(get_option('prefix') / get_option('libdir')),
    ],
    dependencies: compute_deps,
  ),
  dependencies: compute_deps,
)
