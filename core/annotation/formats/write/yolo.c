/* YOLO: parallel trees of pictures and labels, with classes.txt and data.yaml. A label is a
 * centre and a size, or in Ultralytics' OBB the four corners of a turned box. */
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/annotation/formats/corners.h"
#include "core/annotation/formats/text.h"
#include "core/annotation/formats/write/yolo-layout.h"
#include "core/base/error.h"

#define DECIMALS 6
#define UNITS 1e6
#define BOX_VALUES 4
#define OBB_VALUES (2 * LMP_CORNERS)
/* Each edge of the picture adds at most one corner to a convex polygon. There is room for more,
 * since rounding may dent it. */
#define MOST_POINTS (16 * LMP_CORNERS)
/* So many label files of other videos are looked at, to tell what kind they are. */
#define SAMPLED_FILES 20

/* Rounded so that the centre plus or minus half the size stays within 0..1 as printed. */
static void
normalise (double start, double length, int whole, double *centre, double *size)
{
  double middle = round ((start + length / 2) / whole * UNITS);

  *centre = middle / UNITS;
  *size = fmin (round (length / whole * UNITS), 2 * fmin (middle, UNITS - middle)) / UNITS;
}

/* Cuts off the part of a polygon that is beyond @edge on @axis in @direction (1 or -1). */
static guint
cut_polygon (double points[][2], guint count, int axis, double edge, int direction)
{
  double whole[MOST_POINTS][2];
  guint kept = 0;

  memcpy (whole, points, count * sizeof *whole);
  for (guint i = 0; i < count; i++) {
    const double *from = whole[i], *to = whole[(i + 1) % count];
    double a = direction * (from[axis] - edge), b = direction * (to[axis] - edge);

    if (a <= 0)
      memcpy (points[kept++], from, sizeof *whole);
    if (a * b < 0) {
      points[kept][axis] = edge;
      points[kept++][!axis] = from[!axis] + a / (a - b) * (to[!axis] - from[!axis]);
    }
  }
  return kept;
}

/* The box shrinks to what shows of it, at its own angle. Ultralytics refuses a corner outside the
 * picture, so one that still is moves onto the edge. FALSE if nothing shows. */
static gboolean
find_corners (LmpMark mark, const LmpDatasetFrame *example, double values[OBB_VALUES])
{
  const double sides[] = { example->width, example->height };
  double points[MOST_POINTS][2];
  guint count = LMP_CORNERS;

  lmp_mark_get_corners (&mark, values);
  memcpy (points, values, LMP_CORNERS * sizeof *points);
  for (int axis = 0; axis < 2; axis++) {
    count = cut_polygon (points, count, axis, 0, -1);
    count = cut_polygon (points, count, axis, sides[axis], 1);
  }
  if (count < 3)
    return FALSE;
  mark.box = lmp_box_enclose ((const double *) points, count, mark.angle);
  lmp_mark_get_corners (&mark, values);
  for (int i = 0; i < OBB_VALUES; i++)
    values[i] = CLAMP (values[i] / sides[i % 2], 0, 1);
  return TRUE;
}

static void
append_label (LmpExport *export, GPtrArray *classes, const LmpDatasetFrame *example,
              const LmpTrackMark *entry, guint count)
{
  const char *name = lmp_annotation_get_class (export->annotation, entry->track->class_index);
  const LmpBox *box = &entry->mark.box;
  double values[OBB_VALUES] = { 0 };
  guint number = 0;

  if (count == BOX_VALUES) {
    normalise (box->x, box->w, example->width, &values[0], &values[2]);
    normalise (box->y, box->h, example->height, &values[1], &values[3]);
  } else if (!find_corners (lmp_track_get (entry->track, example->frame), example, values)) {
    return;
  }
  g_ptr_array_find_with_equal_func (classes, name, g_str_equal, &number);
  lmp_append_number (export->text, number, 0);
  for (guint i = 0; i < count; i++)
    lmp_append_number (g_string_append_c (export->text, ' '), values[i], DECIMALS);
  g_string_append_c (export->text, '\n');
}

