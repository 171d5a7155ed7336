jobs_sources += files(
  'corpus.c',
  'diagnosis.c',
  'hits.c',
  'lab.c',
  'setting.c',
  'sighting.c',
  'sweep.c',
  'training.c',
  'truth.c',
)
