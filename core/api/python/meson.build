python = find_program('/usr/bin/python3', 'python3')
python_dir = get_option('python.purelibdir')
if python_dir == ''
  python_dir = run_command(python, files('site-folder.py'), get_option('prefix'), check: true).stdout().strip()
endif
install_data('gi/overrides/Limpet.py', install_dir: python_dir / 'gi/overrides')
