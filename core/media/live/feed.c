#include "core/media/live/feed.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/media/live/connection.h"
#include "core/media/live/demo/demo.h"
#include "core/media/live/pacer.h"
#include "core/media/live/tray.h"

#define POLL_INTERVAL (G_USEC_PER_SEC / 20)
#define RETRY_INTERVAL (G_USEC_PER_SEC / 2)
#define OPENING_SECONDS 20    /* for the first frame of a camera or a stream */
#define STALL_SECONDS 10      /* for each later one */
#define SHORTEST_FRAME 0.0025 /* seconds; a recording would leave out frames that are closer */

/* A mode or a control that the taker asks for. */
typedef struct {
  gboolean is_mode;
  LmpCameraMode mode;
  LmpControlKind kind;
  gboolean automatic;
  int value;
} Wish;

struct LmpFeed {
  LmpSource *source;
  LmpFeedOptions options;
  GThread *thread;
  LmpTray *tray;
  GAsyncQueue *wishes;

  GMutex tap_lock; /* guards the two below, and is held while the tap runs */
  LmpTapFunc tap;
  gpointer tap_data;

  /* The rest is the thread's. */
  LmpInputState state;
  GError *refusal; /* of the first frame */
  gint64 lost_at;
  gint64 next_number;
  gint64 last_arrival;
  double last_time, time_offset;

  LmpCamera *camera;
  GPtrArray *twins; /* the cameras of its name that have been there since it was first opened */
  LmpCameraMode wished_mode, mode;
  LmpControls *controls;          /* while frames come from it */
  Wish *settings[LMP_N_CONTROLS]; /* the last that were set */
};

/* Why frames stopped coming. */
typedef enum {
  OUTCOME_FINISHED, /* the source ended, the count is full, or the feed is being freed */
  OUTCOME_NEW_MODE,
  OUTCOME_LOST,
  OUTCOME_FAILED,
} Outcome;

static GError *
redact (const LmpFeed *self, const GError *error)
{
  if (error == NULL)
    return NULL;

  g_autofree char *message = lmp_source_redact (self->source, error->message);
  return g_error_new_literal (error->domain, error->code, message);
}

static void
announce (LmpFeed *self, LmpInputState state, const GError *error, const GError *refusal)
{
  LmpFeedStatus *status = g_new (LmpFeedStatus, 1);

  *status = (LmpFeedStatus){ state, redact (self, error), redact (self, refusal) };
  if (state == LMP_INPUT_RUNNING && self->camera != NULL) {
    status->camera = g_object_ref (self->camera);
    status->mode = self->mode;
    for (int kind = 0; kind < LMP_N_CONTROLS; kind++)
      status->controls[kind] = lmp_controls_read (self->controls, kind);
  }
  self->state = state;
  lmp_tray_put_status (self->tray, status);
}

/* Cameras */

static gboolean
has_id (gconstpointer camera, gconstpointer id)
{
  return g_str_equal (lmp_camera_get_id ((LmpCamera *) camera), id);
}

/* The others of @cameras that have the open camera's name and route. PipeWire is late to hear that
 * a camera has left, and what it still lists must not be taken for one that is back. */
static GPtrArray *
list_twins (const LmpFeed *self, const GPtrArray *cameras)
{
  GPtrArray *twins = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < cameras->len; i++) {
    LmpCamera *camera = cameras->pdata[i];

    if (camera != self->camera &&
        lmp_camera_get_route (camera) == lmp_camera_get_route (self->camera) &&
        g_str_equal (lmp_camera_get_name (camera), lmp_camera_get_name (self->camera)))
      g_ptr_array_add (twins, g_object_ref (camera));
  }
  return twins;
}

/* A camera may come back under another device file, but a twin that has been there all along is
 * not it. A twin that has left is forgotten, since its device file is free for this one. */
static LmpCamera *
find_again (LmpFeed *self, const GPtrArray *cameras)
{
  g_autoptr (GPtrArray) alike = list_twins (self, cameras);

  for (guint i = self->twins->len; i-- > 0;) {
    guint place;

    if (g_ptr_array_find_with_equal_func (alike, lmp_camera_get_id (self->twins->pdata[i]), has_id,
                                          &place))
      g_ptr_array_remove_index (alike, place);
    else
      g_ptr_array_remove_index (self->twins, i);
  }
  return alike->len > 0 ? alike->pdata[0] : NULL;
}

