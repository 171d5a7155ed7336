sketches = files('sketch.c', 'compare.c', '../reference/network.c')
network_samples = files('samples.c', 'wire.c')

foreach name : ['layers', 'crop', 'siamese']
  c_tests += {'name': 'network-' + name, 'suite': 'kernels', 'deps': network_dep, 'sources': [sketches, files(name + '.c')]}
endforeach
c_tests += [
  {'name': 'network-published', 'suite': 'kernels', 'deps': network_dep, 'sources': [sketches, files('published.c')]},
  {'name': 'network-plan', 'deps': network_dep, 'sources': files('plan.c', 'sketch.c')},
  {'name': 'network-files', 'deps': network_dep, 'sources': [sketches, network_samples, files('files.c')]},
]
