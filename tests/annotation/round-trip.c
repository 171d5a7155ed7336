#include "tests/annotation/round-trip.h"

#include <json-glib/json-glib.h>
#include <math.h>

#include "core/annotation/attribute.h"
#include "core/annotation/formats/read/import.h"
#include "core/annotation/formats/write/export.h"
#include "core/annotation/kept.h"
#include "core/annotation/project/store.h"
#include "tests/annotation/samples.h"

#define PROJECT "/projects/sample.limpet"
/* Rounding to 0.01 pixel; and CVAT's interpolated boxes are worked out again from rounded ones. */
#define TOLERANCE 0.045

typedef enum {
  HOLDS_IDS = 1 << 0,
  HOLDS_CLASSES = 1 << 1,
  HOLDS_NAMES = 1 << 2,
  HOLDS_OCCLUSION = 1 << 3,
  HOLDS_CONFIDENCE = 1 << 4,
  HOLDS_DOUBT = 1 << 5,
  HOLDS_KEYFRAMES = 1 << 6,
  HOLDS_VISIBILITY = 1 << 7,
  HOLDS_ANGLES = 1 << 8,
  HOLDS_VALUES = 1 << 9, /* and groups, layers and kept shapes */
} Holds;

static const struct {
  const char *name;
  Holds holds;
} importable[] = {
  { "boxes", 0 },
  { "csv", HOLDS_IDS | HOLDS_CONFIDENCE | HOLDS_DOUBT },
  { "mot", HOLDS_IDS | HOLDS_CONFIDENCE },
  { "mot-gt", HOLDS_IDS | HOLDS_VISIBILITY },
  { "cvat", HOLDS_IDS | HOLDS_CLASSES | HOLDS_NAMES | HOLDS_OCCLUSION | HOLDS_DOUBT |
                HOLDS_KEYFRAMES | HOLDS_ANGLES | HOLDS_VALUES },
};

void
round_trip_project (const LmpAnnotation *annotation)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (sqlite3) db = lmp_sql_open (NULL, NULL);

  lmp_store_write (db, PROJECT, NULL, annotation, NULL, &error);
  g_assert_no_error (error);
  g_autoptr (LmpAnnotation) read = lmp_store_read (db, PROJECT, &error);
  g_assert_no_error (error);
  sample_assert_equal (read, annotation);
}

/* Returns the path of the document. */
static const char *
write_document (const LmpAnnotation *annotation, const char *format, guint track)
{
  g_autoptr (GError) error = NULL;
  LmpExportOptions options = { lmp_format_find (format, NULL), sample_memory_file ("", 0),
                               .track = track };

  lmp_export_write (annotation, &options, &(LmpExportHooks){ NULL }, NULL, &error);
  g_assert_no_error (error);
  return options.path;
}

static double
get_visibility (const LmpMark *mark)
{
  return mark->covered > 0 ? 1.0 - mark->covered : !mark->occluded;
}

static void
assert_same_mark (const LmpMark *a, const LmpMark *b, Holds holds)
{
  g_assert_cmpint (lmp_mark_has_box (a), ==, lmp_mark_has_box (b));
  if (!lmp_mark_has_box (a))
    return;
  LmpBox box = holds & HOLDS_ANGLES ? a->box : lmp_mark_get_hull (a);
  g_assert_cmpfloat_with_epsilon (box.x, b->box.x, TOLERANCE);
  g_assert_cmpfloat_with_epsilon (box.y, b->box.y, TOLERANCE);
  g_assert_cmpfloat_with_epsilon (box.w, b->box.w, TOLERANCE);
  g_assert_cmpfloat_with_epsilon (box.h, b->box.h, TOLERANCE);
  g_assert_cmpfloat_with_epsilon (remainder ((holds & HOLDS_ANGLES ? a->angle : 0) - b->angle, 360),
                                  0, TOLERANCE);
  if (holds & HOLDS_VISIBILITY)
    g_assert_cmpfloat_with_epsilon (get_visibility (a), get_visibility (b), 1e-5);
  if (holds & HOLDS_OCCLUSION)
    g_assert_cmpint (a->occluded, ==, b->occluded);
  if (holds & HOLDS_CONFIDENCE)
    g_assert_cmpfloat_with_epsilon (a->confidence, b->confidence, 0.0011);
  if (holds & HOLDS_DOUBT)
    g_assert_cmpint (a->kind == LMP_MARK_DOUBTFUL, ==, b->kind == LMP_MARK_DOUBTFUL);
  if (holds & HOLDS_KEYFRAMES)
    g_assert_cmpint (a->kind == LMP_MARK_PLACED, ==, b->kind == LMP_MARK_PLACED);
}

/* A fuzzer's values may hold what XML cannot, so only a test compares them. */
static void
assert_same_values (const LmpAnnotation *annotation, const LmpTrack *track,
                    const LmpAnnotation *read, const LmpTrack *twin, gint64 frame)
{
  static const char *const details[] = { LMP_DETAIL_GROUP, LMP_DETAIL_LAYER };

  for (guint i = 0; i < lmp_annotation_count_attributes (annotation, track->class_index); i++) {
    const LmpAttribute *a = lmp_annotation_get_attribute (annotation, track->class_index, i);
    const LmpAttribute *b = lmp_annotation_get_attribute (read, twin->class_index, i);

    g_assert_cmpstr (a->name, ==, b->name);
    g_assert_true (a->changes == b->changes);
    g_assert_true (a->type == b->type);
    g_assert_cmpstr (a->default_value, ==, b->default_value);
    g_assert_cmpstr (lmp_annotation_get_value (annotation, track, a->name, frame), ==,
                     lmp_annotation_get_value (read, twin, a->name, frame));
  }
  for (guint i = 0; i < G_N_ELEMENTS (details); i++) {
    const char *a = lmp_track_get_detail (track, details[i], frame);
    const char *b = lmp_track_get_detail (twin, details[i], frame);

    g_assert_cmpstr (a != NULL ? a : "0", ==, b != NULL ? b : "0");
  }
}

