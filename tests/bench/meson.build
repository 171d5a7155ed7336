executable('track-raw', 'track-raw.c', dependencies: multi_dep)
executable('network-raw', 'network-raw.c', dependencies: network_dep)
executable('siamese-raw', 'siamese-raw.c', dependencies: network_dep)
executable('finder-raw', 'finder-raw.c', dependencies: detect_dep)
