ui_files += ['shell/style.css']