static void
assert_track_returns (const LmpAnnotation *annotation, const LmpTrack *track,
                      const LmpAnnotation *read, Holds holds)
{
  const LmpTrack *twin = lmp_annotation_find_track (read, holds & HOLDS_IDS ? track->id : 1);

  for (gint64 frame = 0; frame < lmp_annotation_get_clip (annotation)->frames; frame++) {
    LmpMark mark = lmp_track_get (track, frame);
    LmpMark other = twin != NULL ? lmp_track_get (twin, frame) : (LmpMark){ frame };

    assert_same_mark (&mark, &other, holds);
    if (twin != NULL && lmp_mark_has_box (&mark) && (holds & HOLDS_VALUES) && g_test_initialized ())
      assert_same_values (annotation, track, read, twin, frame);
  }
  if (twin != NULL && (holds & HOLDS_NAMES))
    g_assert_cmpstr (track->name, ==, twin->name);
  if (twin != NULL && (holds & HOLDS_CLASSES))
    g_assert_cmpstr (lmp_annotation_get_class (annotation, track->class_index), ==,
                     lmp_annotation_get_class (read, twin->class_index));
}

/* A file with no boxes is refused, and so is a box that rounding takes past the limit. */
static gboolean
is_importable (const LmpAnnotation *annotation)
{
  gboolean has_box = FALSE;

  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++) {
    LmpMarkIter iter = lmp_track_iterate (lmp_annotation_get_track (annotation, i), 0);

    for (const LmpMark *mark; (mark = lmp_mark_iter_next (&iter)) != NULL;) {
      has_box |=
          lmp_mark_has_box (mark) && mark->frame < lmp_annotation_get_clip (annotation)->frames;
      LmpBox hull = lmp_mark_get_hull (mark);
      if (fmax (hull.w, hull.h) > LMP_MAX_COORDINATE - 1 ||
          (mark->angle != 0 && fmax (fabs (hull.x), fabs (hull.y)) > LMP_MAX_COORDINATE))
        return FALSE;
    }
  }
  return has_box;
}

/* An imported task has ids and frames of its own, which test_round_trips.py looks at. */
static gboolean
is_of_a_task (const LmpAnnotation *annotation)
{
  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++) {
    if (lmp_track_get_detail (lmp_annotation_get_track (annotation, i), LMP_DETAIL_ID, 0) != NULL)
      return TRUE;
  }
  return lmp_element_find (lmp_annotation_get_kept (annotation), "meta") != NULL ||
         lmp_element_find (lmp_annotation_get_kept (annotation), "track") != NULL;
}

static void
round_trip_export (const LmpAnnotation *annotation, const char *format, Holds holds)
{
  guint count = holds & HOLDS_IDS ? lmp_annotation_count_tracks (annotation) : 1;
  guint only = holds & HOLDS_IDS ? 0 : lmp_annotation_get_track (annotation, 0)->id;
  g_autoptr (GError) error = NULL;
  g_autoptr (LmpImport) import = lmp_import (write_document (annotation, format, only), NULL,
                                             lmp_annotation_get_clip (annotation), &error);

  g_assert_no_error (error);
  const LmpAnnotation *read = import->annotation;
  g_assert_cmpuint (import->left_out->len, ==, 0);
  if ((holds & HOLDS_VALUES) && is_of_a_task (annotation))
    return;
  if ((holds & HOLDS_VALUES) && g_test_initialized ())
    g_assert_cmpuint (lmp_annotation_count_kept_shapes (read), ==,
                      lmp_annotation_count_kept_shapes (annotation));
  g_assert_cmpuint (lmp_annotation_count_tracks (read), <=, count);
  for (guint i = 0; i < count; i++)
    assert_track_returns (annotation, lmp_annotation_get_track (annotation, i), read, holds);
}

static void
assert_coco_has_classes (const LmpAnnotation *annotation)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) error = NULL;

  json_parser_load_from_file (parser, write_document (annotation, "coco", 0), &error);
  g_assert_no_error (error);

  JsonArray *categories = json_object_get_array_member (
      json_node_get_object (json_parser_get_root (parser)), "categories");
  g_assert_cmpuint (json_array_get_length (categories), ==,
                    lmp_annotation_count_classes (annotation));
  for (guint i = 0; i < json_array_get_length (categories); i++)
    g_assert_cmpstr (
        json_object_get_string_member (json_array_get_object_element (categories, i), "name"), ==,
        lmp_annotation_get_class (annotation, i));
}

void
round_trip_exports (const LmpAnnotation *annotation)
{
  write_document (annotation, "jsonl", 0);
  write_document (annotation, "mlt", 0);
  write_document (annotation, "cvat-images", 0);
  assert_coco_has_classes (annotation);
  for (guint i = 0; i < G_N_ELEMENTS (importable) && is_importable (annotation); i++)
    round_trip_export (annotation, importable[i].name, importable[i].holds);
}
