ui_sources += files(
  'about.c', 'application.c', 'chooser.c', 'clicks.c', 'devices.c', 'open-menu.c', 'playback-bar.c',
  'player.c', 'preferences.c', 'recent.c', 'renderer.c', 'shortcuts.c', 'start-page.c',
  'stream-dialog.c', 'text.c', 'tuned.c', 'view.c', 'window.c', 'window-actions.c', 'window-keys.c',
  'find-menu.c', 'window-messages.c', 'window-open.c', 'window-setup.c', 'window-views.c',
  'position-button.c', 'window-playback.c', 'manual.c', 'slide.c', 'window-presenting.c',
  'icons.c', 'toolkit.c',
)
ui_files += [
  'shell/playback-bar.ui', 'shell/preferences.ui', 'shell/start-page.ui', 'shell/stream-dialog.ui',
  'shell/position-button.ui', 'shell/style.css', 'shell/window.ui',
]
