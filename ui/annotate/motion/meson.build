ui_sources += files('axes-tool.c', 'form.c', 'graph.c', 'output.c', 'panel.c', 'plot.c')
ui_files += [
  'annotate/motion/form.ui', 'annotate/motion/graph.ui', 'annotate/motion/panel.ui',
  'annotate/motion/style.css',
]
