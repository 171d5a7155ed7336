cli_sources += files('cameras.c', 'options.c', 'read.c', 'results.c', 'track.c')
cli_commands += ['cameras']
