#include "core/jobs/annotation/export.h"

#include "core/jobs/annotation/footage.h"
#include "core/media/picture.h"

typedef struct {
  LmpVideo *video;
  GCancellable *cancellable;
  LmpProgressFunc progress;
  gpointer progress_data;
} Job;

static GBytes *
get_picture (gint64 number, gpointer data, GError **error)
{
  Job *job = data;
  g_autoptr (LmpFrame) frame = lmp_video_read (job->video, number, job->cancellable, error);

  return frame != NULL ? lmp_picture_encode (frame, "frame.jpg", error) : NULL;
}

static gboolean
get_size (gint64 number, int *width, int *height, gpointer data, GError **error)
{
  Job *job = data;
  g_autoptr (LmpFrame) frame = lmp_video_read (job->video, number, job->cancellable, error);

  if (frame == NULL)
    return FALSE;
  *width = frame->width;
  *height = frame->height;
  return TRUE;
}

static void
tell_progress (gint64 done, gint64 total, gpointer data)
{
  Job *job = data;

  job->progress (done, total, job->progress_data);
}

gboolean
lmp_export_run (const LmpAnnotation *annotation, const LmpExportOptions *options,
                LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
                GError **error)
{
  const LmpClip *clip = lmp_annotation_get_clip (annotation);
  /* The pictures in a folder may differ in size, and datasets state the size of each. */
  gboolean sizes_vary = (options->format->traits & LMP_FORMAT_SAMPLED) != 0 && clip->path != NULL &&
                        g_file_test (clip->path, G_FILE_TEST_IS_DIR);
  g_autoptr (LmpVideo) video = NULL;

  if (sizes_vary || lmp_export_options_need_pictures (options)) {
    video = lmp_clip_open_video (clip, NULL, cancellable, error);
    if (video == NULL)
      return FALSE;
  }

  Job job = { video, cancellable, progress, progress_data };
  LmpExportHooks hooks = { get_picture, sizes_vary ? get_size : NULL,
                           progress != NULL ? tell_progress : NULL, &job };
  return lmp_export_write (annotation, options, &hooks, cancellable, error);
}
