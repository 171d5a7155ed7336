cli_sources += files('evaluate.c', 'export.c', 'import.c')
cli_commands += ['export', 'import', 'evaluate']
