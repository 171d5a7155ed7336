#include "core/jobs/live/runner.h"

#include <glib/gi18n.h>

#include "core/media/convert.h"
#include "core/media/live/demo/demo.h"

#define SMOOTHING 0.1           /* a frame's share in the rate */
#define DEMO_LEAD LMP_DEMO_RATE /* frames */

/* Requests */

static void
take_requests (LmpRunner *self)
{
  LmpRequest *request;

  while ((request = lmp_channel_take_request (self->channel)) != NULL) {
    g_autoptr (GError) error = NULL;

    if ((request->run == NULL || request->run (request, self, &error)) &&
        request->run_on_tracker != NULL) {
      /* A request with a task causes no update: callers ask again on each, and so would loop. */
      self->input.owes_update |= request->task == NULL;
      g_queue_push_tail (&self->waiting, request);
    } else {
      lmp_channel_conclude (self->channel, request, error);
    }
  }
}

static void
check_device (LmpRunner *self, const GError *error)
{
  if (!g_error_matches (error, LMP_ERROR, LMP_ERROR_DEVICE))
    return;
  lmp_targets_lose_tracker (&self->targets, error);
  self->input.owes_update = TRUE;
}

static void
run_waiting_requests (LmpRunner *self)
{
  for (GList *link = self->waiting.head, *next; link != NULL; link = next) {
    g_autoptr (GError) error = NULL;
    LmpRequest *request = link->data;

    next = link->next;
    if (request->needs_frame && self->input.frame == NULL)
      continue;
    g_queue_delete_link (&self->waiting, link);
    self->input.owes_update |= request->task == NULL;
    if (self->engine.state == LMP_ENGINE_READY) {
      request->run_on_tracker (request, self, &error);
      check_device (self, error);
    } else if (request->is_work || request->task != NULL) {
      error = g_error_copy (self->engine.error);
    }
    lmp_channel_conclude (self->channel, request, error);
  }
}

/* Frames */

static gboolean
may_play (const LmpRunner *self)
{
  gboolean is_scripted = self->flags & LMP_SESSION_SCRIPTED;

  /* Where every frame counts, the next waits until the last has been delivered. */
  if ((is_scripted || self->input.video != NULL) && lmp_channel_holds_update (self->channel))
    return FALSE;
  return !is_scripted || self->input.video != NULL || self->engine.state == LMP_ENGINE_READY;
}

static gboolean
demo_face_stays_in_sight (gint64 number)
{
  for (int ahead = 0; ahead <= DEMO_LEAD; ahead++)
    if (lmp_demo_get_visible (number + ahead) < 1)
      return FALSE;
  return TRUE;
}

/* The demo's box is drawn for the user, as soon as there is time to learn the face. */
static gboolean
draw_demo_box (LmpRunner *self, GError **error)
{
  LmpFrame *frame = self->input.frame;

  if (!self->owes_demo_box || !demo_face_stays_in_sight (frame->number))
    return TRUE;
  LmpResult start = { lmp_targets_take_id (&self->targets),
                      .box = lmp_demo_get_box (frame->number) };

  self->owes_demo_box = FALSE;
  self->input.owes_update = TRUE;
  return lmp_targets_place (&self->targets, frame, &start, error);
}

static void
track (LmpRunner *self)
{
  g_autoptr (GError) error = NULL;

  if (self->input.has_new_frame) {
    g_clear_pointer (&self->picture, g_bytes_unref);
    lmp_targets_advance (&self->targets, self->input.frame, self->input.jumped);
  }
  if (self->engine.state != LMP_ENGINE_COMPILING)
    run_waiting_requests (self);
  if (self->engine.state != LMP_ENGINE_READY || self->input.frame == NULL ||
      (draw_demo_box (self, &error) && lmp_targets_follow (&self->targets, &error)))
    return;
  check_device (self, error);
  /* A detector that does not suit the source, as with a region outside it, would fail again. */
  if (self->engine.multi != NULL && lmp_multi_is_finding (self->engine.multi)) {
    lmp_targets_find (&self->targets, NULL, NULL);
    lmp_channel_send_failure (self->channel, g_steal_pointer (&error));
  }
}

/* Reports */

static void
measure_rate (LmpRunner *self)
{
  gint64 now = g_get_monotonic_time ();
  double interval = (double) (now - self->published) / G_USEC_PER_SEC;

  if (self->published != 0)
    self->interval += (self->interval > 0 ? SMOOTHING : 1) * (interval - self->interval);
  self->published = self->input.playing ? now : 0;
  self->delay = (double) (now - self->input.began) / G_USEC_PER_SEC;
}

static GBytes *
make_picture (const LmpFrame *frame)
{
  LmpFrame *copy = lmp_frame_copy_bgrx (frame);

  return g_bytes_new_with_free_func (copy->planes[0], lmp_frame_get_plane_size (copy, 0),
                                     (GDestroyNotify) lmp_frame_unref, copy);
}