static gboolean
miss_camera (const LmpFeed *self, GError **error)
{
  g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE, _ ("%s: the camera was unplugged"),
               lmp_camera_get_name (self->camera));
  return FALSE;
}

static gboolean
check_presence (const LmpFeed *self, GError **error)
{
  return self->camera == NULL || !lmp_camera_has_left_pipewire (self->camera) ||
         miss_camera (self, error);
}

static gboolean
find_camera (LmpFeed *self, GError **error)
{
  g_autoptr (GPtrArray) cameras = lmp_camera_probe ();

  if (self->camera == NULL) {
    if (!g_set_object (&self->camera, lmp_camera_choose (cameras, self->source->location, error)))
      return FALSE;
    self->twins = list_twins (self, cameras);
    return lmp_camera_choose_mode (self->camera, &self->wished_mode, &self->mode, error);
  }

  LmpCamera *camera = find_again (self, cameras);
  if (camera == NULL)
    return miss_camera (self, error);
  g_set_object (&self->camera, camera);
  return lmp_camera_choose_mode (camera, &self->wished_mode, &self->mode, NULL) ||
         lmp_camera_choose_mode (camera, NULL, &self->mode, error);
}

static gboolean
write_control (const LmpFeed *self, const Wish *wish, GError **error)
{
  return lmp_controls_write (self->controls, wish->kind, wish->automatic, wish->value, error);
}

/* TRUE if the camera must be opened again, in another mode. */
static gboolean
grant_wishes (LmpFeed *self)
{
  while (g_async_queue_length (self->wishes) > 0) {
    g_autofree Wish *wish = g_async_queue_pop (self->wishes);
    g_autoptr (GError) refusal = NULL;

    if (wish->is_mode &&
        lmp_camera_choose_mode (self->camera, &wish->mode, &self->mode, &refusal)) {
      self->wished_mode = wish->mode;
      return TRUE;
    }
    if (!wish->is_mode && write_control (self, wish, &refusal)) {
      g_free (self->settings[wish->kind]);
      self->settings[wish->kind] = g_memdup2 (wish, sizeof *wish);
    }
    announce (self, LMP_INPUT_RUNNING, NULL, refusal);
  }
  return FALSE;
}

/* Frames */

/* Times follow the source's clock while that rises, and ours across breaks. */
static void
stamp (LmpFeed *self, LmpFrame *frame, gboolean continuous)
{
  gint64 now = g_get_monotonic_time ();
  double own = frame->time;

  frame->time = own + self->time_offset;
  if (self->last_arrival == 0)
    frame->time = 0;
  else if (!continuous || own < 0 || frame->time <= self->last_time)
    frame->time = self->last_time +
                  MAX ((double) (now - self->last_arrival) / G_USEC_PER_SEC, SHORTEST_FRAME);
  frame->number = self->next_number++;
  frame->arrival = now;

  self->time_offset = frame->time - own;
  self->last_time = frame->time;
  self->last_arrival = now;
}

/* FALSE once no more frames are wanted. */
static gboolean
deliver (LmpFeed *self, LmpFrame *frame, gboolean may_wait, gboolean resumed)
{
  if (frame->number < self->options.first)
    return TRUE;

  if (frame->number == self->options.first && self->options.accept_first != NULL &&
      !self->options.accept_first (frame, self->options.accept_data, &self->refusal))
    return FALSE;
  g_mutex_lock (&self->tap_lock);
  if (self->tap != NULL)
    self->tap (frame, may_wait, self->tap_data);
  g_mutex_unlock (&self->tap_lock);
  lmp_tray_put_frame (self->tray, frame, resumed);
  return frame->number - self->options.first + 1 != self->options.count;
}

/* Holds back a frame that came as fast as it was asked for. FALSE if the feed is being freed. */
static gboolean
pace (LmpFeed *self, LmpPacer *pacer, const LmpFrame *frame, gboolean may_wait)
{
  if (may_wait && !lmp_tray_wait_until_empty (self->tray))
    return FALSE;
  if (frame->time < 0 || (may_wait && self->options.unpaced))
    return TRUE;
  pacer->catches_up = !may_wait;
  return lmp_tray_sleep_until (self->tray, lmp_pacer_get_due (pacer, frame->time));
}

