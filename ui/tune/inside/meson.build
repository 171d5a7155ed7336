ui_sources += files(
  'drawing.c',
  'inside-figure.c',
  'integral-figure.c',
  'panel.c',
  'pyramid-figure.c',
  'slide-figure.c',
  'slide.c',
  'value-figure.c',
  'votes-figure.c',
  'window-figure.c',
)
ui_files += ['tune/inside/panel.ui']
