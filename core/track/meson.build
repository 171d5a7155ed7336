track_sources = files(
  'batch.c', 'crossing.c', 'cue.c', 'cues.c', 'distractors.c', 'estimate.c', 'finder.c', 'fuse.c', 'inspect.c',
  'learn.c', 'measure.c', 'outline.c', 'pose.c', 'propose.c', 'saved.c', 'search.c', 'settings.c', 'slots.c',
  'target.c', 'target-file.c', 'tracker.c', 'workspace.c',
  'cues/booster.c', 'cues/cascade.c', 'cues/colour.c', 'cues/extent.c', 'cues/filter.c',
  'cues/flow.c', 'cues/memory.c', 'cues/motion.c', 'cues/ncc.c', 'cues/network.c', 'cues/shape.c',
  'cues/siamese-box.c', 'cues/stock.c',
)
track_dep = declare_dependency(
  link_with: static_library('limpet-track', track_sources, dependencies: [detect_dep, network_dep]),
  dependencies: [detect_dep, network_dep],
)
