ui_sources += files('lesson.c', 'steps.c', 'still.c')
ui_files += ['tune/lesson/lesson.ui']
