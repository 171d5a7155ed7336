cli_sources += files('devices.c')
cli_commands += ['devices']
