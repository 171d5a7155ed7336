# It tracks through the installed library alone. Of the static libraries, the linker takes only the
# effects and what they draw with, none of which has a GType; a test checks that.
gst_plugin = shared_module('gstlimpet',
  'element.c', 'frames.c', 'tracking.c', 'report.c', 'settings.c',
  dependencies: [api_dep, jobs_dep, dependency('gstreamer-base-1.0', include_type: 'system')],
  gnu_symbol_visibility: 'hidden',
  link_args: '-Wl,--exclude-libs,ALL',
  install: true,
  install_rpath: get_option('prefix') == '/usr' ? '' : '$ORIGIN/..',
  install_dir: get_option('libdir') / 'gstreamer-1.0',
)
