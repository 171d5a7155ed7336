detect_sources = files(
  'bank.c',
  'cascade-file.c',
  'cascade.c',
  'detector.c',
  'explain.c',
  'find-settings.c',
  'finder.c',
  'formats/builder.c',
  'formats/nvbin.c',
  'formats/refuse.c',
  'formats/storage.c',
  'formats/xml-reader.c',
  'formats/xml-writer.c',
  'grouper.c',
  'inspect.c',
  'object.c',
  'options.c',
  'scales.c',
  'scanner.c',
  'sieve.c',
)
subdir('network')
subdir('train')

detect_dep = declare_dependency(
  link_with: static_library('limpet-detect', detect_sources,
    dependencies: [network_dep, dependency('libxml-2.0', include_type: 'system')],
  ),
  dependencies: network_dep,
)
