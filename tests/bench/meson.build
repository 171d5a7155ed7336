executable('track-raw', 'track-raw.c', dependencies: track_dep)
