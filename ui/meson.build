# Each folder adds its C files, its resources by their path from here, and the NAME of each view
# whose lmp_NAME_view_get_type() it defines. A resource is /app/limpet/Limpet/PATH, and every .css
# among them is loaded.
ui_sources = []
ui_files = []
ui_views = []
subdir('picture')
subdir('shell')
subdir('track')
subdir('annotate')
subdir('tune')

view_list = ''
foreach view : ui_views
  view_list += ' EACH (@0@)'.format(view)
endforeach
style_list = ''
foreach file : ui_files
  style_list += file.endswith('.css') ? '"@0@", '.format(file) : ''
endforeach
ui_sources += configure_file(
  output: 'parts.h',
  configuration: {'LMP_VIEWS(EACH)': view_list, 'LMP_STYLES': style_list},
)

ui_sources += gnome.compile_resources('ui-resources',
  configure_file(
    input: 'ui.gresource.xml.in',
    output: 'ui.gresource.xml',
    configuration: {'FILES': '<file>' + '</file><file>'.join(ui_files) + '</file>'},
  ),
  c_name: 'lmp_ui',
  extra_args: '--manual-register',
)

# A newer libadwaita is held to the interface of 1.2, as GLib and GTK are to their oldest.
adw_dep = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
if adw_dep.version().version_compare('>= 1.3')
  adw_dep = declare_dependency(dependencies: adw_dep, compile_args: [
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2', '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ])
endif

ui_deps = [
  jobs_dep,
  download_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  adw_dep,
  dependency('epoxy', include_type: 'system'),
  dependency('gstreamer-1.0', include_type: 'system'),
]
ui_dep = declare_dependency(
  link_with: static_library('limpet-ui', ui_sources, dependencies: ui_deps),
  dependencies: ui_deps,
)
