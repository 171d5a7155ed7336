cli_sources += files('cascade.c', 'detect.c', 'scan-flags.c', 'smooth.c')
cli_commands += ['detect', 'cascade', 'smooth']
