#include "core/jobs/live/runner.h"

#include "core/jobs/live/outputs.h"
#include "core/jobs/live/targets.h"
#include "core/media/convert.h"
#include "core/media/live/demo/demo.h"
#include "core/media/live/pacer.h"

#define SMOOTHING 0.1 /* a frame's share in the rate */
#define IDLE_WAIT G_TIME_SPAN_HOUR
#define NO_FRAME (-1)
#define DEMO_LEAD LMP_DEMO_RATE /* frames */

typedef struct {
  LmpChannel *channel;
  LmpSessionFlags flags;
  LmpSessionStatus status;
  gboolean status_changed, closing;

  LmpEngine engine;
  LmpTargets *targets;
  LmpOutputs outputs;

  LmpVideo *video; /* for a file */
  LmpPacer pacer;
  gint64 sought;       /* a frame to show at once, or NO_FRAME */
  gboolean sought_far; /* by more than one frame at a time */
  guint seeks;

  LmpFeed *feed; /* for a live source */
  gboolean owes_demo_box;

  LmpFrame *frame; /* the current one, and what goes with it */
  GBytes *picture;
  gboolean is_new, jumped, must_publish;
  gint64 began, published; /* monotonic times; the second is 0 after a break */
  double interval, delay;  /* seconds */
  gint64 dropped;
} Runner;

static void
restart_rate (Runner *self)
{
  self->published = 0;
  self->interval = 0;
  self->pacer = (LmpPacer){ 0 };
}

static void
set_playing (Runner *self, gboolean playing)
{
  if (self->status.playing == playing)
    return;
  self->status.playing = playing;
  self->status_changed = TRUE;
  restart_rate (self);
  self->must_publish = self->must_publish || !playing;
}

/* Orders */

static gint64
get_position (const Runner *self)
{
  return self->sought != NO_FRAME || self->frame == NULL ? self->sought : self->frame->number;
}

static gboolean
is_at_end (const Runner *self)
{
  return get_position (self) == lmp_video_get_info (self->video)->frames - 1;
}

/* Of many seeks in a row only the last is read. If all were steps, the targets still follow. */
static void
seek (Runner *self, gint64 number)
{
  self->sought_far = self->sought_far || ABS (number - get_position (self)) > 1;
  self->sought = number;
  restart_rate (self);
}

static void
restart_engine (Runner *self, const LmpOrder *order)
{
  LmpSessionOptions options = { self->flags, order->path, &order->settings };

  if (self->engine.state != LMP_ENGINE_FAILED)
    return;
  lmp_engine_clear (&self->engine);
  g_clear_error (&self->status.engine_error);
  lmp_engine_start (&self->engine, &options, lmp_channel_nudge, self->channel);
}

static gboolean
carry_out (Runner *self, const LmpOrder *order, GError **error)
{
  switch (order->kind) {
  case LMP_ORDER_RECORD:
    return lmp_outputs_record (&self->outputs, order->path, self->status.mode.rate, error);
  case LMP_ORDER_LOG:
    return lmp_outputs_log (&self->outputs, order->path, error);
  case LMP_ORDER_SNAPSHOT:
    return lmp_outputs_snapshot (&self->outputs, order->frame, order->path, error);
  case LMP_ORDER_CLOSE:
    self->closing = TRUE;
    break;
  case LMP_ORDER_PLAY:
    if (self->video != NULL && is_at_end (self))
      seek (self, 0);
    set_playing (self, self->status.input != LMP_INPUT_ENDED);
    break;
  case LMP_ORDER_PAUSE:
    set_playing (self, FALSE);
    break;
  case LMP_ORDER_SEEK:
    self->seeks++;
    seek (self, order->number);
    break;
  case LMP_ORDER_RESTART:
    restart_engine (self, order);
    break;
  case LMP_ORDER_SET_MODE:
    if (self->feed != NULL)
      lmp_feed_set_mode (self->feed, &order->mode);
    break;
  case LMP_ORDER_SET_CONTROL:
    if (self->feed != NULL)
      lmp_feed_set_control (self->feed, order->control, order->on, order->number);
    break;
  default:
    g_assert_not_reached ();
  }
  return TRUE;
}

static void
take_orders (Runner *self)
{
  LmpOrder *order;

  while ((order = lmp_channel_take_order (self->channel)) != NULL) {
    GError *error = NULL;

    if (order->kind >= LMP_ORDER_PLACE) {
      lmp_targets_submit (self->targets, order);
      continue;
    }
    if (!carry_out (self, order, &error))
      lmp_channel_send_failure (self->channel, error);
    lmp_order_free (order);
  }
}

/* Frames */