static void
play_demo (LmpFeed *self)
{
  LmpPacer pacer = { 0 };

  announce (self, LMP_INPUT_RUNNING, NULL, NULL);
  for (gint64 number = self->options.first;; number++) {
    g_autoptr (LmpFrame) frame = lmp_demo_draw (number);

    if (!pace (self, &pacer, frame, TRUE))
      return;
    frame->arrival = g_get_monotonic_time ();
    if (!deliver (self, frame, TRUE, FALSE))
      return;
  }
}

static void
note_running (LmpFeed *self)
{
  if (self->camera != NULL)
    self->controls = lmp_controls_open (lmp_camera_get_file (self->camera));
  for (int kind = 0; kind < LMP_N_CONTROLS; kind++)
    if (self->settings[kind] != NULL)
      write_control (self, self->settings[kind], NULL);
  announce (self, LMP_INPUT_RUNNING, NULL, NULL);
}

static const char *
get_name (const LmpFeed *self)
{
  return self->camera != NULL ? lmp_camera_get_name (self->camera) : self->source->title;
}

static Outcome
judge_end (const LmpFeed *self, const LmpConnection *connection, GError **error)
{
  if (self->state == LMP_INPUT_RUNNING &&
      (self->source->kind == LMP_SOURCE_PIPELINE || lmp_connection_has_length (connection)))
    return OUTCOME_FINISHED;

  g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
               self->state == LMP_INPUT_RUNNING ? _ ("%s: the stream has stopped")
                                                : _ ("%s: it ended before any picture came"),
               get_name (self));
  return OUTCOME_LOST;
}

/* A pipeline may wait for its sender as long as it likes. */
static gboolean
is_stalled (const LmpFeed *self, gint64 since, int seconds, GError **error)
{
  if (self->source->kind == LMP_SOURCE_PIPELINE ||
      g_get_monotonic_time () - since < (gint64) seconds * G_USEC_PER_SEC)
    return FALSE;
  g_set_error (
      error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
      ngettext ("%s: no picture came for %d second", "%s: no picture came for %d seconds", seconds),
      get_name (self), seconds);
  return TRUE;
}

static gboolean
pass_on (LmpFeed *self, const LmpConnection *connection, LmpPacer *pacer, LmpFrame *frame,
         gboolean continuous)
{
  gboolean keeps_time = lmp_connection_keeps_time (connection);
  gboolean may_wait = !keeps_time && lmp_connection_has_length (connection);
  gboolean resumed = self->state == LMP_INPUT_LOST;

  if (!keeps_time && !pace (self, pacer, frame, may_wait))
    return FALSE;
  if (!continuous)
    note_running (self);
  stamp (self, frame, continuous);
  return deliver (self, frame, may_wait, resumed);
}

static Outcome
play_connection (LmpFeed *self, LmpConnection *connection, GError **error)
{
  gint64 heard = g_get_monotonic_time ();
  gboolean started = FALSE;
  LmpPacer pacer = { 0 };

  while (lmp_tray_sleep_until (self->tray, 0)) {
    g_autoptr (LmpFrame) frame = lmp_connection_pull (connection, POLL_INTERVAL, error);

    /* Opening a file again would only play it from its start up to the same fault. */
    if (*error != NULL)
      return lmp_connection_has_length (connection) ? OUTCOME_FAILED : OUTCOME_LOST;
    if (lmp_connection_is_at_end (connection))
      return judge_end (self, connection, error);
    if (frame == NULL &&
        (!check_presence (self, error) ||
         is_stalled (self, heard, started ? STALL_SECONDS : OPENING_SECONDS, error)))
      return OUTCOME_LOST;
    if (frame == NULL)
      continue;

    if (!pass_on (self, connection, &pacer, frame, started))
      break;
    started = TRUE;
    heard = g_get_monotonic_time ();
    if (self->camera != NULL && grant_wishes (self))
      return OUTCOME_NEW_MODE;
  }
  return OUTCOME_FINISHED;
}

static Outcome
connect_and_play (LmpFeed *self, GError **error)
{
  if (self->source->kind == LMP_SOURCE_CAMERA && !find_camera (self, error))
    return OUTCOME_LOST;

  g_autoptr (LmpConnection) connection =
      lmp_connection_open (self->source, self->camera, &self->mode, error);
  if (connection == NULL)
    return OUTCOME_LOST;

  Outcome outcome = play_connection (self, connection, error);
  g_clear_pointer (&self->controls, lmp_controls_close);
  return outcome;
}

