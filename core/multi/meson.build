multi_sources = files(
  'bridge.c',
  'fragment.c',
  'hindsight.c',
  'kalman.c',
  'linker.c',
  'multi.c',
  'observer.c',
  'scene.c',
  'signature.c',
  'tracklet.c',
)
multi_dep = declare_dependency(
  link_with: static_library('limpet-multi', multi_sources, dependencies: track_dep),
  dependencies: track_dep,
)
