# Each folder adds its files, and the NAME of each `lmp_command_NAME` that they define.
cli_sources = files('cli.c', 'main.c')
cli_commands = []
subdir('tracking')
subdir('live')
subdir('detection')
subdir('annotation')
subdir('tuning')

command_list = ''
foreach command : cli_commands
  command_list += ' EACH (@0@)'.format(command)
endforeach
cli_sources += configure_file(
  output: 'command-list.h',
  configuration: {'LMP_COMMANDS(EACH)': command_list},
)