static gboolean
put_example (LmpExport *export, const LmpYoloLayout *layout, const LmpDatasetFrame *example,
             guint count, GError **error)
{
  const char *images = g_str_equal (example->subset, "val") ? layout->val : layout->train;
  g_autofree char *labels = lmp_yolo_locate_labels (images);
  g_autofree char *label = lmp_export_name_frame (export, example->frame, ".txt");
  g_autofree char *image = lmp_export_name_frame (export, example->frame, LMP_PICTURE_SUFFIX);

  lmp_export_list_visible (export, example);
  for (guint i = 0; i < export->marks->len; i++)
    append_label (export, layout->classes, example, &g_array_index (export->marks, LmpTrackMark, i),
                  count);
  return lmp_export_put_text (export, labels, label, error) &&
         lmp_export_put_picture (export, images, image, example->frame, error);
}

/* Ultralytics trusts its cache of the labels for as long as their total size stays the same. */
static void
drop_cache (LmpExport *export, const char *images)
{
  g_autofree char *labels = lmp_yolo_locate_labels (images);
  g_autofree char *cache = g_strconcat (labels, ".cache", NULL);

  lmp_folder_drop (export->folder, cache);
}

/* A trainer reads every label of a dataset in one way, so boxes and corners must not share one. */
static gboolean
check_kind (const LmpExport *export, const char *images, guint count, GError **error)
{
  g_autofree char *labels = lmp_yolo_locate_labels (images);
  g_autoptr (GPtrArray) names = lmp_folder_list_others (export->folder, labels, ".txt");
  guint other = count == BOX_VALUES ? OBB_VALUES : BOX_VALUES;

  for (guint i = 0; i < MIN (names->len, SAMPLED_FILES); i++) {
    g_auto (GStrv) lines = lmp_folder_read_lines (export->folder, names->pdata[i], NULL);
    LmpFields row;

    if (lines != NULL && lines[0] != NULL && lmp_fields_split (&row, lines[0], ' ', 0) &&
        row.count == other + 1 && lmp_text_is_number (row.fields[0])) {
      g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                   _ ("%s: Its other labels are in the format “%s”; use that, or another folder"),
                   export->options->path, other == BOX_VALUES ? "yolo" : "yolo-obb");
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
read_layout (LmpYoloLayout *layout, const LmpExport *export, guint count, GError **error)
{
  return lmp_yolo_layout_read (layout, export, error) &&
         check_kind (export, layout->train, count, error) &&
         check_kind (export, layout->val, count, error);
}

/* Each label has @count values after its class. */
static gboolean
write_dataset (LmpExport *export, guint count, GError **error)
{
  g_auto (LmpYoloLayout) layout = { 0 };
  g_autoptr (GArray) examples = read_layout (&layout, export, count, error)
                                    ? lmp_export_choose_examples (export, error)
                                    : NULL;
  gboolean validated = lmp_folder_has_others (export->folder, "labels/val", ".txt");

  if (examples == NULL)
    return FALSE;
  for (guint i = 0; i < examples->len; i++) {
    const LmpDatasetFrame *example = &g_array_index (examples, LmpDatasetFrame, i);

    validated |= g_str_equal (example->subset, "val");
    if (!put_example (export, &layout, example, count, error) ||
        !lmp_export_step (export, i + 1, examples->len, error))
      return FALSE;
  }
  drop_cache (export, layout.train);
  drop_cache (export, layout.val);
  return lmp_yolo_layout_put (&layout, export, validated, error);
}

gboolean
lmp_check_yolo (LmpExport *export, GError **error)
{
  g_auto (LmpYoloLayout) layout = { 0 };

  return read_layout (&layout, export, BOX_VALUES, error);
}

gboolean
lmp_check_yolo_obb (LmpExport *export, GError **error)
{
  g_auto (LmpYoloLayout) layout = { 0 };

  return read_layout (&layout, export, OBB_VALUES, error);
}

gboolean
lmp_write_yolo (LmpExport *export, GError **error)
{
  return write_dataset (export, BOX_VALUES, error);
}

gboolean
lmp_write_yolo_obb (LmpExport *export, GError **error)
{
  return write_dataset (export, OBB_VALUES, error);
}
