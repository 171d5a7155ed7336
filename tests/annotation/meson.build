foreach name : ['document', 'edit', 'output', 'plan', 'project']
  c_tests += {
    'name': 'annotation-' + name,
    'sources': files('test-' + name + '.c', 'samples.c'),
    'deps': name == 'plan' ? jobs_dep : annotation_dep,
  }
endforeach
