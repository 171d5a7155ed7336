subdir('window')
subdir('cli')

limpet_cli = executable('limpet-cli', cli_sources, dependencies: jobs_dep, install: true)
if is_variable('window_sources')
  limpet = executable('limpet', window_sources, dependencies: ui_dep, install: true)
endif
