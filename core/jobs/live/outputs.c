#include "core/jobs/live/outputs.h"

#include <glib/gi18n.h>

#include "core/media/picture.h"

static void
stop_recording (LmpOutputs *self)
{
  GError *error = NULL;

  if (self->recorder == NULL)
    return;
  lmp_feed_set_tap (self->feed, NULL, NULL);

  g_autofree char *project = lmp_recorder_finish (g_steal_pointer (&self->recorder), &error);
  if (project != NULL)
    lmp_channel_send_saved (self->channel, project);
  if (error != NULL)
    lmp_channel_send_failure (self->channel, error);
}

gboolean
lmp_outputs_record (LmpOutputs *self, const char *path, double rate, GError **error)
{
  stop_recording (self);
  if (path == NULL)
    return TRUE;
  if (self->feed == NULL) {
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_INVALID,
                         _ ("Only a live source can be recorded"));
    return FALSE;
  }

  self->recorder = lmp_recorder_new (path, rate, error);
  if (self->recorder != NULL)
    lmp_feed_set_tap (self->feed, lmp_recorder_add_frame, self->recorder);
  return self->recorder != NULL;
}

gboolean
lmp_outputs_log (LmpOutputs *self, const char *path, GError **error)
{
  if (self->log != NULL)
    lmp_channel_send_saved (self->channel, lmp_log_get_path (self->log));
  g_clear_pointer (&self->log, lmp_log_free);
  if (path != NULL)
    self->log = lmp_log_open (path, lmp_log_guess_format (path), LMP_EXTRA_NONE, error);
  return path == NULL || self->log != NULL;
}

gboolean
lmp_outputs_snapshot (LmpOutputs *self, LmpFrame *frame, const char *path, GError **error)
{
  if (!lmp_picture_save (frame, path, NULL, error))
    return FALSE;
  lmp_channel_send_saved (self->channel, path);
  return TRUE;
}

void
lmp_outputs_add_results (LmpOutputs *self, const LmpUpdate *update)
{
  GError *error = NULL;

  if (self->recorder != NULL && !lmp_recorder_add_results (self->recorder, update))
    stop_recording (self);
  if (self->log != NULL && !lmp_log_write (self->log, update, &error)) {
    lmp_channel_send_failure (self->channel, error);
    g_clear_pointer (&self->log, lmp_log_free);
  }
}

void
lmp_outputs_add_box (LmpOutputs *self, const LmpFrame *frame, guint id, const LmpBox *box)
{
  if (self->recorder != NULL)
    lmp_recorder_add_box (self->recorder, frame, id, box);
}
