jobs_sources += files(
  'chain.c', 'doubts.c', 'faces.c', 'looks.c', 'pieces.c', 'portrait.c', 'search.c', 'trails.c',
)
