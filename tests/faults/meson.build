injector_deps = [gio_dep, opencl_dep, cc.find_library('dl', required: false)]
shared_module('injector', 'injector.c', include_directories: root, dependencies: injector_deps)

shared_module('stand-in-gpu', 'stand-in-gpu.c', dependencies: injector_deps)

shared_module('stand-in-share', 'stand-in-share.c', dependencies: injector_deps)

fault_test = {
  'sources': files('each-call.c', 'injector.c', '../detect/samples.c', '../reference/scan.c', '../track/scene.c')
    + files('../detect/toys.c', '../network/wire.c'),
  'deps': [track_dep, injector_deps],
}
c_tests += [
  fault_test + {'name': 'some-faults'},
  fault_test + {'name': 'every-fault', 'args': ['-m', 'slow'], 'suite': 'slow'},
]
