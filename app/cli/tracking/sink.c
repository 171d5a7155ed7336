#include "app/cli/tracking/sink.h"

#include <unistd.h>

#include "app/cli/cli.h"
#include "app/cli/progress.h"
#include "app/cli/tracking/outputs.h"
#include "core/annotation/project/project.h"
#include "core/base/output.h"
#include "core/jobs/annotation/export.h"
#include "core/jobs/annotation/footage.h"

struct LmpSink {
  LmpDestination to;
  guint boxes; /* the targets with ids up to this are placed by hand on the first frame */
  gint64 frames;

  LmpOutput *output;
  GString *text;
  LmpAnnotation *annotation;
};

LmpSink *
lmp_sink_new (const LmpTrackRequest *request, const char *video, GError **error)
{
  g_autoptr (LmpSink) self = g_new0 (LmpSink, 1);

  self->boxes = request->boxes->len;
  self->text = g_string_new (NULL);
  if (!lmp_destination_choose (&self->to, request, error))
    return NULL;
  if (self->to.kind == LMP_TO_EXPORT && !lmp_export_options_check (&self->to.export, error)) {
    lmp_cli_blame_usage (error);
    return NULL;
  }
  return lmp_track_check_outputs (request, &self->to, video, NULL, NULL, error)
             ? g_steal_pointer (&self)
             : NULL;
}

void
lmp_sink_free (LmpSink *self)
{
  g_clear_pointer (&self->output, lmp_output_free);
  g_clear_pointer (&self->annotation, lmp_annotation_free);
  g_string_free (self->text, TRUE);
  g_free (self);
}

gboolean
lmp_sink_open (LmpSink *self, LmpVideo *video, GCancellable *cancellable, GError **error)
{
  const char *path = self->to.path;

  if (self->to.kind == LMP_TO_ROWS) {
    lmp_rows_append_header (self->text, self->to.rows, self->to.extras);
    self->output = lmp_output_open (path, LMP_OUTPUT_ATOMIC, error);
    return self->output != NULL;
  }

  g_autoptr (LmpClip) clip = lmp_clip_describe_video (video, cancellable, error);
  if (clip == NULL)
    return FALSE;
  self->annotation = lmp_annotation_new (clip);
  if (self->to.kind == LMP_TO_PROJECT)
    return TRUE;

  /* The tracks will be in the class that any new one gets. */
  g_autoptr (LmpAnnotation) trial = lmp_annotation_new (clip);
  lmp_annotation_add_track (trial, 1);
  return lmp_export_check_folder (trial, &self->to.export, cancellable, error);
}

gboolean
lmp_sink_add (const LmpFrame *frame, const GArray *results, gpointer sink, GError **error)
{
  LmpSink *self = sink;
  const LmpResult *each = (const LmpResult *) results->data;
  gboolean first = self->frames++ == 0;

  if (first)
    lmp_cli_end_progress ();
  if (self->to.kind == LMP_TO_ROWS) {
    lmp_rows_append_frame (self->text, self->to.rows, self->to.extras, frame->number, frame->time,
                           each, results->len);
    return lmp_output_drain (self->output, self->text, error);
  }
  for (guint i = 0; i < results->len; i++) {
    if (first && each[i].id <= self->boxes)
      lmp_annotation_place (self->annotation, each[i].id, frame->number, &each[i].box);
    else
      lmp_annotation_record (self->annotation, frame->number, &each[i]);
  }
  return TRUE;
}

gboolean
lmp_sink_allows_hindsight (const LmpSink *self)
{
  return self->to.kind != LMP_TO_ROWS;
}

void
lmp_sink_add_late (gint64 frame, const LmpResult *result, gpointer sink)
{
  lmp_annotation_record (((LmpSink *) sink)->annotation, frame, result);
}

gboolean
lmp_sink_prints_rows (const LmpSink *self)
{
  return self->output != NULL && isatty (lmp_output_get_fd (self->output));
}

gint64
lmp_sink_count_frames (const LmpSink *self)
{
  return self->frames;
}

gboolean
lmp_sink_finish (LmpSink *self, GCancellable *cancellable, GError **error)
{
  if (self->to.kind == LMP_TO_ROWS)
    return lmp_output_commit (self->output, error);
  if (self->to.kind == LMP_TO_PROJECT)
    return lmp_project_write (self->annotation, self->to.path, cancellable, error);
  return lmp_export_run (self->annotation, &self->to.export, NULL,
                         self->to.path != NULL ? lmp_cli_show_progress : NULL, NULL, cancellable,
                         error);
}