/* Takes @frame. */
static void
advance (Runner *self, LmpFrame *frame, gint64 began, gboolean jump)
{
  self->jumped = jump || (self->frame != NULL && (frame->width != self->frame->width ||
                                                  frame->height != self->frame->height));
  if (self->feed != NULL && self->frame != NULL && self->published != 0)
    self->dropped += frame->number - self->frame->number - 1;

  g_clear_pointer (&self->frame, lmp_frame_unref);
  g_clear_pointer (&self->picture, g_bytes_unref);
  self->frame = frame;
  self->began = began;
  self->is_new = self->must_publish = TRUE;
  lmp_targets_advance (self->targets, frame, jump);
}

static void
read_frame (Runner *self, gint64 number, gboolean jump)
{
  GError *error = NULL;
  gint64 began = g_get_monotonic_time ();

  if (self->frame != NULL && number == self->frame->number) {
    self->must_publish = TRUE;
    return;
  }

  LmpFrame *frame = lmp_video_read (self->video, number, NULL, &error);
  if (frame != NULL) {
    advance (self, frame, began, jump);
  } else {
    lmp_channel_send_failure (self->channel, error);
    set_playing (self, FALSE);
    self->must_publish = TRUE;
  }
}

/* Returns the monotonic time at which to look again. */
static gint64
play_video (Runner *self, gint64 now)
{
  if (self->sought != NO_FRAME) {
    read_frame (self, self->sought, self->sought_far);
    self->sought = NO_FRAME;
    self->sought_far = FALSE;
    return now;
  }
  /* Every frame is shown, so the next waits until the last has been delivered. */
  if (!self->status.playing || lmp_channel_holds_update (self->channel))
    return now + IDLE_WAIT;
  if (is_at_end (self)) {
    set_playing (self, FALSE);
    return now;
  }

  gint64 next = get_position (self) + 1;
  gint64 due = lmp_pacer_get_due (&self->pacer, lmp_video_get_time (self->video, next));
  if (due <= g_get_monotonic_time ())
    read_frame (self, next, FALSE);
  return due;
}

