ui_sources += files(
  'camera-button.c', 'capture-bar.c', 'finder-button.c', 'network-line.c', 'overlay.c', 'removal.c',
  'sample-grid.c', 'status-line.c', 'shown-target.c', 'target-list.c', 'target-row.c', 'view.c',
  'project-boxes.c', 'project-link.c', 'project-writing.c', 'scale.c', 'startup.c',
  'target-actions.c', 'target-tool.c',
)
ui_files += [
  'track/camera-button.ui', 'track/capture-bar.ui', 'track/finder-button.ui', 'track/network-line.ui',
  'track/scale-dialog.ui', 'track/status-line.ui', 'track/style.css', 'track/target-row.ui', 'track/view.ui',
]
ui_views += ['track']
ui_sources += files('virtual-camera-button.c')
ui_files += ['track/virtual-camera-button.ui']
