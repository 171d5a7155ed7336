# GIO loads every library in this folder. Only the tests need X11, so the build goes on without it.
x11_dep = dependency('gtk4-x11', required: false, include_type: 'system')
if x11_dep.found()
  shared_module('probe', 'probe.c', dependencies: [
    x11_dep,
    dependency('x11', include_type: 'system'),
    dependency('gio-unix-2.0', include_type: 'system'),
    dependency('json-glib-1.0', include_type: 'system'),
  ])
endif
