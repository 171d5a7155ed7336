#include "core/jobs/annotation/footage.h"

#include <glib/gi18n.h>

#include "core/annotation/project/video-path.h"
#include "core/base/error.h"
#include "core/jobs/annotation/thumbnail.h"

#define THUMBNAILS 12
/* The pixels that may be decoded on the way to frames that are no key frames: about a second's
 * work. */
#define MOST_DETOUR 5e8
/* A small thing that is elsewhere on every frame shows only in the mean distance of several. */
#define MOST_MEAN_DISTANCE 0.75
#define LEAST_FOR_MEAN 6
#define RECORDING_SLACK 2 /* seconds by which a killed recording and its project may differ */

LmpClip *
lmp_clip_new_for_video (const LmpVideo *video)
{
  const LmpVideoInfo *info = lmp_video_get_info (video);
  LmpClip *self = lmp_clip_new (lmp_video_get_path (video), info->frames, info->width, info->height,
                                info->rate);

  self->pixel_aspect = info->pixel_aspect;
  self->times = g_new (double, info->frames);
  for (gint64 i = 0; i < info->frames; i++)
    self->times[i] = lmp_video_get_time (video, i);
  self->stamp = *info->stamp != '\0' ? g_strdup (info->stamp) : NULL;
  return self;
}

/* The size changes only at a key frame. */
gboolean
lmp_size_finder_measure (LmpSizeFinder *self, gint64 number, int *width, int *height,
                         GError **error)
{
  gint64 key_frame = lmp_video_find_key_frame (self->video, number);

  if (self->width == 0 || key_frame != self->key_frame) {
    g_autoptr (LmpFrame) frame = lmp_video_read (self->video, key_frame, self->cancellable, error);

    if (frame == NULL)
      return FALSE;
    self->key_frame = key_frame;
    self->width = frame->width;
    self->height = frame->height;
  }
  *width = self->width;
  *height = self->height;
  return TRUE;
}

/* One frame from each of equal stretches: a key frame where the stretch has one, since that is read
 * at once. A frame that cannot be read is passed over. */
static gboolean
take_thumbnails (LmpClip *self, LmpVideo *video, GCancellable *cancellable, GError **error)
{
  gint64 allowance = MOST_DETOUR / ((double) self->width * self->height), last_read = 0;

  for (gint64 i = 0, start = 0; i < THUMBNAILS; i++) {
    gint64 end = i * (self->frames - 1) / (THUMBNAILS - 1),
           key = lmp_video_find_key_frame (video, end);
    gint64 number = key >= start ? key : end, detour = number - MAX (key, last_read);

    if (end < start || detour > allowance)
      continue;
    allowance -= detour;
    last_read = number;
    g_autoptr (LmpFrame) frame = lmp_video_read (video, number, cancellable, NULL);
    if (frame != NULL) {
      LmpThumbnail thumbnail = lmp_thumbnail_take (frame, frame->number);

      g_array_append_val (self->thumbnails, thumbnail);
      self->sizes_vary |= frame->width != self->width || frame->height != self->height;
    }
    start = end + 1;
  }
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

LmpClip *
lmp_clip_describe_video (LmpVideo *video, GCancellable *cancellable, GError **error)
{
  g_autoptr (LmpClip) self = lmp_clip_new_for_video (video);

  return take_thumbnails (self, video, cancellable, error) ? g_steal_pointer (&self) : NULL;
}

/* A project of format 1 knows no pictures, and does not say whether it was being recorded. Its
 * video may have another length if it is the very same file, whose damaged end was read in another
 * way, or a recording that went on after the last save. */
static gboolean
has_loose_end (const LmpClip *self, const LmpVideo *video)
{
  const char *path = lmp_video_get_path (video);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *own_name = g_path_get_basename (self->path != NULL ? self->path : "");
  gint64 bytes = lmp_video_path_get_size (path);

  const LmpVideoInfo *info = lmp_video_get_info (video);

  if (self->unfinished)
    return info->open_ended || ABS (info->frames - self->frames) <= RECORDING_SLACK * self->rate;
  if (self->thumbnails->len > 0 || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return FALSE;
  return bytes == self->bytes ||
         (bytes > self->bytes && info->open_ended && g_str_equal (name, own_name));
}

static gboolean
check_shape (const LmpClip *self, const LmpVideo *video, GError **error)
{
  const LmpVideoInfo *info = lmp_video_get_info (video);
  const char *path = lmp_video_get_path (video);

  if (info->width != self->width || info->height != self->height)
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("%s: This is not the project’s video: its size is %d×%d, not %d×%d"), path,
                 info->width, info->height, self->width, self->height);
  else if (info->frames != self->frames && !has_loose_end (self, video))
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 info->frames < self->frames ? _ ("%s: This is not the project’s video: it is "
                                                  "shorter, with %lld frames instead of %lld")
                                             : _ ("%s: This is not the project’s video: it is "
                                                  "longer, with %lld frames instead of %lld"),
                 path, (long long) info->frames, (long long) self->frames);
  else
    return TRUE;
  return FALSE;
}

