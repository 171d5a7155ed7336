docgen = find_program('gi-docgen', required: get_option('reference'))
if docgen.found()
  custom_target('reference',
    input: [
      configure_file(input: 'limpet.toml.in', output: 'limpet.toml',
        configuration: {'VERSION': meson.project_version()},
      ),
      api_gir,
    ],
    output: 'Limpet-1',
    command: [
      docgen, 'generate', '--quiet', '--no-namespace-dir', get_option('werror') ? '--fatal-warnings' : [],
      '--config=@INPUT0@', '--output-dir=@OUTPUT@', '@INPUT1@',
    ],
    install: true,
    install_dir: get_option('datadir') / 'doc',
  )
endif
