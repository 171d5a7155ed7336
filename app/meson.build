# The window reads its flags for following as the terminal does.
app_common = static_library('limpet-app',
  'language.c', 'libraries.c', 'cli/cli.c', 'cli/values.c',
  'cli/detection/find-flags.c', 'cli/detection/scan-flags.c', 'cli/tracking/follow-flags.c',
  dependencies: jobs_dep,
)

limpet = executable('limpet', 'window/main.c', link_with: app_common, dependencies: ui_dep, install: true)

limpet_cli = executable('limpet-cli',
  'cli/main.c', 'cli/progress.c', 'cli/video.c',
  'cli/annotation/evaluate.c', 'cli/annotation/export.c', 'cli/annotation/import.c',
  'cli/annotation/motion-flags.c', 'cli/annotation/plot.c', 'cli/annotation/restore.c',
  'cli/annotation/fill.c', 'cli/annotation/review.c', 'cli/tracking/tracker-flags.c',
  'cli/detection/cascade.c', 'cli/detection/detect.c', 'cli/detection/smooth.c',
  'cli/live/cameras.c', 'cli/live/options.c', 'cli/live/read.c', 'cli/live/results.c',
  'cli/live/track.c',
  'cli/tracking/destination.c', 'cli/tracking/devices.c', 'cli/tracking/file.c',
  'cli/tracking/frame.c', 'cli/tracking/info.c', 'cli/tracking/models.c', 'cli/tracking/outputs.c',
  'cli/tracking/render.c', 'cli/tracking/sink.c', 'cli/tracking/track.c',
  'cli/tracking/anonymize.c', 'cli/tracking/mask-flags.c',
  'cli/tuning/sweep.c', 'cli/tuning/train.c', 'cli/tuning/truth-flags.c',
  link_with: app_common,
  dependencies: [jobs_dep, download_dep],
  install: true,
)

# The programs and the library run this before they trust a device.
executable('limpet-check-device', 'check-device/main.c', 'check-device/exercises.c',
  dependencies: multi_dep,
  install: true,
  install_dir: get_option('libdir') / api_name,
)

subdir('gstreamer')
