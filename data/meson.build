data_dir = get_option('datadir')
po_dir = meson.project_source_root() / 'po'

# The window finds this copy when it runs from the build tree.
schema = files(app_id + '.gschema.xml')
gnome.compile_schemas(build_by_default: true, depend_files: schema)
install_data(schema, install_dir: data_dir / 'glib-2.0/schemas')

install_data('icons' / app_id + '.svg', install_dir: data_dir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg',
  install_dir: data_dir / 'icons/hicolor/symbolic/apps',
)

i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: data_dir / 'applications',
)
i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: data_dir / 'metainfo',
)
i18n.merge_file(
  input: app_id + '.mime.xml.in',
  output: app_id + '.xml',
  po_dir: po_dir,
  install: true,
  install_dir: data_dir / 'mime/packages',
)

foreach program : ['limpet', 'limpet-cli']
  install_man(configure_file(
    input: 'man' / program + '.1.in',
    output: program + '.1',
    configuration: {'VERSION': meson.project_version()},
  ))
  install_data('completion.sh',
    rename: program,
    install_dir: data_dir / 'bash-completion/completions',
  )
endforeach

# The manual as F1 shows it. The window finds this copy too.
custom_target('manual',
  output: 'html',
  depfile: 'html.d',
  command: [
    find_program('/usr/bin/python3', 'python3'), files('manual/make-html.py'),
    meson.project_source_root(), '@OUTPUT@', '@DEPFILE@',
  ],
  install: true,
  install_tag: 'doc',
  install_dir: data_dir / 'doc/limpet',
)

# Meson skips these under DESTDIR. Limpet itself needs only the first.
gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache:
    find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