/* A driver says only that a read failed, so look whether the camera is still there. */
static void
note_lost (LmpFeed *self, const GError *error)
{
  g_autoptr (GError) unplugged = NULL;

  if (self->camera != NULL)
    find_camera (self, &unplugged);
  self->lost_at = g_get_monotonic_time ();
  announce (self, LMP_INPUT_LOST, unplugged != NULL ? unplugged : error, NULL);
}

static gboolean
is_hopeless (const LmpFeed *self)
{
  return self->state == LMP_INPUT_OPENING ||
         (self->state == LMP_INPUT_LOST && self->options.give_up_after > 0 &&
          g_get_monotonic_time () - self->lost_at >= self->options.give_up_after * G_USEC_PER_SEC);
}

static gboolean
keep_playing (LmpFeed *self, GError **error)
{
  for (;;) {
    g_autoptr (GError) fault = NULL;
    Outcome outcome = connect_and_play (self, &fault);

    if (outcome == OUTCOME_FINISHED)
      return TRUE;
    if (outcome == OUTCOME_NEW_MODE)
      continue;
    if (outcome == OUTCOME_FAILED || is_hopeless (self)) {
      g_propagate_error (error, g_steal_pointer (&fault));
      return FALSE;
    }
    if (self->state == LMP_INPUT_RUNNING)
      note_lost (self, fault);
    if (!lmp_tray_sleep_until (self->tray, g_get_monotonic_time () + RETRY_INTERVAL))
      return TRUE;
  }
}

static gpointer
run (gpointer data)
{
  LmpFeed *self = data;
  g_autoptr (GError) error = NULL;

  if (self->source->kind == LMP_SOURCE_DEMO)
    play_demo (self);
  else
    keep_playing (self, &error);
  if (error == NULL)
    error = g_steal_pointer (&self->refusal);
  announce (self, error != NULL ? LMP_INPUT_FAILED : LMP_INPUT_ENDED, error, NULL);
  return NULL;
}

LmpFeed *
lmp_feed_new (LmpSource *source, const LmpFeedOptions *options, GHookFunc wake, gpointer user_data)
{
  LmpFeed *self = g_new0 (LmpFeed, 1);

  self->source = lmp_source_ref (source);
  self->options = *options;
  self->wished_mode = source->mode;
  self->tray = lmp_tray_new (wake, user_data);
  self->wishes = g_async_queue_new_full (g_free);
  g_mutex_init (&self->tap_lock);
  return self;
}

void
lmp_feed_start (LmpFeed *self)
{
  if (self->thread == NULL)
    self->thread = g_thread_new ("limpet-feed", run, self);
}

void
lmp_feed_free (LmpFeed *self)
{
  lmp_tray_close (self->tray);
  if (self->thread != NULL)
    g_thread_join (self->thread);

  for (int kind = 0; kind < LMP_N_CONTROLS; kind++)
    g_free (self->settings[kind]);
  g_clear_pointer (&self->twins, g_ptr_array_unref);
  g_clear_object (&self->camera);
  g_mutex_clear (&self->tap_lock);
  g_async_queue_unref (self->wishes);
  lmp_tray_free (self->tray);
  lmp_source_unref (self->source);
  g_free (self);
}

LmpFrame *
lmp_feed_take_frame (LmpFeed *self, gboolean *resumed)
{
  return lmp_tray_take_frame (self->tray, resumed);
}

LmpFeedStatus *
lmp_feed_take_status (LmpFeed *self)
{
  return lmp_tray_take_status (self->tray);
}

void
lmp_feed_set_tap (LmpFeed *self, LmpTapFunc tap, gpointer user_data)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->tap_lock);

  self->tap = tap;
  self->tap_data = user_data;
}

void
lmp_feed_set_mode (LmpFeed *self, const LmpCameraMode *wish)
{
  Wish *change = g_new0 (Wish, 1);

  change->is_mode = TRUE;
  if (wish != NULL)
    change->mode = *wish;
  g_async_queue_push (self->wishes, change);
}

void
lmp_feed_set_control (LmpFeed *self, LmpControlKind kind, gboolean automatic, int value)
{
  Wish change = { .kind = kind, .automatic = automatic, .value = value };

  g_async_queue_push (self->wishes, g_memdup2 (&change, sizeof change));
}
