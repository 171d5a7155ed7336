driver_sources = files('calls.c', 'controls.c', 'device.c', 'formats.c', 'scene.c', 'stream.c', 'udev.c')

# For LD_PRELOAD, also in programs that are not sanitized, such as PipeWire.
shared_module('limpet-test-driver', driver_sources, demo_sources,
  files('../../../core/base/box.c', '../../../core/base/error.c', '../../../core/base/frame.c'),
  include_directories: root,
  dependencies: [gio_dep, m_dep, dependency('gstreamer-app-1.0', include_type: 'system'),
    dependency('cairo', include_type: 'system')],
  override_options: ['b_sanitize=none'],
)

# For a test program, in which GStreamer's plugins must find it.
driver_dep = declare_dependency(sources: driver_sources, link_args: '-rdynamic')
