/* Reads the rows of MOTChallenge's results and ground truth. */
#include <gio/gio.h>
#include <glib/gi18n.h>

#include "core/annotation/formats/table.h"

static gboolean
add_mot_class (LmpTable *self, const char *name, GError **error)
{
  guint index;

  if (!lmp_reader_add_class (self->reader, name, &index, error))
    return FALSE;
  g_array_append_val (self->classes, index);
  return TRUE;
}

/* Class names come from the labels.txt that CVAT puts beside ground truth, where there is one. */
static gboolean
read_mot_labels (LmpTable *self, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (self->reader->path);
  g_autofree char *path = g_build_filename (folder, "labels.txt", NULL);
  g_autoptr (GFile) labels = g_file_new_for_path (path);
  g_autoptr (GFile) own = g_file_new_for_path (self->reader->path);

  if (!g_file_query_exists (labels, NULL) || g_file_equal (labels, own))
    return add_mot_class (self, "pedestrian", error);

  g_auto (GStrv) names = lmp_text_read_names (path, error);
  for (char **name = names; names != NULL && *name != NULL; name++) {
    if (!add_mot_class (self, *name, error))
      return FALSE;
  }
  return names != NULL;
}

static gboolean
get_mot_class (LmpTable *self, gint64 number, guint *index, GError **error)
{
  if (self->classes->len == 0 && !read_mot_labels (self, error))
    return FALSE;
  while (self->classes->len < number) {
    g_autofree char *name = g_strdup_printf ("class %u", self->classes->len + 1);
    if (!add_mot_class (self, name, error))
      return FALSE;
  }
  *index = g_array_index (self->classes, guint, number - 1);
  return TRUE;
}

gboolean
lmp_table_read_mot_row (LmpTable *self, LmpRow *row, GError **error)
{
  LmpReader *reader = self->reader;
  double v[LMP_MOT_RESULT_FIELDS] = { [LMP_MOT_CONFIDENCE] = 1 };
  gint64 frame = 0, class_number = 0;

  if (self->width == 0)
    self->width = MAX (self->row.count, LMP_MOT_CONFIDENCE);
  if (self->row.count != self->width)
    return lmp_table_fail_on_width (self, self->width, error);
  for (guint i = 0; i < MIN (self->width, LMP_MOT_RESULT_FIELDS); i++) {
    if (!lmp_reader_get_number (reader, lmp_table_get_field (self, i), &v[i], error))
      return FALSE;
  }
  if (v[LMP_MOT_FRAME] == 0)
    return lmp_reader_fail (reader, error, _ ("This is frame 0, but MOT counts frames from 1"));
  if (!lmp_reader_get_whole (reader, lmp_table_get_field (self, LMP_MOT_FRAME), 1, &frame, error) ||
      !lmp_reader_get_whole (reader, lmp_table_get_field (self, LMP_MOT_ID), LMP_NO_ID, &row->id,
                             error))
    return FALSE;
  row->mark.frame = frame - 1;
  row->mark.box = (LmpBox){ v[LMP_MOT_BOX] - 1, v[LMP_MOT_BOX + 1] - 1, v[LMP_MOT_BOX + 2],
                            v[LMP_MOT_BOX + 3] };

  if (self->width == LMP_MOT_TRUTH_FIELDS &&
      (v[LMP_MOT_CLASS] != -1 || v[LMP_MOT_VISIBILITY] != -1)) {
    if (v[LMP_MOT_CONFIDENCE] == 0)
      return TRUE;
    row->mark.occluded = v[LMP_MOT_VISIBILITY] == 0;
    if (!lmp_reader_get_whole (reader, lmp_table_get_field (self, LMP_MOT_CLASS), -1, &class_number,
                               error) ||
        (class_number > 0 && !get_mot_class (self, class_number, &row->class_index, error)))
      return FALSE;
  } else if (v[LMP_MOT_CONFIDENCE] != 1) {
    row->mark.kind = LMP_MARK_TRACKED;
    row->mark.confidence = v[LMP_MOT_CONFIDENCE] < 0 ? 1 : MIN (v[LMP_MOT_CONFIDENCE], 1);
  }
  return lmp_reader_add (reader, row, error);
}
