#include "core/jobs/live/playback.h"

#define NO_FRAME (-1)
#define AT_ONCE 0
#define NEVER (g_get_monotonic_time () + G_TIME_SPAN_HOUR)

void
lmp_playback_init (LmpPlayback *self, LmpChannel *channel, LmpVideo *video, LmpSource *source,
                   const LmpSessionOptions *options)
{
  *self = (LmpPlayback){ channel, .has_new_status = TRUE, .speed = 1, .direction = 1 };
  if (video != NULL) {
    self->video = lmp_video_copy (video);
  } else {
    self->feed = lmp_feed_new (source, &options->feed, lmp_channel_nudge, channel);
    self->playing = !(options->flags & LMP_SESSION_SCRIPTED);
  }
}

void
lmp_playback_clear (LmpPlayback *self)
{
  g_clear_pointer (&self->feed, lmp_feed_free);
  g_clear_pointer (&self->status, lmp_feed_status_free);
  g_clear_pointer (&self->frame, lmp_frame_unref);
  g_clear_pointer (&self->behind, lmp_prefetch_free);
  g_clear_pointer (&self->rear_reader, lmp_video_free);
  g_clear_pointer (&self->video, lmp_video_free);
}

static void
interrupt (LmpPlayback *self)
{
  self->interrupted = TRUE;
  self->flowing = FALSE;
  self->pacer = (LmpPacer){ 0 };
  g_clear_pointer (&self->behind, lmp_prefetch_free);
}

static gint64
get_position (const LmpPlayback *self)
{
  return self->sought != NO_FRAME || self->frame == NULL ? self->sought : self->frame->number;
}

/* The frame at which playing in @direction stops. */
static gint64
get_end (const LmpPlayback *self, int direction)
{
  return direction > 0 ? lmp_video_get_info (self->video)->frames - 1 : 0;
}

static gboolean
is_at_end (const LmpPlayback *self)
{
  return get_position (self) == get_end (self, self->direction);
}

void
lmp_playback_set_pace (LmpPlayback *self, double speed, int direction)
{
  if (direction != self->direction)
    interrupt (self);
  self->speed = speed;
  self->direction = direction;
  self->pacer = (LmpPacer){ 0 };
}

void
lmp_playback_set_playing (LmpPlayback *self, gboolean playing)
{
  if (playing && self->video != NULL && is_at_end (self))
    lmp_playback_seek (self, get_end (self, -self->direction), get_end (self, 1) > 1);
  if (self->status != NULL && self->status->state == LMP_INPUT_ENDED)
    playing = FALSE;
  self->has_new_status = TRUE;
  if (self->playing == playing)
    return;
  self->playing = playing;
  self->owes_update |= !playing;
  interrupt (self);
}

/* Of many seeks in a row only the last is read. If all were steps, the targets still follow. */
void
lmp_playback_seek (LmpPlayback *self, gint64 number, gboolean is_far)
{
  self->sought_far |= is_far;
  self->sought = number;
  interrupt (self);
}

/* Takes @frame. */
static void
take_frame (LmpPlayback *self, LmpFrame *frame, gint64 began, gboolean jumped)
{
  g_clear_pointer (&self->frame, lmp_frame_unref);
  self->frame = frame;
  self->began = began;
  self->jumped = jumped;
  self->has_new_frame = self->flowing = TRUE;
}

static void
read_frame (LmpPlayback *self, gint64 number, gboolean jumped)
{
  GError *error = NULL;
  gint64 began = g_get_monotonic_time ();

  self->owes_update = TRUE;
  if (self->frame != NULL && number == self->frame->number)
    return;

  LmpFrame *frame = self->behind != NULL ? lmp_prefetch_next (self->behind, &error)
                                         : lmp_video_read (self->video, number, NULL, &error);
  if (frame != NULL) {
    take_frame (self, frame, began, jumped);
  } else {
    lmp_channel_send_failure (self->channel, error);
    lmp_playback_set_playing (self, FALSE);
  }
}

static void
read_behind (LmpPlayback *self, gint64 from)
{
  if (self->rear_reader == NULL)
    self->rear_reader = lmp_video_copy (self->video);
  self->behind = lmp_prefetch_new_deep (self->rear_reader, from, 0);
}

static gint64
play_video (LmpPlayback *self, gboolean may_play)
{
  if (self->sought != NO_FRAME) {
    read_frame (self, self->sought, self->sought_far);
    self->sought = NO_FRAME;
    self->sought_far = FALSE;
    return AT_ONCE;
  }
  if (!self->playing || !may_play)
    return NEVER;
  if (is_at_end (self)) {
    lmp_playback_set_playing (self, FALSE);
    return AT_ONCE;
  }

  gint64 next = get_position (self) + self->direction;
  if (self->direction < 0 && self->behind == NULL)
    read_behind (self, next);
  self->pacer.speed = self->speed * self->direction;
  gint64 due = lmp_pacer_get_due (&self->pacer, lmp_video_get_time (self->video, next));
  if (due <= g_get_monotonic_time ())
    read_frame (self, next, FALSE);
  return due;
}

/* Takes @status. */
static void
take_status (LmpPlayback *self, LmpFeedStatus *status)
{
  g_clear_pointer (&self->status, lmp_feed_status_free);
  self->status = status;
  self->has_new_status = TRUE;
  if (status->refusal != NULL)
    lmp_channel_send_failure (self->channel, g_steal_pointer (&status->refusal));
  if (status->state == LMP_INPUT_LOST)
    interrupt (self);
  if (status->state == LMP_INPUT_ENDED || status->state == LMP_INPUT_FAILED)
    lmp_playback_set_playing (self, FALSE);
}

static gint64
play_feed (LmpPlayback *self, gboolean may_play)
{
  LmpFeedStatus *status = lmp_feed_take_status (self->feed);
  gboolean resumed;

  if (status != NULL) {
    take_status (self, status);
    return AT_ONCE;
  }
  if (!self->playing || !may_play)
    return NEVER;

  lmp_feed_start (self->feed);
  LmpFrame *frame = lmp_feed_take_frame (self->feed, &resumed);
  if (frame == NULL)
    return NEVER;
  if (self->flowing)
    self->dropped += frame->number - self->frame->number - 1;
  take_frame (self, frame, frame->arrival, resumed);
  return AT_ONCE;
}

gint64
lmp_playback_advance (LmpPlayback *self, gboolean may_play)
{
  return self->video != NULL ? play_video (self, may_play) : play_feed (self, may_play);
}

void
lmp_playback_describe (const LmpPlayback *self, LmpSessionStatus *status)
{
  status->playing = self->playing;
  if (self->video != NULL)
    status->input = LMP_INPUT_RUNNING;
  if (self->status == NULL)
    return;
  status->input = self->status->state;
  status->input_error = self->status->error;
  status->camera = self->status->camera;
  status->mode = self->status->mode;
  memcpy (status->controls, self->status->controls, sizeof status->controls);
}
