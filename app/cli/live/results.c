#include "app/cli/live/results.h"

#include <glib/gi18n.h>

#include "app/cli/cli.h"
#include "app/cli/tracking/outputs.h"
#include "core/annotation/project/project.h"
#include "core/jobs/annotation/export.h"
#include "core/jobs/live/log.h"
#include "core/media/write/encoder.h"

#define USUAL_RATE 30

struct LmpLiveResults {
  LmpDestination to;
  char *recording;
  LmpLog *log;               /* for rows */
  LmpAnnotation *annotation; /* for an export */
};

void
lmp_live_results_free (LmpLiveResults *self)
{
  g_clear_pointer (&self->log, lmp_log_free);
  g_clear_pointer (&self->annotation, lmp_annotation_free);
  g_free (self->recording);
  g_free (self);
}

static gboolean
plan_project (LmpLiveResults *self, GError **error)
{
  if (self->recording == NULL) {
    int stem = strlen (self->to.path) - strlen (LMP_PROJECT_SUFFIX);
    self->recording = g_strdup_printf ("%.*s.mkv", stem, self->to.path);
  }
  g_autofree char *project = lmp_project_locate (self->recording);
  return lmp_paths_meet (project, self->to.path) ||
         lmp_cli_usage_error (error, _ ("The project of this recording is %s"), project);
}

static gboolean
plan_document (const LmpExportOptions *export, GError **error)
{
  if (lmp_export_options_need_pictures (export))
    return lmp_cli_usage_error (
        error, _ ("The format %s needs pictures: use --record, and export its project"),
        export->format->name);
  return lmp_export_options_check (export, error) || lmp_cli_blame_usage (error);
}

static gboolean
plan (LmpLiveResults *self, const LmpTrackRequest *request, GError **error)
{
  if (!lmp_destination_choose (&self->to, request, error))
    return FALSE;
  if (self->recording != NULL && !lmp_encoder_check_path (self->recording, error))
    return lmp_cli_blame_usage (error);
  if (self->to.kind == LMP_TO_PROJECT)
    return plan_project (self, error);
  return self->to.kind == LMP_TO_ROWS || plan_document (&self->to.export, error);
}

LmpLiveResults *
lmp_live_results_new (const LmpTrackRequest *request, const LmpSource *source, GError **error)
{
  g_autoptr (LmpLiveResults) self = g_new0 (LmpLiveResults, 1);

  self->recording = g_strdup (request->record);
  if (!plan (self, request, error) ||
      !lmp_track_check_outputs (request, &self->to, NULL, source, self->recording, error))
    return NULL;
  return g_steal_pointer (&self);
}

const char *
lmp_live_results_get_recording (const LmpLiveResults *self)
{
  return self->recording;
}

static void
annotate (LmpLiveResults *self, const LmpUpdate *update)
{
  const LmpFrame *frame = update->frame;
  g_autoptr (LmpClip) clip =
      lmp_clip_new (NULL, frame->number + 1, frame->width, frame->height,
                    frame->time > 0 ? frame->number / frame->time : USUAL_RATE);

  if (self->annotation == NULL)
    self->annotation = lmp_annotation_new (clip);
  lmp_annotation_set_clip (self->annotation, clip);
  for (guint i = 0; i < update->results->len; i++)
    lmp_annotation_record (self->annotation, frame->number,
                           &g_array_index (update->results, LmpResult, i));
}

gboolean
lmp_live_results_add (LmpLiveResults *self, const LmpUpdate *update, GError **error)
{
  if (self->to.kind == LMP_TO_EXPORT)
    annotate (self, update);
  if (self->to.kind != LMP_TO_ROWS)
    return TRUE;

  /* Opened only now, so that a source that fails to open leaves an earlier file alone. */
  if (self->log == NULL)
    self->log = lmp_log_open (self->to.path, self->to.rows, self->to.extras, error);
  return self->log != NULL && lmp_log_write (self->log, update, error);
}

gboolean
lmp_live_results_finish (LmpLiveResults *self, GError **error)
{
  return self->annotation == NULL ||
         lmp_export_run (self->annotation, &self->to.export, NULL, NULL, NULL, NULL, error);
}
