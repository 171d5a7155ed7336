annotation_sources = files(
  'annotation.c', 'clip.c', 'cursor.c', 'document.c', 'edit.c', 'rows.c', 'track.c',
  'attribute.c', 'element.c', 'interpolated.c', 'kept.c', 'reviewed.c', 'series.c', 'values.c', 'workspace.c',
  'formats/corners.c', 'formats/cvat-labels.c', 'formats/text.c',
  'formats/read/cvat-track.c', 'formats/write/cvat-images.c', 'formats/write/cvat-parts.c',
  'formats/write/counts.c',
  'compare.c', 'trim.c',
  'formats/read/columns.c', 'formats/read/cvat.c', 'formats/read/cvat-meta.c',
  'formats/read/framed.c', 'formats/read/import.c', 'formats/read/lines.c', 'formats/read/plain.c',
  'formats/read/reader.c', 'formats/read/settle.c', 'formats/read/table.c',
  'formats/write/coco.c', 'formats/write/cvat.c', 'formats/write/export.c', 'formats/write/folder.c',
  'formats/write/mot.c', 'formats/write/opencv.c', 'formats/write/plain.c', 'formats/write/voc.c',
  'formats/write/writer.c', 'formats/write/yolo.c', 'formats/write/yolo-layout.c',
  'formats/write/motion.c',
  'motion/fit.c', 'motion/kinematics.c', 'motion/polynomial.c', 'motion/quantity.c', 'motion/units.c',
  'project/extras.c', 'project/project.c', 'project/sql.c', 'project/store.c', 'project/unnamed.c',
  'second-pass.c',
  'project/lookup.c', 'project/versions.c', 'project/video-path.c',
  'score/mot.c', 'score/overlaps.c', 'score/score.c',
)
annotation_sources += files(
  'formats/yolo-description.c',
  'formats/read/dispatch.c', 'formats/read/json.c', 'formats/read/jsonl.c', 'formats/read/mlt.c',
  'formats/read/sniff.c',
  'formats/read/datasets/bundle.c', 'formats/read/datasets/coco.c',
  'formats/read/datasets/cvat-image.c', 'formats/read/datasets/frames.c',
  'formats/read/datasets/opencv.c', 'formats/read/datasets/picture-name.c',
  'formats/read/datasets/pictures.c', 'formats/read/datasets/placing.c',
  'formats/read/datasets/survey.c', 'formats/read/datasets/voc.c', 'formats/read/datasets/yolo.c',
)
annotation_deps = [
  base_dep,
  dependency('jansson', include_type: 'system'),
  dependency('libarchive', include_type: 'system'),
  dependency('sqlite3', version: '>= 3.36', include_type: 'system'),
  dependency('json-glib-1.0', include_type: 'system'),
  dependency('yaml-0.1', include_type: 'system'),
]
annotation_dep = declare_dependency(
  link_with: static_library('limpet-annotation', annotation_sources, dependencies: annotation_deps),
  dependencies: annotation_deps,
)
