jobs_sources += files(
  'channel.c',
  'engine.c',
  'log.c',
  'outputs.c',
  'recorder.c',
  'route.c',
  'runner.c',
  'session.c',
  'targets.c',
  'update.c',
)
