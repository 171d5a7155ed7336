jobs_sources += files('chart-file.c', 'chart.c', 'marker.c')
jobs_deps += dependency('cairo-svg', include_type: 'system')
