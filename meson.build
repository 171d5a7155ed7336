project('limpet', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

app_id = 'app.limpet.Limpet'
api_name = 'limpet-1'
root = include_directories('.')

config = configuration_data()
config.set_quoted('LMP_APP_ID', app_id)
config.set_quoted('LMP_VERSION', meson.project_version())
config.set_quoted('LMP_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('LMP_LOCALE_SUBDIR', get_option('localedir'))
config.set_quoted('LMP_DATA_SUBDIR', get_option('datadir'))
# core/ translates through the library's text domain, and the programs through their own.
config.set_quoted('GETTEXT_PACKAGE', api_name)
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-include', meson.current_build_dir() / 'config.h',
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Limpet"',
  '-DCL_TARGET_OPENCL_VERSION=120',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  cc.get_supported_arguments(
    '-Wno-unused-parameter', '-Wno-missing-field-initializers', '-Wshadow', '-Wformat=2',
    '-Wmissing-prototypes', '-Wstrict-prototypes', '-Wvla', '-ffp-contract=off',
  ),
  language: 'c',
)

m_dep = cc.find_library('m', required: false)
gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
opencl_dep = dependency('OpenCL', include_type: 'system')

# Each folder may depend only on those named before it.
subdir('kernels')
subdir('core')
subdir('data')
subdir('ui')
subdir('app')
subdir('po')
if get_option('tests')
  subdir('tests')
endif

manual_dir = get_option('datadir') / 'doc/limpet'
install_data('README.md', install_dir: manual_dir)
install_subdir('docs', install_dir: manual_dir)
