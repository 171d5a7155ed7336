foreach name : ['document', 'edit', 'output', 'project']
  c_tests += {
    'name': 'annotation-' + name,
    'sources': files('test-' + name + '.c', 'samples.c'),
    'deps': annotation_dep,
  }
endforeach
