cli_sources += files('devices.c', 'frame.c', 'info.c', 'video.c')
cli_commands += ['devices', 'info', 'frame']
