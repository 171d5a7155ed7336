# Alone in its folder, which goes on GST_PLUGIN_PATH. GStreamer's scanner cannot load a sanitized one.
shared_module('gstlimpetmock', mock_sources, demo_sources,
  files('../../../core/base/box.c',  '../../../core/base/error.c', '../../../core/base/frame.c'),
  include_directories: root,
  dependencies: [mock_deps, m_dep, dependency('gstreamer-app-1.0', include_type: 'system'),
    dependency('cairo', include_type: 'system')],
  override_options: ['b_sanitize=none'],
)
