cli_sources += files('sweep.c', 'train.c', 'truth-flags.c')
cli_commands += ['sweep']
