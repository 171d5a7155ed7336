subdir('probe')

c_tests += {'name': 'viewport', 'sources': files('viewport.c'), 'deps': ui_dep}
