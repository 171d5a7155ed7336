c_tests += {'name': 'model-store', 'sources': files('sample.c', 'test-store.c'), 'deps': network_dep}
