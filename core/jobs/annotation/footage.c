#include "core/jobs/annotation/footage.h"

#include <glib/gi18n.h>

#include "core/compute/error.h"

#define LOOSE_END_SECONDS 3

LmpClip *
lmp_clip_new_for_video (const LmpVideo *video)
{
  const LmpVideoInfo *info = lmp_video_get_info (video);
  LmpClip *self = lmp_clip_new (lmp_video_get_path (video), info->frames, info->width, info->height,
                                info->rate);

  self->times = g_new (double, info->frames);
  for (gint64 i = 0; i < info->frames; i++)
    self->times[i] = lmp_video_get_time (video, i);
  return self;
}

gboolean
lmp_clip_check_video (const LmpClip *self, const LmpVideo *video, GError **error)
{
  const LmpVideoInfo *info = lmp_video_get_info (video);
  g_autofree char *name = g_path_get_basename (lmp_video_get_path (video));
  g_autofree char *own_name = g_path_get_basename (self->path != NULL ? self->path : "");

  /* Under its own name its length may differ: a recording that was cut short ends a little apart
   * from its project. */
  if (info->width == self->width && info->height == self->height &&
      (info->frames == self->frames ||
       (g_str_equal (name, own_name) &&
        !g_file_test (lmp_video_get_path (video), G_FILE_TEST_IS_DIR) &&
        ABS (info->frames - self->frames) <= LOOSE_END_SECONDS * self->rate)))
    return TRUE;
  g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
               _ ("%s: This has %lld frames of %d×%d, but the project’s video had %lld of %d×%d"),
               lmp_video_get_path (video), (long long) info->frames, info->width, info->height,
               (long long) self->frames, self->width, self->height);
  return FALSE;
}

LmpVideo *
lmp_clip_open_video (const LmpClip *self, const char *path, GCancellable *cancellable,
                     GError **error)
{
  if (path == NULL && (self->path == NULL || !g_file_test (self->path, G_FILE_TEST_EXISTS))) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("%s: The project’s video is no longer there; say where it is with --video"),
                 self->path != NULL ? self->path : "?");
    return NULL;
  }

  g_autoptr (LmpVideo) video =
      lmp_video_open (path != NULL ? path : self->path, cancellable, error);
  if (video == NULL || !lmp_clip_check_video (self, video, error))
    return NULL;
  return g_steal_pointer (&video);
}
