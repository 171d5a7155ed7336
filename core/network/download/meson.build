# This is a library of its own, so that what only runs networks does not link libsoup.
download_deps = [network_dep, dependency('libsoup-3.0', version: '>= 3.2', include_type: 'system')]
download_dep = declare_dependency(
  link_with: static_library('limpet-download', 'download.c', 'fetch.c', 'proxy.c',
    dependencies: download_deps,
  ),
  dependencies: download_deps,
)