static gboolean
check_pictures (const GArray *thumbnails, LmpVideo *video, GCancellable *cancellable,
                GError **error)
{
  double sum = 0, worst = 0;
  gint64 worst_frame = 0;
  guint count = 0;

  for (; count < thumbnails->len && worst <= 1; count++) {
    const LmpThumbnail *known = &g_array_index (thumbnails, LmpThumbnail, count);
    g_autoptr (LmpFrame) frame = lmp_video_read (video, known->frame, cancellable, error);
    if (frame == NULL)
      return FALSE;

    LmpThumbnail seen = lmp_thumbnail_take (frame, known->frame);
    double distance = lmp_thumbnail_compare (known, &seen, (gint64) frame->width * frame->height);
    g_debug ("frame %" G_GINT64_FORMAT " is %.2f from its thumbnail", known->frame, distance);
    sum += distance;
    worst_frame = distance > worst ? known->frame : worst_frame;
    worst = MAX (worst, distance);
  }
  if (worst <= 1 && (count < LEAST_FOR_MEAN || sum <= MOST_MEAN_DISTANCE * count))
    return TRUE;
  g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
               _ ("%s: This is not the project’s video: it has a different picture on frame %lld"),
               lmp_video_get_path (video), (long long) worst_frame);
  return FALSE;
}

/* A project of format 1 knows no pictures, but its own video does, if that is still in its place.
 * NULL if it is not, or if it is @video itself. */
static LmpClip *
describe_own_video (const LmpClip *self, const LmpVideo *video, GCancellable *cancellable)
{
  if (self->thumbnails->len > 0 || self->path == NULL ||
      g_str_equal (self->path, lmp_video_get_path (video)) ||
      self->bytes != lmp_video_path_get_size (self->path))
    return NULL;
  g_autoptr (LmpVideo) own = lmp_video_open (self->path, cancellable, NULL);

  return own != NULL ? lmp_clip_describe_video (own, cancellable, NULL) : NULL;
}

LmpClip *
lmp_clip_match_video (const LmpClip *self, LmpVideo *video, GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (LmpClip) matched = lmp_clip_new_for_video (video);
  gboolean unchanged = self->stamp != NULL && g_strcmp0 (self->stamp, matched->stamp) == 0;

  if (!check_shape (self, video, error))
    return NULL;
  g_autoptr (LmpClip) own = describe_own_video (self, video, cancellable);
  const GArray *known = own != NULL ? own->thumbnails : self->thumbnails;

  for (guint i = 0;
       i < known->len && g_array_index (known, LmpThumbnail, i).frame < matched->frames; i++)
    g_array_append_val (matched->thumbnails, g_array_index (known, LmpThumbnail, i));
  if (!unchanged && !check_pictures (matched->thumbnails, video, cancellable, error))
    return NULL;
  matched->sizes_vary = self->sizes_vary;
  if (self->stem != NULL || self->thumbnails->len > 0)
    matched->stem = lmp_clip_get_stem (self);
  if (matched->thumbnails->len == 0 && !take_thumbnails (matched, video, cancellable, error))
    return NULL;
  return g_steal_pointer (&matched);
}

char *
lmp_clip_describe_doubt (const LmpClip *self, const char *path)
{
  if (self->thumbnails->len > 0 || self->bytes < 0 ||
      self->bytes == lmp_video_path_get_size (path) || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return NULL;
  return g_strdup_printf (
      _ ("%s: The file has changed since the project was saved, and the project is "
         "too old to know its pictures; check that the boxes fit"),
      path);
}

LmpVideo *
lmp_annotation_open_video (LmpAnnotation *self, const char *path, GPtrArray *notes,
                           GCancellable *cancellable, GError **error)
{
  const LmpClip *clip = lmp_annotation_get_clip (self);

  if (path == NULL && (clip->path == NULL || !g_file_test (clip->path, G_FILE_TEST_EXISTS))) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("%s: The project’s video is no longer there; say where it is with --video"),
                 clip->path != NULL ? clip->path : "?");
    return NULL;
  }
  g_autoptr (LmpVideo) video =
      lmp_video_open (path != NULL ? path : clip->path, cancellable, error);
  g_autoptr (LmpClip) matched =
      video != NULL ? lmp_clip_match_video (clip, video, cancellable, error) : NULL;
  if (matched == NULL)
    return NULL;

  char *doubt = notes != NULL ? lmp_clip_describe_doubt (clip, lmp_video_get_path (video)) : NULL;
  if (doubt != NULL)
    g_ptr_array_add (notes, doubt);
  lmp_annotation_set_clip (self, matched);
  return g_steal_pointer (&video);
}
