/* COCO's JSON: one document, or in a dataset one for each subset, beside the pictures. */
#include "core/annotation/attribute.h"
#include "core/annotation/formats/write/writer.h"

#define DECIMALS 2
#define STEPS 100

/* Starts the next element of a JSON array, on a line of its own. */
static GString *
begin_element (GString *text, gint64 index)
{
  return g_string_append (text, index > 0 ? ",\n    " : "\n    ");
}

static void
append_head (LmpExport *export)
{
  g_autofree char *title = lmp_clip_get_title (export->clip);
  GString *text = export->text;

  lmp_append_json_string (g_string_append (text, "{\n  \"info\": {\"description\": "), title);
  g_string_append (text, "},\n  \"licenses\": [],\n  \"categories\": [");
  for (guint i = 0; i < lmp_annotation_count_classes (export->annotation); i++) {
    g_string_append_printf (begin_element (text, i), "{\"id\": %u, \"name\": ", i + 1);
    lmp_append_json_string (text, lmp_annotation_get_class (export->annotation, i));
    g_string_append (text, ", \"supercategory\": \"\"}");
  }
}

/* Numbers and flags have JSON's own types, as CVAT writes them. */
static void
append_values (GString *text, const LmpAnnotation *annotation, const LmpTrackMark *entry)
{
  guint class_index = entry->track->class_index;
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < lmp_annotation_count_attributes (annotation, class_index); i++) {
    const LmpAttribute *attribute = lmp_annotation_get_attribute (annotation, class_index, i);
    const char *value =
        lmp_annotation_get_value (annotation, entry->track, attribute->name, entry->mark.frame);

    if (g_str_equal (attribute->name, "track_id") || g_str_equal (attribute->name, "occluded") ||
        (g_str_equal (attribute->name, "iscrowd") && attribute->type == LMP_ATTRIBUTE_FLAG))
      continue;
    lmp_append_json_string (text, attribute->name);
    g_string_append (text, ": ");
    if (attribute->type == LMP_ATTRIBUTE_FLAG)
      g_string_append (text, value);
    else if (attribute->type == LMP_ATTRIBUTE_NUMBER && *value != '\0')
      g_string_append (
          text, g_ascii_formatd (number, sizeof number, "%.15g", g_ascii_strtod (value, NULL)));
    else
      lmp_append_json_string (text, value);
    g_string_append (text, ", ");
  }
}

static void
append_annotation (GString *text, const LmpAnnotation *annotation, gint64 id,
                   const LmpTrackMark *entry)
{
  const LmpMark *mark = &entry->mark;
  LmpBox box = lmp_box_round (&mark->box, STEPS);

  g_string_append_printf (text,
                          "{\"id\": %" G_GINT64_FORMAT ", \"image_id\": %" G_GINT64_FORMAT
                          ", \"category_id\": %u, \"bbox\": [",
                          id, mark->frame + 1, entry->track->class_index + 1);
  lmp_append_box (text, &box, ", ");
  lmp_append_number (g_string_append (text, "], \"area\": "), box.w * box.h, DECIMALS);
  g_string_append_printf (
      text, ", \"iscrowd\": %d, \"segmentation\": [], \"attributes\": {",
      g_strcmp0 (lmp_annotation_get_value (annotation, entry->track, "iscrowd", mark->frame),
                 "true") == 0);
  append_values (text, annotation, entry);
  g_string_append_printf (text, "\"track_id\": %u, \"occluded\": %s}}", entry->track->id,
                          mark->occluded ? "true" : "false");
}

/* The document for the examples of @subset. The pictures come apart, so as to be read in order. */
static gboolean
write_subset (LmpExport *export, const GArray *examples, const char *subset, GError **error)
{
  const LmpDatasetFrame *all = (const LmpDatasetFrame *) examples->data;
  GString *text = export->text;
  gint64 images = 0, boxes = 0;

  append_head (export);
  g_string_append (text, "\n  ],\n  \"images\": [");
  for (guint i = 0; i < examples->len; i++) {
    if (!g_str_equal (all[i].subset, subset))
      continue;
    g_autofree char *name = lmp_export_name_frame (export, all[i].frame, LMP_PICTURE_SUFFIX);
    g_string_append_printf (begin_element (text, images++),
                            "{\"id\": %" G_GINT64_FORMAT
                            ", \"width\": %d, \"height\": %d, \"file_name\": \"%s\"}",
                            all[i].frame + 1, all[i].width, all[i].height, name);
  }

  g_string_append (text, "\n  ],\n  \"annotations\": [");
  for (guint i = 0; i < examples->len; i++) {
    if (!g_str_equal (all[i].subset, subset))
      continue;
    lmp_export_list_visible (export, &all[i]);
    for (guint s = 0; s < export->marks->len; s++) {
      begin_element (text, boxes++);
      append_annotation (text, export->annotation, boxes,
                         &g_array_index (export->marks, LmpTrackMark, s));
    }
    if (export->folder == NULL && !lmp_export_step (export, i + 1, examples->len, error))
      return FALSE;
  }
  g_string_append (text, "\n  ]\n}\n");

  g_autofree char *name = g_strdup_printf ("%s_%s.json", export->stem, subset);
  return export->folder == NULL || lmp_export_put_text (export, "annotations", name, error);
}

gboolean
lmp_write_coco (LmpExport *export, GError **error)
{
  g_autoptr (GArray) examples = lmp_export_choose_examples (export, error);

  if (examples == NULL || !write_subset (export, examples, "train", error) ||
      (export->options->validation > 0 && !write_subset (export, examples, "val", error)))
    return FALSE;

  for (guint i = 0; export->folder != NULL && i < examples->len; i++) {
    gint64 frame = g_array_index (examples, LmpDatasetFrame, i).frame;
    g_autofree char *name = lmp_export_name_frame (export, frame, LMP_PICTURE_SUFFIX);
    if (!lmp_export_put_picture (export, "images", name, frame, error) ||
        !lmp_export_step (export, i + 1, examples->len, error))
      return FALSE;
  }
  return TRUE;
}