static void
report_update (LmpRunner *self)
{
  LmpPlayback *input = &self->input;
  LmpUpdate *update = lmp_update_new (input->frame);
  GError *error = NULL;

  lmp_targets_describe (&self->targets, update);
  if (input->has_new_frame && self->engine.state != LMP_ENGINE_COMPILING)
    lmp_outputs_add_results (&self->outputs, update);
  if (!lmp_virtual_camera_show (&self->camera, &self->targets, update, input->jumped, &error))
    lmp_channel_send_failure (self->channel, error);
  if (self->flags & LMP_SESSION_PICTURES) {
    if (self->picture == NULL)
      self->picture = make_picture (input->frame);
    update->picture = g_bytes_ref (self->picture);
  }
  if (input->interrupted)
    self->interval = self->published = 0;
  if (input->has_new_frame)
    measure_rate (self);

  update->jumped = input->jumped || (self->width > 0 && (input->frame->width != self->width ||
                                                         input->frame->height != self->height));
  update->rate = self->interval > 0 ? 1 / self->interval : 0;
  update->delay = self->delay;
  update->dropped = input->dropped;
  self->width = input->frame->width;
  self->height = input->frame->height;
  input->has_new_frame = input->jumped = input->interrupted = input->owes_update = FALSE;
  lmp_channel_send_report (self->channel, &(LmpReport){ LMP_REPORT_UPDATE, update, self->seeks });
}

static void
report_status (LmpRunner *self)
{
  LmpSessionStatus status = { .engine = self->engine.state,
                              .engine_error = self->engine.error,
                              .device = self->engine.device };

  status.uses_network =
      self->engine.tracker != NULL && lmp_tracker_uses_network (self->engine.tracker);
  status.finding = self->engine.multi != NULL && lmp_multi_is_finding (self->engine.multi);
  status.is_full = status.finding && lmp_multi_is_full (self->engine.multi);
  lmp_playback_describe (&self->input, &status);
  if (status.input == LMP_INPUT_ENDED || status.input == LMP_INPUT_FAILED)
    lmp_outputs_record (&self->outputs, NULL, 0, NULL);
  status.recording = self->outputs.recorder != NULL;
  status.logging = self->outputs.log != NULL;
  status.publishing = self->camera.publisher != NULL;
  status.blindness = self->camera.blindness;
  if (!self->input.has_new_status && status.engine == self->reported.engine &&
      status.finding == self->reported.finding && status.is_full == self->reported.is_full &&
      status.publishing == self->reported.publishing &&
      status.blindness == self->reported.blindness &&
      status.recording == self->reported.recording && status.logging == self->reported.logging)
    return;

  self->reported = status;
  self->input.has_new_status = FALSE;
  lmp_channel_send_report (self->channel,
                           &(LmpReport){ LMP_REPORT_STATUS, .serial = self->plays,
                                         .status = lmp_session_status_copy (&status) });
}

static void
report (LmpRunner *self)
{
  /* A script must hear of a failed device before it sees results that are empty for that. */
  if (self->engine.state != self->reported.engine)
    report_status (self);
  if ((self->input.has_new_frame || self->input.owes_update) && self->input.frame != NULL)
    report_update (self);
  lmp_targets_announce (&self->targets, self->channel);
  report_status (self);
}

/* The thread */

/* The camera is let go of before the engine, since the compiler may take a while yet. */
static void
wind_up (LmpRunner *self)
{
  g_autoptr (GError) closed =
      g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("The source was closed"));
  LmpReport last = { LMP_REPORT_CLOSED };
  LmpRequest *request;

  lmp_outputs_record (&self->outputs, NULL, 0, NULL);
  lmp_outputs_log (&self->outputs, NULL, NULL);
  lmp_virtual_camera_stop (&self->camera);
  lmp_playback_clear (&self->input);
  while ((request = g_queue_pop_head (&self->waiting)) != NULL)
    lmp_channel_conclude (self->channel, request, request->task != NULL ? closed : NULL);
  lmp_targets_clear (&self->targets);
  if (self->engine.queue != NULL)
    last.timings = lmp_queue_take_timings (self->engine.queue);
  lmp_engine_clear (&self->engine);
  g_clear_pointer (&self->picture, g_bytes_unref);
  lmp_channel_send_report (self->channel, &last);
}

static gpointer
run (gpointer data)
{
  g_autofree LmpRunner *self = data;

  for (gint64 next = 0; !self->closing;) {
    lmp_channel_wait (self->channel, next);
    lmp_engine_poll (&self->engine);
    take_requests (self);
    if (!self->closing)
      next = lmp_playback_advance (&self->input, may_play (self));
    track (self);
    report (self);
  }
  wind_up (self);
  return NULL;
}

GThread *
lmp_runner_start (LmpChannel *channel, LmpVideo *video, LmpSource *source,
                  const LmpSessionOptions *options)
{
  LmpRunner *self = g_new0 (LmpRunner, 1);

  self->channel = channel;
  self->flags = options->flags;
  lmp_playback_init (&self->input, channel, video, source, options);
  self->owes_demo_box = source != NULL && source->kind == LMP_SOURCE_DEMO && self->input.playing;
  lmp_engine_start (&self->engine, options, lmp_channel_nudge, channel);
  self->outputs = (LmpOutputs){ channel, self->input.feed };
  lmp_targets_init (&self->targets, &self->engine, self->input.video, &self->outputs);
  return g_thread_new ("limpet-session", run, self);
}
