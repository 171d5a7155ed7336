c_tests += {'name': 'compute', 'sources': files('compute.c')}
