#include "core/media/video.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "core/base/error.h"
#include "core/base/input.h"
#include "core/media/file/reader.h"
#include "core/media/picture.h"

/* The frames a second of a folder of pictures, as ffmpeg takes it. */
#define PICTURE_RATE 25.0
/* Some containers keep times in whole milliseconds, which must not bend the rate. */
#define ROUNDED_SECONDS 0.002

/* What the readers of one clip share. It has one of the two kinds of frames. */
typedef struct {
  char *path;
  LmpVideoInfo info;
  LmpIndex *index;
  GStrv pictures;
  gint first_repeated; /* atomic; 0 if none has been met */
} Clip;

struct LmpVideo {
  Clip *clip;
  LmpFrameReader *reader;
};

static void
clear_clip (gpointer data)
{
  Clip *clip = data;

  g_clear_pointer (&clip->index, lmp_index_unref);
  g_strfreev (clip->pictures);
  g_free ((char *) clip->info.damage);
  g_free ((char *) clip->info.stamp);
  g_free (clip->path);
}

static gboolean
check_file (const char *path, GError **error)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0 || g_access (path, R_OK) != 0)
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (errno), "%s: %s", path,
                 g_strerror (errno));
  else if (!S_ISREG (status.st_mode) && !S_ISDIR (status.st_mode))
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT, _ ("%s: a pipe or a device, not a video file"),
                 path);
  else if (S_ISREG (status.st_mode) && status.st_size == 0)
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT, _ ("%s: the file is empty"), path);
  else
    return TRUE;
  return FALSE;
}

static gboolean
list_frames (Clip *clip, GCancellable *cancellable, GError **error)
{
  if (g_file_test (clip->path, G_FILE_TEST_IS_DIR))
    clip->pictures = lmp_picture_list (clip->path, error);
  else if (lmp_picture_probe (clip->path))
    clip->pictures = g_strdupv ((char *[]){ clip->path, NULL });
  else
    clip->index = lmp_index_open (clip->path, cancellable, error);
  return clip->pictures != NULL || clip->index != NULL;
}

static void
measure_index (LmpVideo *self)
{
  const LmpIndex *index = self->clip->index;
  LmpVideoInfo *info = &self->clip->info;
  gint64 last = index->times->len - 1;
  double period = (double) index->facts.period / LMP_NANOSECONDS;

  info->frames = last + 1;
  info->start = (double) g_array_index (index->times, gint64, 0) / LMP_NANOSECONDS;
  info->one_size = index->facts.one_size;
  info->open_ended = index->facts.open_ended;

  double last_time = lmp_video_get_time (self, last),
         end = (double) index->facts.end / LMP_NANOSECONDS - info->start;
  info->duration = end > last_time ? end : last_time + period;
  if (ABS (info->duration - period * info->frames) < ROUNDED_SECONDS)
    info->duration = period * info->frames;
  info->rate = info->frames / info->duration;
}

static void
measure (LmpVideo *self)
{
  const Clip *clip = self->clip;
  LmpVideoInfo *info = &self->clip->info;
  gboolean cut_short = FALSE;

  if (clip->index != NULL) {
    measure_index (self);
    cut_short = clip->index->facts.cut_short;
  } else {
    info->frames = g_strv_length (clip->pictures);
    info->rate = PICTURE_RATE;
  }
  info->may_have_sound = clip->index != NULL;
  info->duration = info->frames / info->rate;
  if (cut_short)
    info->damage = g_strdup_printf (
        _ ("%s: the video is damaged: it stops after frame %lld (%.2f s)"), clip->path,
        (long long) info->frames - 1, lmp_video_get_time (self, info->frames - 1));
}

