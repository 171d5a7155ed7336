detect_sources += files(
  'classes.c',
  'detector.c',
  'heads.c',
  'levels.c',
  'model.c',
  'onnx-blocks.c',
  'onnx-index.c',
  'stock.c',
  'trunk.c',
)
# The header of the ONNX messages is generated.
detect_sources += network_messages[1][1]
