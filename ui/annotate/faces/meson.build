ui_sources += files('dialog.c', 'panel.c', 'people.c', 'person.c', 'preview.c', 'search-bar.c')
ui_files += ['annotate/faces/dialog.ui', 'annotate/faces/panel.ui', 'annotate/faces/search-bar.ui']
