#include "core/jobs/tuning/truth.h"

#include <glib/gi18n.h>

#include "core/annotation/cursor.h"
#include "core/annotation/formats/read/import.h"
#include "core/annotation/project/project.h"
#include "core/base/error.h"
#include "core/jobs/annotation/footage.h"

LmpTruth *
lmp_truth_new (const LmpAnnotation *annotation, LmpVideo *video)
{
  LmpTruth truth = { lmp_annotation_copy (annotation), lmp_video_copy (video),
                     .to = lmp_video_get_info (video)->frames - 1 };

  return g_memdup2 (&truth, sizeof truth);
}

static gboolean
open_project (LmpTruth *self, const char *path, const char *video, GCancellable *cancellable,
              GError **error)
{
  self->annotation = lmp_project_read (path, error);
  if (self->annotation != NULL)
    self->video =
        lmp_annotation_open_video (self->annotation, video, self->notes, cancellable, error);
  return self->video != NULL;
}

static gboolean
open_boxes (LmpTruth *self, const char *path, const char *video, GCancellable *cancellable,
            GError **error)
{
  self->video = lmp_video_open (video, cancellable, error);
  if (self->video == NULL)
    return FALSE;

  g_autoptr (LmpClip) clip = lmp_clip_new_for_video (self->video);
  g_autoptr (LmpImport) import = lmp_import_with (
      path, &(LmpImportOptions){ .clip = clip, .pictures = lmp_video_get_pictures (self->video) },
      error);
  if (import == NULL)
    return FALSE;
  self->annotation = g_steal_pointer (&import->annotation);
  g_ptr_array_extend (self->notes, import->left_out, (GCopyFunc) (GCallback) g_strdup, NULL);
  return TRUE;
}

LmpTruth *
lmp_truth_open (const char *path, const char *video, GCancellable *cancellable, GError **error)
{
  g_autoptr (LmpTruth) self = g_new0 (LmpTruth, 1);
  gboolean is_project = video == NULL || lmp_path_is_project (path);

  self->notes = g_ptr_array_new_with_free_func (g_free);
  if (!(is_project ? open_project : open_boxes) (self, path, video, cancellable, error))
    return NULL;
  self->to = lmp_video_get_info (self->video)->frames - 1;
  return g_steal_pointer (&self);
}

void
lmp_truth_free (LmpTruth *self)
{
  g_clear_pointer (&self->annotation, lmp_annotation_free);
  g_clear_pointer (&self->video, lmp_video_free);
  g_clear_pointer (&self->notes, g_ptr_array_unref);
  g_free (self);
}

gboolean
lmp_truths_check_class (LmpTruth *const *truths, guint count, const char *name, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (guint i = 0; i < count; i++) {
    const LmpAnnotation *annotation = truths[i]->annotation;

    if (lmp_annotation_find_class (annotation, name) >= 0)
      return TRUE;
    for (guint n = 0; n < lmp_annotation_count_classes (annotation); n++)
      g_string_append_printf (known, "%s%s", known->len > 0 ? ", " : "",
                              lmp_annotation_get_class (annotation, n));
  }
  g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("There is no class “%s”, only: %s"), name,
               known->str);
  return FALSE;
}

gboolean
lmp_truth_keep_class (LmpTruth *self, const char *name, GError **error)
{
  if (name == NULL)
    return TRUE;
  if (!lmp_truths_check_class (&self, 1, name, error))
    return FALSE;

  guint wanted = lmp_annotation_find_class (self->annotation, name);
  for (guint i = lmp_annotation_count_tracks (self->annotation); i-- > 0;) {
    const LmpTrack *track = lmp_annotation_get_track (self->annotation, i);

    if (track->class_index != wanted)
      lmp_annotation_remove_track (self->annotation, track->id);
  }
  return TRUE;
}

GArray *
lmp_truth_list_frames (const LmpTruth *self)
{
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (LmpCursor) cursor = lmp_cursor_new (self->annotation);
  gint64 last = -1;

  for (guint i = 0; i < lmp_annotation_count_tracks (self->annotation); i++) {
    const LmpMark *mark = lmp_track_find (lmp_annotation_get_track (self->annotation, i),
                                          LMP_LAST_FRAME, -1, LMP_MARKS_ANY);
    if (mark != NULL)
      last = MAX (last, mark->frame);
  }
  for (gint64 frame = self->from; frame <= MIN (self->to, last); frame++)
    if (lmp_cursor_covers (cursor, frame))
      g_array_append_val (frames, frame);
  return frames;
}

void
lmp_thin_out (GArray *array, guint most)
{
  gsize size = g_array_get_element_size (array);

  if (array->len <= most)
    return;
  for (gsize i = 0; i < most; i++)
    memmove (array->data + i * size, array->data + i * array->len / most * size, size);
  g_array_set_size (array, most);
}
