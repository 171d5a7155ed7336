jobs_sources += files(
  'alteration.c',
  'corpus.c',
  'diagnosis.c',
  'hits.c',
  'lab-scanner.c',
  'lab.c',
  'network-verdict.c',
  'setting.c',
  'sweep.c',
  'training.c',
  'truth.c',
)
