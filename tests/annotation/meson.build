foreach name : ['cursor', 'document', 'edit', 'extras', 'motion', 'output', 'plan', 'project']
  c_tests += {
    'name': 'annotation-' + name,
    'sources': files('test-' + name + '.c', 'samples.c'),
    'deps': name == 'plan' ? jobs_dep : annotation_dep,
  }
endforeach

c_tests += [
  {'name': 'fill-queue', 'sources': files('test-fill-queue.c', 'samples.c'), 'deps': jobs_dep},
  {'name': 'review-tour', 'sources': files('test-tour.c', 'samples.c'), 'deps': jobs_dep},
  {
    'name': 'annotation-round-trips',
    'sources': files('test-round-trips.c', 'round-trip.c', 'samples.c'),
    'deps': annotation_dep,
  },
  {'name': 'share', 'sources': files('test-share.c', 'samples.c', '../faults/stand-in-share.c'), 'deps': annotation_dep},
  {'name': 'target-file', 'sources': files('test-target-file.c', '../track/scene.c')},
]
