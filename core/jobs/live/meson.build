jobs_sources += files(
  'channel.c', 'engine.c', 'log.c', 'outputs.c', 'playback.c', 'recorder.c', 'request.c', 'route.c',
  'runner.c', 'session.c', 'status.c', 'targets.c', 'trace.c', 'update.c',
  'commands/camera.c', 'commands/capture.c', 'commands/inspection.c', 'commands/settings.c',
  'commands/targets.c', 'commands/tracks.c',
)
jobs_sources += files('virtual-camera.c', 'commands/publishing.c')
