network_sources += files('arena.c', 'fuse.c', 'layers.c', 'lower.c', 'planner.c', 'shapes.c', 'tensor.c')
