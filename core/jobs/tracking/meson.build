jobs_sources += files(
  'prefetch.c',
  'range-async.c',
  'range.c',
  'render/conceal.c',
  'render/crop.c',
  'render/follow.c',
  'render/labels.c',
  'render/mask.c',
  'render/palette.c',
  'render/render.c',
  'targets.c',
)
jobs_deps += dependency('pangocairo', include_type: 'system')
