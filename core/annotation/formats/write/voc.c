/* Pascal VOC: an XML file for each picture. Corners are whole pixels, from 1 and inclusive. */
#include "core/annotation/attribute.h"
#include "core/annotation/element.h"
#include "core/annotation/formats/write/writer.h"

#define LABEL_MAP "labelmap.txt"

static const char *
get_value (const LmpExport *export, const LmpTrackMark *entry, const char *name)
{
  return lmp_annotation_get_value (export->annotation, entry->track, name, entry->mark.frame);
}

/* The attribute @name where it is yes or no, or 1 or 0; else -1. */
static int
get_flag (const LmpExport *export, const LmpTrackMark *entry, const char *name)
{
  const char *value = get_value (export, entry, name);

  if (g_strcmp0 (value, "true") == 0 || g_strcmp0 (value, "1") == 0)
    return TRUE;
  return g_strcmp0 (value, "false") == 0 || g_strcmp0 (value, "0") == 0 ? FALSE : -1;
}

static gboolean
has_own_element (const LmpExport *export, const LmpTrackMark *entry, const char *name)
{
  return g_str_equal (name, "pose") || g_str_equal (name, "track_id") ||
         ((g_str_equal (name, "truncated") || g_str_equal (name, "difficult")) &&
          get_flag (export, entry, name) >= 0);
}

/* As CVAT writes them, with the track among them. */
static void
append_values (LmpExport *export, const LmpTrackMark *entry)
{
  guint class_index = entry->track->class_index;
  GString *text = export->text;

  g_string_append (text, "    <attributes>\n");
  for (guint i = 0; i < lmp_annotation_count_attributes (export->annotation, class_index); i++) {
    const LmpAttribute *attribute =
        lmp_annotation_get_attribute (export->annotation, class_index, i);
    const char *value = get_value (export, entry, attribute->name);

    if (has_own_element (export, entry, attribute->name))
      continue;
    if (attribute->type == LMP_ATTRIBUTE_FLAG)
      value = get_flag (export, entry, attribute->name) ? "True" : "False";
    lmp_xml_append_text (g_string_append (text, "      <attribute><name>"), attribute->name);
    lmp_xml_append_text (g_string_append (text, "</name><value>"), value);
    g_string_append (text, "</value></attribute>\n");
  }
  g_string_append_printf (text,
                          "      <attribute><name>track_id</name><value>%u</value></attribute>\n"
                          "    </attributes>\n",
                          entry->track->id);
}

static void
append_object (LmpExport *export, const LmpDatasetFrame *example, const LmpTrackMark *entry)
{
  const LmpMark *mark = &entry->mark;
  LmpMark uncut = lmp_track_get (entry->track, mark->frame);
  LmpBox whole = lmp_mark_get_hull (&uncut), box = lmp_box_to_pixels (&mark->box, example);
  const char *pose = get_value (export, entry, "pose");
  gboolean is_cut = whole.w - mark->box.w >= 1 || whole.h - mark->box.h >= 1;
  GString *text = export->text;

  lmp_xml_append_text (g_string_append (text, "  <object>\n    <name>"),
                       lmp_annotation_get_class (export->annotation, entry->track->class_index));
  lmp_xml_append_text (g_string_append (text, "</name>\n    <pose>"),
                       pose != NULL && *pose != '\0' ? pose : "Unspecified");
  g_string_append_printf (
      text,
      "</pose>\n    <truncated>%d</truncated>\n"
      "    <occluded>%d</occluded>\n    <difficult>%d</difficult>\n"
      "    <bndbox><xmin>%.0f</xmin><ymin>%.0f</ymin><xmax>%.0f</xmax><ymax>%.0f</ymax></bndbox>\n",
      is_cut || get_flag (export, entry, "truncated") > 0, mark->occluded,
      get_flag (export, entry, "difficult") > 0, box.x + 1, box.y + 1, box.x + box.w,
      box.y + box.h);
  append_values (export, entry);
  g_string_append (text, "  </object>\n");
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

/* Datumaro and CVAT take only VOC's own twenty classes, unless this file lists others. It cannot
 * quote a name, so one that would be misread is left out. */
static gboolean
put_label_map (LmpExport *export, GError **error)
{
  g_auto (GStrv) earlier = lmp_folder_read_lines (export->folder, LABEL_MAP, error);
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);

  if (earlier == NULL)
    return FALSE;
  for (char **line = earlier; *line != NULL; line++) {
    g_string_append_printf (export->text, "%s\n", *line);
    g_hash_table_add (listed, g_strdelimit (*line, ":", '\0'));
  }
  for (guint i = 0; i < lmp_annotation_count_classes (export->annotation); i++) {
    const char *name = lmp_annotation_get_class (export->annotation, i);

    if (!g_hash_table_contains (listed, name) && *name != '#' && strchr (name, ':') == NULL)
      g_string_append_printf (export->text, "%s:::\n", name);
  }
  return lmp_export_put_text (export, "", LABEL_MAP, error);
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
  return put_list (export, examples, "train", error) && put_list (export, examples, "val", error) &&
         put_label_map (export, error);
}
