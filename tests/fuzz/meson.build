cascades = files('cascades.c', '../detect/samples.c', '../reference/scan.c')
annotations = files('annotations.c', '../annotation/round-trip.c', '../annotation/samples.c')
networks = files('networks.c', '../network/samples.c', '../network/wire.c')

# 'rounds' is how many damaged seeds the ordinary test tries.
harnesses = {
  'cascade-xml': {'sources': cascades, 'deps': detect_dep, 'rounds': 1000},
  'nvbin': {'sources': cascades, 'deps': detect_dep, 'rounds': 1000},
  'import': {'sources': annotations, 'deps': annotation_dep, 'rounds': 600},
  'dataset': {'sources': annotations, 'deps': annotation_dep, 'rounds': 300},
  'project': {'sources': annotations, 'deps': annotation_dep, 'rounds': 600},
  'onnx': {'sources': networks, 'deps': network_dep, 'rounds': 3000},
  'coreml': {'sources': networks, 'deps': network_dep, 'rounds': 3000},
  'detector': {'sources': networks + files('../detect/toys.c'), 'deps': detect_dep, 'rounds': 3000},
  'target': {'sources': files('../track/scene.c'), 'deps': track_dep, 'rounds': 28},
}

foreach name, harness : harnesses
  sources = files('fuzz.c', name + '.c') + harness['sources']
  if get_option('c_args').contains('-fsanitize=fuzzer-no-link')
    executable(name, sources,
      dependencies: [support_dep, harness['deps']],
      link_args: '-fsanitize=fuzzer',
    )
  else
    c_tests += {
      'name': 'fuzz-' + name,
      'sources': sources + files('replay.c'),
      'deps': declare_dependency(
        dependencies: harness['deps'],
        compile_args: ['-DFUZZ_NAME="@0@"'.format(name), '-DFUZZ_ROUNDS=@0@'.format(harness['rounds'])],
      ),
    }
  endif
endforeach
