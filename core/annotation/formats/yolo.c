/* YOLO: parallel trees of pictures and labels, with classes.txt and data.yaml. */
#include <glib/gi18n.h>
#include <math.h>

#include "core/annotation/formats/writer.h"
#include "core/compute/error.h"

#define CLASSES_FILE "classes.txt"
#define DECIMALS 6
#define UNITS 1e6

/* Labels hold numbers, so the order of the classes is settled by the first video in the folder. */
static GPtrArray *
merge_classes (LmpExport *export, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  if (lmp_folder_has_others (export->folder, "labels", ".txt")) {
    g_auto (GStrv) earlier = lmp_folder_read_lines (export->folder, CLASSES_FILE, error);
    if (earlier == NULL)
      return NULL;
    if (*earlier == NULL) {
      g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                   _ ("%s: The folder has other labels, and no %s that names their classes"),
                   export->options->path, CLASSES_FILE);
      return NULL;
    }
    for (char **name = earlier; *name != NULL; name++)
      g_ptr_array_add (names, g_strdup (*name));
  }
  for (guint i = 0; i < lmp_annotation_count_classes (export->annotation); i++) {
    const char *name = lmp_annotation_get_class (export->annotation, i);
    if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
      g_ptr_array_add (names, g_strdup (name));
  }
  return g_steal_pointer (&names);
}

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
              const LmpSighting *sighting)
{
  const char *name = lmp_annotation_get_class (export->annotation, sighting->track->class_index);
  const LmpBox *box = &sighting->mark.box;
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
put_example (LmpExport *export, GPtrArray *classes, const LmpDatasetFrame *example, GError **error)
{
  g_autofree char *labels = g_build_filename ("labels", example->subset, NULL);
  g_autofree char *images = g_build_filename ("images", example->subset, NULL);
  g_autofree char *label = lmp_export_name_frame (export, example->frame, ".txt");
  g_autofree char *image = lmp_export_name_frame (export, example->frame, LMP_PICTURE_SUFFIX);

  lmp_export_list_visible (export, example);
  for (guint i = 0; i < export->sightings->len; i++)
    append_label (export, classes, example, &g_array_index (export->sightings, LmpSighting, i));
  return lmp_export_put_text (export, labels, label, error) &&
         lmp_export_put_picture (export, images, image, example->frame, error);
}

static gboolean
put_description (LmpExport *export, const GPtrArray *classes, gboolean validated, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (export->options->path, NULL);
  g_autofree char *root = g_filename_display_name (absolute);
  GString *text = export->text;

  for (guint i = 0; i < classes->len; i++)
    g_string_append_printf (text, "%s\n", (char *) classes->pdata[i]);
  if (!lmp_export_put_text (export, "", CLASSES_FILE, error))
    return FALSE;

  /* Trainers insist on a validation set. */
  lmp_append_json_string (g_string_append (text, "path: "), root);
  g_string_append_printf (text, "\ntrain: images/train\nval: images/%s\nnames:\n",
                          validated ? "val" : "train");
  for (guint i = 0; i < classes->len; i++) {
    g_string_append_printf (text, "  %u: ", i);
    lmp_append_json_string (text, classes->pdata[i]);
    g_string_append_c (text, '\n');
  }
  return lmp_export_put_text (export, "", "data.yaml", error);
}

gboolean
lmp_write_yolo (LmpExport *export, GError **error)
{
  g_autoptr (GArray) examples = lmp_export_choose_examples (export, error);
  g_autoptr (GPtrArray) classes = examples != NULL ? merge_classes (export, error) : NULL;
  gboolean validated = lmp_folder_has_others (export->folder, "labels/val", ".txt");

  if (classes == NULL)
    return FALSE;
  for (guint i = 0; i < examples->len; i++) {
    const LmpDatasetFrame *example = &g_array_index (examples, LmpDatasetFrame, i);
    validated |= g_str_equal (example->subset, "val");
    if (!put_example (export, classes, example, error) ||
        !lmp_export_step (export, i + 1, examples->len, error))
      return FALSE;
  }
  return put_description (export, classes, validated, error);
}
