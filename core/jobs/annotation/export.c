#include "core/jobs/annotation/export.h"

#include "core/jobs/annotation/footage.h"
#include "core/media/picture.h"

typedef struct {
  LmpVideo *video;
  LmpSizeFinder sizes;
  GCancellable *cancellable;
  LmpProgressFunc progress;
  gpointer progress_data;
} Job;

static GBytes *
get_picture (gint64 number, gpointer data, GError **error)
{
  Job *job = data;
  g_autoptr (LmpFrame) frame = lmp_video_read (job->video, number, job->cancellable, error);

  return frame != NULL ? lmp_picture_encode (frame, "frame.jpg", NULL, error) : NULL;
}

static gboolean
get_size (gint64 number, int *width, int *height, gpointer data, GError **error)
{
  return lmp_size_finder_measure (&((Job *) data)->sizes, number, width, height, error);
}

static void
tell_progress (gint64 done, gint64 total, gpointer data)
{
  Job *job = data;

  job->progress (done, total, job->progress_data);
}

LmpOutputKind
lmp_export_get_output_kind (const LmpExportOptions *options)
{
  return lmp_export_options_need_folder (options) ? LMP_WRITES_DATASET : LMP_WRITES_TEXT;
}

gboolean
lmp_export_run (const LmpAnnotation *annotation, const LmpExportOptions *options, GPtrArray *notes,
                LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (LmpAnnotation) own = lmp_annotation_copy (annotation);
  gboolean states_sizes = (options->format->traits & LMP_FORMAT_SAMPLED) != 0;
  gboolean needs_video = lmp_export_options_need_pictures (options) ||
                         (states_sizes && lmp_annotation_get_clip (own)->sizes_vary);
  g_autoptr (LmpVideo) video = NULL;

  if (needs_video || states_sizes)
    video = lmp_annotation_open_video (own, NULL, notes, cancellable, needs_video ? error : NULL);
  if (needs_video && video == NULL)
    return FALSE;

  gboolean asks_sizes = states_sizes && video != NULL && !lmp_video_get_info (video)->one_size;
  Job job = { video, { video, cancellable }, cancellable, progress, progress_data };
  LmpExportHooks hooks = { get_picture, asks_sizes ? get_size : NULL,
                           progress != NULL ? tell_progress : NULL, &job, notes };
  return lmp_export_write (own, options, &hooks, cancellable, error);
}
