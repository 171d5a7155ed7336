annotation_sources = files(
  'annotation.c', 'clip.c', 'document.c', 'edit.c', 'output.c', 'project.c', 'rows.c', 'score.c',
  'store.c', 'track.c', 'unnamed.c', 'video-path.c',
  'formats/coco.c', 'formats/cvat.c', 'formats/cvat-reader.c', 'formats/export.c',
  'formats/folder.c', 'formats/import.c', 'formats/mot.c', 'formats/mot-reader.c', 'formats/opencv.c',
  'formats/plain.c', 'formats/plain-reader.c', 'formats/table.c', 'formats/table-reader.c',
  'formats/text.c', 'formats/voc.c', 'formats/writer.c', 'formats/yolo.c',
)
annotation_deps = [
  track_dep,
  dependency('sqlite3', version: '>= 3.36', include_type: 'system'),
  dependency('json-glib-1.0', include_type: 'system'),
]

annotation_dep = declare_dependency(
  link_with: static_library('limpet-annotation', annotation_sources, dependencies: annotation_deps),
  dependencies: annotation_deps,
)
