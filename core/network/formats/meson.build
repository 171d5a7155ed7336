protoc = find_program('protoc')
find_program('protoc-gen-c') # which protoc runs
network_deps += dependency('libprotobuf-c', include_type: 'system')
network_sources += files('coreml.c', 'message.c', 'onnx.c')

network_messages = []
foreach format : ['coreml', 'onnx']
  network_messages += custom_target(
    input: format + '.proto',
    output: [format + '.pb-c.c', format + '.pb-c.h'],
    command: [protoc, '--proto_path=' + meson.current_source_dir(), '--c_out=@OUTDIR@', format + '.proto'],
  )
endforeach
network_sources += network_messages