LmpVideo *
lmp_video_open (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (LmpVideo) self = g_new0 (LmpVideo, 1);
  Clip *clip = self->clip = g_atomic_rc_box_new0 (Clip);

  clip->path = g_strdup (path);
  clip->info.stamp = lmp_input_stamp (path);
  if (!check_file (path, error) || !list_frames (clip, cancellable, error))
    return NULL;
  measure (self);

  g_autoptr (LmpFrame) first = lmp_video_read (self, 0, cancellable, error);
  if (first == NULL)
    return NULL;
  clip->info.width = first->width;
  clip->info.height = first->height;
  clip->info.pixel_aspect = first->pixel_aspect;
  return g_steal_pointer (&self);
}

LmpVideo *
lmp_video_copy (LmpVideo *self)
{
  LmpVideo *copy = g_new0 (LmpVideo, 1);

  copy->clip = g_atomic_rc_box_acquire (self->clip);
  return copy;
}

void
lmp_video_free (LmpVideo *self)
{
  g_clear_pointer (&self->reader, lmp_frame_reader_free);
  g_atomic_rc_box_release_full (self->clip, clear_clip);
  g_free (self);
}

const char *
lmp_video_get_path (const LmpVideo *self)
{
  return self->clip->path;
}

const LmpVideoInfo *
lmp_video_get_info (const LmpVideo *self)
{
  return &self->clip->info;
}

double
lmp_video_get_time (const LmpVideo *self, gint64 number)
{
  const Clip *clip = self->clip;

  if (clip->index == NULL)
    return number / clip->info.rate;
  if (number >= clip->info.frames)
    return clip->info.duration;

  const gint64 *times = &g_array_index (clip->index->times, gint64, 0);
  return (double) (times[MAX (number, 0)] - times[0]) / LMP_NANOSECONDS;
}

const char *const *
lmp_video_get_pictures (const LmpVideo *self)
{
  return (const char *const *) self->clip->pictures;
}

gint64
lmp_video_find_key_frame (const LmpVideo *self, gint64 number)
{
  const LmpIndex *index = self->clip->index;

  return index != NULL ? lmp_index_get_first_frame (index, lmp_index_find_start (index, number))
                       : number;
}

gboolean
lmp_video_check_frame (const LmpVideo *self, gint64 number, GError **error)
{
  const LmpVideoInfo *info = &self->clip->info;

  if (number >= 0 && number < info->frames)
    return TRUE;
  if (number > 0 && info->damage != NULL)
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FORMAT, info->damage);
  else
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("%s: there is no frame %lld; the frames are 0 to %lld"), self->clip->path,
                 (long long) number, (long long) info->frames - 1);
  return FALSE;
}

char *
lmp_video_describe_damage (const LmpVideo *self)
{
  int first = g_atomic_int_get (&self->clip->first_repeated);

  if (self->clip->info.damage != NULL || first == 0)
    return g_strdup (self->clip->info.damage);
  return g_strdup_printf (_ ("%s: the video is damaged at frame %d; frames that cannot be decoded "
                             "repeat the one before"),
                          self->clip->path, first);
}

static LmpFrame *
decode (LmpVideo *self, gint64 number, GCancellable *cancellable, GError **error)
{
  Clip *clip = self->clip;
  gboolean repeated = FALSE;

  if (clip->pictures != NULL)
    return lmp_picture_load (clip->pictures[number], error);
  if (self->reader == NULL)
    self->reader = lmp_frame_reader_new (clip->path, clip->index);

  LmpFrame *frame = lmp_frame_reader_read (self->reader, number, &repeated, cancellable, error);
  if (repeated)
    g_atomic_int_compare_and_exchange (&clip->first_repeated, 0, number);
  return frame;
}

LmpFrame *
lmp_video_read (LmpVideo *self, gint64 number, GCancellable *cancellable, GError **error)
{
  if (!lmp_video_check_frame (self, number, error) ||
      g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  LmpFrame *frame = decode (self, number, cancellable, error);
  if (frame != NULL) {
    frame->number = number;
    frame->time = lmp_video_get_time (self, number);
  }
  return frame;
}
