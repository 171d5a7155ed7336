ui_sources += files(
  'drawing.c',
  'inside-figure.c',
  'integral-figure.c',
  'panel.c',
  'pyramid-figure.c',
  'sliding-figure.c',
  'sliding.c',
  'value-figure.c',
  'votes-figure.c',
  'window-figure.c',
)
ui_files += ['tune/inside/panel.ui']
