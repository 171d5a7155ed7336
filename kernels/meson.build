kernel_files = ['group.cl', 'runs.cl', 'shared.h']
subdir('image')
subdir('network')
subdir('detect')
subdir('track')
subdir('multi')

kernel_list = configure_file(
  input: 'kernels.gresource.xml.in',
  output: 'kernels.gresource.xml',
  configuration: {'FILES': '<file>' + '</file><file>'.join(kernel_files) + '</file>'},
)
kernel_resources = gnome.compile_resources('kernel-resources', kernel_list,
  c_name: 'lmp_kernels',
)
