subdir('probe')

c_tests += {'name': 'viewport', 'sources': files('viewport.c'), 'deps': ui_dep}
c_tests += {'name': 'grip', 'sources': files('grip.c'), 'deps': ui_dep}
c_tests += {'name': 'icons', 'sources': files('icons.c'), 'deps': ui_dep}
c_tests += {'name': 'label-layout', 'sources': files('label-layout.c'), 'deps': ui_dep}
