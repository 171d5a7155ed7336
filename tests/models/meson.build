c_tests += {'name': 'model-store', 'sources': files('sample.c', 'test-store.c'), 'deps': network_dep}
c_tests += {'name': 'model-download', 'sources': files('sample.c', 'test-download.c'), 'deps': download_dep}
