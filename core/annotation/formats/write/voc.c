/* Pascal VOC: an XML file for each picture. Corners are whole pixels, from 1 and inclusive. */
#include "core/annotation/formats/write/writer.h"

static void
append_object (LmpExport *export, const LmpDatasetFrame *example, const LmpTrackMark *entry)
{
  const LmpMark *mark = &entry->mark;
  LmpBox whole = lmp_track_get (entry->track, mark->frame).box;
  LmpBox box = lmp_box_to_pixels (&mark->box, example);

  g_string_append (export->text, "  <object>\n    <name>");
  lmp_append_xml_text (export->text,
                       lmp_annotation_get_class (export->annotation, entry->track->class_index));
  g_string_append_printf (
      export->text,
      "</name>\n    <pose>Unspecified</pose>\n    <truncated>%d</truncated>\n"
      "    <occluded>%d</occluded>\n    <difficult>0</difficult>\n"
      "    <bndbox><xmin>%.0f</xmin><ymin>%.0f</ymin><xmax>%.0f</xmax><ymax>%.0f</ymax></bndbox>\n"
      "  </object>\n",
      whole.w - mark->box.w >= 1 || whole.h - mark->box.h >= 1, mark->occluded, box.x + 1,
      box.y + 1, box.x + box.w, box.y + box.h);
}

static gboolean
put_example (LmpExport *export, const LmpDatasetFrame *example, GError **error)
{
  gint64 frame = example->frame;
  g_autofree char *name = lmp_export_name_frame (export, frame, ".xml");
  g_autofree char *picture = lmp_export_name_frame (export, frame, LMP_PICTURE_SUFFIX);

  g_string_append_printf (export->text,
                          "<annotation>\n  <folder>JPEGImages</folder>\n  <filename>%s</filename>\n"
                          "  <size><width>%d</width><height>%d</height><depth>3</depth></size>\n"
                          "  <segmented>0</segmented>\n",
                          picture, example->width, example->height);
  lmp_export_list_visible (export, example);
  for (guint i = 0; i < export->marks->len; i++)
    append_object (export, example, &g_array_index (export->marks, LmpTrackMark, i));
  g_string_append (export->text, "</annotation>\n");
  return lmp_export_put_text (export, "Annotations", name, error) &&
         lmp_export_put_picture (export, "JPEGImages", picture, frame, error);
}

static gboolean
put_list (LmpExport *export, const GArray *examples, const char *subset, GError **error)
{
  g_autofree char *name = g_strconcat (subset, ".txt", NULL);

  for (guint i = 0; i < examples->len; i++) {
    const LmpDatasetFrame *example = &g_array_index (examples, LmpDatasetFrame, i);
    g_autofree char *line = lmp_export_name_frame (export, example->frame, "\n");
    if (g_str_equal (example->subset, subset))
      g_string_append (export->text, line);
  }
  return lmp_export_put_list (export, "ImageSets/Main", name, error);
}

gboolean
lmp_write_voc (LmpExport *export, GError **error)
{
  g_autoptr (GArray) examples = lmp_export_choose_examples (export, error);

  if (examples == NULL)
    return FALSE;
  for (guint i = 0; i < examples->len; i++) {
    if (!put_example (export, &g_array_index (examples, LmpDatasetFrame, i), error) ||
        !lmp_export_step (export, i + 1, examples->len, error))
      return FALSE;
  }
  return put_list (export, examples, "train", error) && put_list (export, examples, "val", error);
}
