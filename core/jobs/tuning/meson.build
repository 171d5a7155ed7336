jobs_sources += files(
  'corpus.c',
  'diagnosis.c',
  'lab.c',
  'setting.c',
  'sweep.c',
  'training.c',
  'truth.c',
)
