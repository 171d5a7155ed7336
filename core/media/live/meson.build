demo_sources = files('demo/coast.c', 'demo/demo.c', 'demo/sailor.c')
media_sources += demo_sources + files(
  'camera-list.c',
  'camera.c',
  'connection.c',
  'controls.c',
  'feed.c',
  'gstreamer.c',
  'pacer.c',
  'password.c',
  'pipewire.c',
  'publisher.c',
  'routes.c',
  'sample.c',
  'source.c',
  'starter.c',
  'tray.c',
)