static void
note_input (Runner *self, LmpFeedStatus *input)
{
  g_clear_error (&self->status.input_error);
  self->status.input = input->state;
  self->status.input_error = g_steal_pointer (&input->error);
  g_set_object (&self->status.camera, input->camera);
  self->status.mode = input->mode;
  memcpy (self->status.controls, input->controls, sizeof input->controls);
  self->status_changed = TRUE;

  if (input->refusal != NULL)
    lmp_channel_send_failure (self->channel, g_steal_pointer (&input->refusal));
  if (input->state == LMP_INPUT_LOST)
    restart_rate (self);
  if (input->state == LMP_INPUT_ENDED || input->state == LMP_INPUT_FAILED) {
    set_playing (self, FALSE);
    lmp_outputs_record (&self->outputs, NULL, 0, NULL);
  }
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
static void
draw_demo_box (Runner *self)
{
  if (!self->owes_demo_box || self->engine.state != LMP_ENGINE_READY || self->frame == NULL ||
      !demo_face_stays_in_sight (self->frame->number))
    return;

  LmpOrder order = { LMP_ORDER_PLACE, .starts_target = TRUE,
                     .box = lmp_demo_get_box (self->frame->number) };
  lmp_targets_submit (self->targets, g_memdup2 (&order, sizeof order));
  self->owes_demo_box = FALSE;
}

/* Returns the monotonic time at which to look again. */
static gint64
play_feed (Runner *self, gint64 now)
{
  gboolean scripted = self->flags & LMP_SESSION_SCRIPTED, resumed;
  g_autoptr (LmpFeedStatus) input = lmp_feed_take_status (self->feed);

  if (input != NULL) {
    note_input (self, input);
    return now;
  }
  draw_demo_box (self);
  if (!self->status.playing || (scripted && (self->engine.state != LMP_ENGINE_READY ||
                                             lmp_channel_holds_update (self->channel))))
    return now + IDLE_WAIT;

  lmp_feed_start (self->feed);
  LmpFrame *frame = lmp_feed_take_frame (self->feed, &resumed);
  if (frame == NULL)
    return now + IDLE_WAIT;
  advance (self, frame, frame->arrival, resumed);
  return now;
}

/* Reports */

static void
measure (Runner *self)
{
  gint64 now = g_get_monotonic_time ();
  double interval = (double) (now - self->published) / G_USEC_PER_SEC;

  if (self->published != 0)
    self->interval += (self->interval > 0 ? SMOOTHING : 1) * (interval - self->interval);
  self->published = self->status.playing ? now : 0;
  self->delay = (double) (now - self->began) / G_USEC_PER_SEC;
}

static GBytes *
make_picture (const LmpFrame *frame)
{
  LmpFrame *copy = lmp_frame_copy_bgrx (frame);

  return g_bytes_new_with_free_func (copy->planes[0], lmp_frame_get_plane_size (copy, 0),
                                     (GDestroyNotify) lmp_frame_unref, copy);
}

static void
publish_update (Runner *self)
{
  LmpUpdate *update = lmp_update_new (self->frame);

  lmp_targets_describe (self->targets, update);
  if (self->is_new && self->engine.state != LMP_ENGINE_COMPILING)
    lmp_outputs_add_results (&self->outputs, update);
  if (self->flags & LMP_SESSION_PICTURES) {
    if (self->picture == NULL)
      self->picture = make_picture (self->frame);
    update->picture = g_bytes_ref (self->picture);
  }
  if (self->is_new)
    measure (self);

  update->jumped = self->jumped;
  update->rate = self->interval > 0 ? 1 / self->interval : 0;
  update->delay = self->delay;
  update->dropped = self->dropped;
  self->is_new = self->jumped = self->must_publish = FALSE;
  lmp_channel_send_report (self->channel, &(LmpReport){ LMP_REPORT_UPDATE, update, self->seeks });
}

static void
publish_status (Runner *self)
{
  gboolean recording = self->outputs.recorder != NULL, logging = self->outputs.log != NULL;

  if (!self->status_changed && self->status.engine == self->engine.state &&
      self->status.recording == recording && self->status.logging == logging)
    return;

  self->status.recording = recording;
  self->status.logging = logging;
  self->status.engine = self->engine.state;
  self->status.device = self->engine.device;
  if (self->engine.error != NULL && self->status.engine_error == NULL)
    self->status.engine_error = g_error_copy (self->engine.error);
  self->status_changed = FALSE;
  lmp_channel_send_report (
      self->channel,
      &(LmpReport){ LMP_REPORT_STATUS, .status = lmp_session_status_copy (&self->status) });
}

/* The thread */

/* The camera is let go of before the engine, since the compiler may take a while yet. */
static void
wind_up (Runner *self)
{
  LmpReport last = { LMP_REPORT_CLOSED };

  lmp_outputs_record (&self->outputs, NULL, 0, NULL);
  lmp_outputs_log (&self->outputs, NULL, NULL);
  g_clear_pointer (&self->feed, lmp_feed_free);
  lmp_targets_free (self->targets);
  if (self->engine.queue != NULL)
    last.timings = lmp_queue_take_timings (self->engine.queue);
  lmp_engine_clear (&self->engine);

  g_clear_pointer (&self->frame, lmp_frame_unref);
  g_clear_pointer (&self->picture, g_bytes_unref);
  g_clear_pointer (&self->video, lmp_video_free);
  lmp_session_status_clear (&self->status);
  lmp_channel_send_report (self->channel, &last);
}

static gpointer
run (gpointer data)
{
  g_autofree Runner *self = data;

  for (gint64 next = 0; !self->closing;) {
    lmp_channel_wait (self->channel, next);
    lmp_engine_poll (&self->engine);
    take_orders (self);

    gint64 now = g_get_monotonic_time ();
    if (!self->closing)
      next = self->video != NULL ? play_video (self, now) : play_feed (self, now);
    if (lmp_targets_settle (self->targets))
      self->must_publish = TRUE;

    /* A script must hear of a failed device before it sees results that are empty for that. */
    if (self->engine.state != self->status.engine)
      publish_status (self);
    if (self->must_publish && self->frame != NULL)
      publish_update (self);
    lmp_targets_announce (self->targets);
    publish_status (self);
  }
  wind_up (self);
  return NULL;
}

GThread *
lmp_runner_start (LmpChannel *channel, LmpVideo *video, LmpSource *source,
                  const LmpSessionOptions *options)
{
  const LmpSessionOptions defaults = { 0 };
  Runner *self = g_new0 (Runner, 1);

  options = options != NULL ? options : &defaults;
  self->channel = channel;
  self->flags = options->flags;
  self->status_changed = TRUE;
  if (video != NULL) {
    self->video = lmp_video_copy (video);
    self->status.input = LMP_INPUT_RUNNING;
  } else {
    self->feed = lmp_feed_new (source, &options->feed, lmp_channel_nudge, channel);
    self->status.playing = !(options->flags & LMP_SESSION_SCRIPTED);
    self->owes_demo_box = source->kind == LMP_SOURCE_DEMO && self->status.playing;
  }
  lmp_engine_start (&self->engine, options, lmp_channel_nudge, channel);
  self->outputs = (LmpOutputs){ channel, self->feed };
  self->targets = lmp_targets_new (&self->engine, channel, self->video, &self->outputs);
  return g_thread_new ("limpet-session", run, self);
}
