api_headers = files(
  'limpet.h', 'limpet-detector.h', 'limpet-error.h', 'limpet-frame.h', 'limpet-result.h',
  'limpet-tracker.h', 'limpet-video.h',
)
install_headers(api_headers, subdir: api_name)

api_enums = gnome.mkenums_simple('limpet-enums',
  sources: ['limpet-error.h', 'limpet-frame.h', 'limpet-result.h'],
  install_header: true,
  install_dir: get_option('includedir') / api_name,
)

to_prefix = ''
foreach folder : get_option('libdir').split('/')
  to_prefix += '../'
endforeach

# The library is never unloaded, since GType keeps pointers into it.
api_library = shared_library(api_name,
  'detector.c', 'driver.c', 'error.c', 'frame.c', 'language.c', 'pixels.c', 'result.c', 'tracker.c',
  'video.c',
  api_enums,
  c_args: '-DLMP_LOCALE_FROM_LIBRARY="@0@"'.format(to_prefix / get_option('localedir')),
  override_options: ['optimization=3'],
  dependencies: jobs_dep,
  link_args: [
    '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
    '-Wl,--gc-sections', '-Wl,-z,nodelete',
  ],
  link_depends: 'exports.map',
  version: '0.0.0',
  install: true,
)
# For code that uses the library as any other program does, with #include <limpet.h>.
api_dep = declare_dependency(
  link_with: api_library,
  sources: api_enums[1],
  include_directories: include_directories('.'),
  dependencies: gio_dep,
)

import('pkgconfig').generate(
  name: 'Limpet',
  filebase: api_name,
  description: 'Follow and find objects in video',
  subdirs: api_name,
  libraries: ['-L${libdir}', '-l' + api_name],
  requires: 'gio-2.0 >= 2.74',
)

# The scanner, like Python later, would load the library without the sanitizers' runtime.
introspection = get_option('introspection').disable_auto_if(get_option('b_sanitize') != 'none')
if dependency('gobject-introspection-1.0', required: introspection).found()
  api_gir = gnome.generate_gir(api_library,
    sources: [api_headers, api_enums[1]],
    namespace: 'Limpet',
    nsversion: '1',
    includes: 'Gio-2.0',
    header: 'limpet.h',
    export_packages: api_name,
    extra_args: '--quiet',
    fatal_warnings: get_option('werror'),
    install: true,
  )[0]
  subdir('python')
  subdir('reference')
elif get_option('reference').enabled()
  error('The reference pages need introspection')
endif
