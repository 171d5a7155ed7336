detect_sources = files(
  'bank.c',
  'cascade-file.c',
  'cascade.c',
  'detector.c',
  'explain.c',
  'formats/builder.c',
  'formats/nvbin.c',
  'formats/refuse.c',
  'formats/storage.c',
  'formats/xml-reader.c',
  'formats/xml-writer.c',
  'grouper.c',
  'options.c',
  'scales.c',
  'scanner.c',
)
subdir('train')

detect_dep = declare_dependency(
  link_with: static_library('limpet-detect', detect_sources,
    dependencies: [image_dep, dependency('libxml-2.0', include_type: 'system')],
  ),
  dependencies: image_dep,
)
