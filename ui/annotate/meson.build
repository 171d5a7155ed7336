ui_sources += files(
  'box-tool.c', 'classes-dialog.c', 'commands.c', 'editor.c', 'export-dialog.c', 'files.c',
  'find-bar.c', 'importing.c', 'inspector.c', 'job-dialog.c', 'lane-painter.c', 'lanes.c', 'notes.c',
  'render-dialog.c', 'saving.c', 'timeline.c', 'tracking.c', 'versions-dialog.c', 'view.c',
)
ui_sources += files('numbering-dialog.c')
ui_sources += files(
  'box-painter.c', 'context-menu.c', 'copying.c', 'editor-tracks.c', 'editor-workspace.c',
  'label-layout.c', 'object-list.c', 'object-row.c', 'points.c', 'range-row.c', 'selecting.c',
  'toast-margin.c', 'trails.c',
)
ui_files += ['annotate/context-menu.ui', 'annotate/object-row.ui']
ui_files += [
  'annotate/classes-dialog.ui', 'annotate/export-dialog.ui', 'annotate/inspector.ui',
  'annotate/job-dialog.ui', 'annotate/render-dialog.ui', 'annotate/style.css',
  'annotate/timeline.ui', 'annotate/tracking.ui', 'annotate/versions-dialog.ui',
  'annotate/find-bar.ui', 'annotate/view.ui',
]
ui_sources += files(
  'attribute-dialog.c', 'attribute-fields.c', 'box-numbers.c', 'grip.c', 'name-list.c', 'placing.c',
)
ui_files += ['annotate/attribute-dialog.ui', 'annotate/labelling.css']
ui_sources += files(
  'crop-loader.c', 'crop-strip.c', 'filling.c', 'next-box.c', 'ranking.c', 'review-bar.c',
)
ui_files += ['annotate/filling.ui', 'annotate/review-bar.ui']
subdir('faces')
subdir('motion')
ui_views += ['annotate']
