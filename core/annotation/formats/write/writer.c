#include "core/annotation/formats/write/writer.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/base/error.h"

#define DRAIN_SIZE 65536
/* A sliver narrower than this, in pixels, is no example of anything. */
#define MIN_VISIBLE_SIDE 0.5
/* Neighbouring frames look alike, so validation takes few, long stretches: one for each minute. */
#define STRETCH_SECONDS 60
#define MAX_STRETCHES 10

gboolean
lmp_export_get_span (const LmpExport *self, const LmpTrack *track, gint64 *first, gint64 *last)
{
  if (!lmp_track_get_span (track, first, last))
    return FALSE;
  *last = MIN (*last, self->clip->frames - 1);
  return *first <= *last;
}

gboolean
lmp_export_step (LmpExport *self, gint64 done, gint64 total, GError **error)
{
  if (self->hooks->progress != NULL)
    self->hooks->progress (done, total, self->hooks->data);
  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return FALSE;
  return self->output == NULL || self->text->len < DRAIN_SIZE ||
         lmp_output_drain (self->output, self->text, error);
}

gboolean
lmp_export_step_in_track (LmpExport *self, guint index, gint64 frame, GError **error)
{
  gint64 frames = self->clip->frames;

  return lmp_export_step (self, index * frames + frame,
                          lmp_annotation_count_tracks (self->annotation) * frames, error);
}

gboolean
lmp_export_each_track (LmpExport *self, LmpTrackWriter write, GError **error)
{
  for (guint i = 0; i < lmp_annotation_count_tracks (self->annotation); i++) {
    if (!write (self, i, error) || !lmp_export_step_in_track (self, i, self->clip->frames, error))
      return FALSE;
  }
  return TRUE;
}

void
lmp_export_list (LmpExport *self, gint64 frame)
{
  self->marks = lmp_cursor_list_upright (self->cursor, frame, LMP_MARKS_WITH_BOX);
}

void
lmp_export_list_visible (LmpExport *self, const LmpDatasetFrame *example)
{
  lmp_export_list (self, example->frame);
  for (guint i = self->marks->len; i-- > 0;) {
    LmpBox *box = &g_array_index (self->marks, LmpTrackMark, i).mark.box;

    *box = lmp_box_clip (box, example->width, example->height);
    if (box->w < MIN_VISIBLE_SIDE || box->h < MIN_VISIBLE_SIDE)
      g_array_remove_index (self->marks, i);
  }
}

/* Cuts the examples into equal stretches, and sets the end of each aside. */
static void
set_validation_aside (const LmpExport *self, LmpDatasetFrame *examples, gint64 count)
{
  double seconds = lmp_clip_get_time (self->clip, examples[count - 1].frame) -
                   lmp_clip_get_time (self->clip, examples[0].frame);
  gint64 aside = CLAMP (llround (count * self->options->validation), 1, count - 1);
  gint64 stretches = CLAMP ((gint64) (seconds / STRETCH_SECONDS), 1, MAX_STRETCHES);

  stretches = MIN (stretches, MIN (aside, count - aside));
  for (gint64 s = 0; s < stretches; s++) {
    gint64 end = count * (s + 1) / stretches;
    gint64 length = aside * (s + 1) / stretches - aside * s / stretches;
    for (gint64 i = end - length; i < end; i++)
      examples[i].subset = "val";
  }
}

GArray *
lmp_export_choose_examples (LmpExport *self, GError **error)
{
  g_autoptr (GArray) examples = g_array_new (FALSE, FALSE, sizeof (LmpDatasetFrame));
  guint every = MAX (self->options->every, 1);
  gint64 first, last;

  lmp_annotation_get_span (self->annotation, &first, &last);
  last = MIN (last, self->clip->frames - 1);
  for (gint64 frame = (first + every - 1) / every * every; frame <= last; frame += every) {
    LmpDatasetFrame example = { frame, self->clip->width, self->clip->height, "train" };

    lmp_export_list (self, frame);
    if (self->marks->len > 0 && self->hooks->get_size != NULL &&
        !self->hooks->get_size (frame, &example.width, &example.height, self->hooks->data, error))
      return NULL;
    lmp_export_list_visible (self, &example);
    if (self->marks->len > 0)
      g_array_append_val (examples, example);
  }
  if (examples->len == 0 && self->folder != NULL) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("%s: No frame to export has a box"),
                 self->options->path);
    return NULL;
  }
  if (examples->len > 1 && self->options->validation > 0)
    set_validation_aside (self, (LmpDatasetFrame *) examples->data, examples->len);
  return g_steal_pointer (&examples);
}

char *
lmp_export_name_frame (const LmpExport *self, gint64 frame, const char *suffix)
{
  return g_strdup_printf ("%s_%06" G_GINT64_FORMAT "%s", self->stem, frame, suffix);
}

gboolean
lmp_export_put_text (LmpExport *self, const char *subfolder, const char *name, GError **error)
{
  g_autofree char *path = g_build_filename (subfolder, name, NULL);
  gboolean put = lmp_folder_put (self->folder, path, self->text->str, self->text->len, error);

  g_string_truncate (self->text, 0);
  return put;
}

gboolean
lmp_export_put_picture (LmpExport *self, const char *subfolder, const char *name, gint64 frame,
                        GError **error)
{
  if (self->folder == NULL || self->options->pictures == LMP_PICTURES_NO)
    return TRUE;

  g_autofree char *path = g_build_filename (subfolder, name, NULL);
  g_autoptr (GBytes) picture = self->hooks->get_picture (frame, self->hooks->data, error);
  return picture != NULL && lmp_folder_put (self->folder, path, g_bytes_get_data (picture, NULL),
                                            g_bytes_get_size (picture), error);
}

gboolean
lmp_export_put_list (LmpExport *self, const char *subfolder, const char *name, GError **error)
{
  g_autofree char *path = g_build_filename (subfolder, name, NULL);
  g_auto (GStrv) earlier = lmp_folder_read_lines (self->folder, path, error);
  g_autoptr (GString) others = g_string_new (NULL);

  if (earlier == NULL)
    return FALSE;
  for (char **line = earlier; *line != NULL; line++) {
    if (strstr (*line, self->stem) == NULL)
      g_string_append_printf (others, "%s\n", *line);
  }
  g_string_prepend (self->text, others->str);
  return lmp_export_put_text (self, subfolder, name, error);
}

LmpBox
lmp_box_to_pixels (const LmpBox *box, const LmpDatasetFrame *example)
{
  LmpBox whole = lmp_box_round (box, 1);

  return (LmpBox){ fmin (whole.x, example->width - 1), fmin (whole.y, example->height - 1), whole.w,
                   whole.h };
}
