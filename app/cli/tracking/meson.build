cli_sources += files('devices.c', 'frame.c', 'info.c', 'render.c', 'sink.c', 'track.c', 'video.c')
cli_commands += ['devices', 'info', 'frame', 'track', 'render']
