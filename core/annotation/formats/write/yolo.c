/* YOLO: parallel trees of pictures and labels, with classes.txt and data.yaml. */
#include <math.h>

#include "core/annotation/formats/write/yolo-layout.h"

#define DECIMALS 6
#define UNITS 1e6

/* Rounded so that the centre plus or minus half the size stays within 0..1 as printed. */
static void
normalise (double start, double length, int whole, double *centre, double *size)
{
  double middle = round ((start + length / 2) / whole * UNITS);

  *centre = middle / UNITS;
  *size = fmin (round (length / whole * UNITS), 2 * fmin (middle, UNITS - middle)) / UNITS;
}

static void
append_label (LmpExport *export, GPtrArray *classes, const LmpDatasetFrame *example,
              const LmpTrackMark *entry)
{
  const char *name = lmp_annotation_get_class (export->annotation, entry->track->class_index);
  const LmpBox *box = &entry->mark.box;
  double values[4];
  guint number = 0;

  g_ptr_array_find_with_equal_func (classes, name, g_str_equal, &number);
  normalise (box->x, box->w, example->width, &values[0], &values[2]);
  normalise (box->y, box->h, example->height, &values[1], &values[3]);
  lmp_append_number (export->text, number, 0);
  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    lmp_append_number (g_string_append_c (export->text, ' '), values[i], DECIMALS);
  g_string_append_c (export->text, '\n');
}

static gboolean
put_example (LmpExport *export, const LmpYoloLayout *layout, const LmpDatasetFrame *example,
             GError **error)
{
  const char *images = g_str_equal (example->subset, "val") ? layout->val : layout->train;
  g_autofree char *labels = lmp_yolo_locate_labels (images);
  g_autofree char *label = lmp_export_name_frame (export, example->frame, ".txt");
  g_autofree char *image = lmp_export_name_frame (export, example->frame, LMP_PICTURE_SUFFIX);

  lmp_export_list_visible (export, example);
  for (guint i = 0; i < export->marks->len; i++)
    append_label (export, layout->classes, example,
                  &g_array_index (export->marks, LmpTrackMark, i));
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

gboolean
lmp_check_yolo (LmpExport *export, GError **error)
{
  g_auto (LmpYoloLayout) layout = { 0 };

  return lmp_yolo_layout_read (&layout, export, error);
}

gboolean
lmp_write_yolo (LmpExport *export, GError **error)
{
  g_auto (LmpYoloLayout) layout = { 0 };
  g_autoptr (GArray) examples = lmp_yolo_layout_read (&layout, export, error)
                                    ? lmp_export_choose_examples (export, error)
                                    : NULL;
  gboolean validated = lmp_folder_has_others (export->folder, "labels/val", ".txt");

  if (examples == NULL)
    return FALSE;
  for (guint i = 0; i < examples->len; i++) {
    const LmpDatasetFrame *example = &g_array_index (examples, LmpDatasetFrame, i);

    validated |= g_str_equal (example->subset, "val");
    if (!put_example (export, &layout, example, error) ||
        !lmp_export_step (export, i + 1, examples->len, error))
      return FALSE;
  }
  drop_cache (export, layout.train);
  drop_cache (export, layout.val);
  return lmp_yolo_layout_put (&layout, export, validated, error);
}
