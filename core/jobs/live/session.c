/* The side of a session that lives in the main context. runner.c is the other. */
#include "core/jobs/live/session.h"

#include "core/jobs/live/runner.h"

/* It outlives a session that is dropped, until the thread has ended. */
typedef struct {
  LmpSession *session; /* NULL once it is dropped */
  LmpChannel *channel;
  GThread *thread;
  GList *closings; /* GTask */
} Link;

struct _LmpSession {
  GObject parent;
  Link *link; /* NULL once the thread has ended */
  gboolean closing;
  GError *late_failure;
  GArray *timings;

  LmpSessionStatus status;
  LmpUpdate *update;
  gint64 frames;      /* of a file; 0 for a live source */
  gint64 position;    /* the frame last shown or sought */
  guint seeks, plays; /* how many seeks, and changes of playing, have been asked for */
  gboolean seeking;   /* the last seek has had no update yet */
  gint64 scrubbed;    /* the frame to seek after that, or -1 */
  LmpUpdate *stale;   /* the last that was dropped, until another has taken over its news */
  double speed;
  int direction; /* of playing: 1 or -1 */
};

G_DEFINE_FINAL_TYPE (LmpSession, lmp_session, G_TYPE_OBJECT)

static guint signals[LMP_N_SESSION_SIGNALS];

static void
receive_update (LmpSession *self, LmpReport *report)
{
  if (self->stale != NULL)
    lmp_update_take_over (report->update, self->stale);
  g_clear_pointer (&self->stale, lmp_update_unref);
  if (report->serial != self->seeks) {
    self->stale = lmp_update_ref (report->update);
    return;
  }
  self->position = report->update->frame->number;
  g_clear_pointer (&self->update, lmp_update_unref);
  self->update = lmp_update_ref (report->update);
  self->seeking = FALSE;
  g_signal_emit (self, signals[LMP_SESSION_SIGNAL_UPDATED], 0, report->update);
  if (self->scrubbed >= 0)
    lmp_session_seek (self, self->scrubbed);
}

static void
signal_report (LmpSession *self, LmpReport *report)
{
  g_autoptr (LmpSession) held = g_object_ref (self);

  if (report->kind == LMP_REPORT_UPDATE) {
    receive_update (self, report);
  } else if (report->kind == LMP_REPORT_STATUS) {
    if (report->serial != self->plays)
      report->status.playing = self->status.playing;
    lmp_session_status_clear (&self->status);
    self->status = lmp_session_status_copy (&report->status);
    g_signal_emit (self, signals[LMP_SESSION_SIGNAL_STATUS_CHANGED], 0);
  } else if (report->kind == LMP_REPORT_PLACED) {
    g_signal_emit (self, signals[LMP_SESSION_SIGNAL_PLACED], 0, report->id);
  } else if (report->kind == LMP_REPORT_FAILED) {
    g_signal_emit (self, signals[LMP_SESSION_SIGNAL_FAILED], 0, report->error);
  } else if (report->kind == LMP_REPORT_SAVED) {
    g_signal_emit (self, signals[LMP_SESSION_SIGNAL_SAVED], 0, report->path);
  }
}

/* Takes @task. */
static void
conclude_closing (gpointer task)
{
  const LmpSession *self = g_task_get_source_object (task);

  if (self->late_failure != NULL)
    g_task_return_error (task, g_error_copy (self->late_failure));
  else
    g_task_return_boolean (task, TRUE);
  g_object_unref (task);
}

static void
receive (gpointer data, gpointer user_data)
{
  g_autoptr (LmpReport) report = data;
  Link *link = user_data;
  LmpSession *self = link->session;

  if (report->kind == LMP_REPORT_CLOSED) {
    g_thread_join (link->thread);
    lmp_channel_free (link->channel);
    if (self != NULL) {
      self->timings = g_steal_pointer (&report->timings);
      self->link = NULL;
    }
    g_list_free_full (link->closings, conclude_closing);
    g_free (link);
  } else if (self != NULL && (!self->closing || report->kind == LMP_REPORT_SAVED)) {
    signal_report (self, report);
  } else if (self != NULL && self->late_failure == NULL) {
    self->late_failure = g_steal_pointer (&report->error);
  }
}

void
lmp_session_send (LmpSession *self, LmpRequest *request)
{
  if (self->closing)
    lmp_request_free (request);
  else
    lmp_channel_send_request (self->link->channel, request);
}

static gboolean
run_close (gpointer request, LmpRunner *runner, GError **error)
{
  runner->closing = TRUE;
  return TRUE;
}

static void
send_close (LmpSession *self)
{
  lmp_session_send (self, LMP_REQUEST (LmpRequest, run_close));
  self->closing = TRUE;
}

static void
lmp_session_finalize (GObject *object)
{
  LmpSession *self = LMP_SESSION (object);

  send_close (self);
  if (self->link != NULL)
    self->link->session = NULL;
  lmp_session_status_clear (&self->status);
  g_clear_pointer (&self->update, lmp_update_unref);
  g_clear_pointer (&self->stale, lmp_update_unref);
  g_clear_pointer (&self->timings, g_array_unref);
  g_clear_error (&self->late_failure);
  G_OBJECT_CLASS (lmp_session_parent_class)->finalize (object);
}

void
lmp_session_install_signals (GType type, guint ids[LMP_N_SESSION_SIGNALS])
{
  const struct {
    const char *name;
    GType argument;
  } kinds[] = {
    [LMP_SESSION_SIGNAL_UPDATED] = { "updated", LMP_TYPE_UPDATE },
    [LMP_SESSION_SIGNAL_STATUS_CHANGED] = { "status-changed", G_TYPE_NONE },
    [LMP_SESSION_SIGNAL_PLACED] = { "placed", G_TYPE_UINT },
    [LMP_SESSION_SIGNAL_FAILED] = { "failed", G_TYPE_ERROR },
    [LMP_SESSION_SIGNAL_SAVED] = { "saved", G_TYPE_STRING },
  };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    ids[i] = g_signal_new (kinds[i].name, type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                           kinds[i].argument != G_TYPE_NONE, kinds[i].argument);
}

static void
lmp_session_class_init (LmpSessionClass *class)
{
  G_OBJECT_CLASS (class)->finalize = lmp_session_finalize;
  lmp_session_install_signals (LMP_TYPE_SESSION, signals);
}

static void
lmp_session_init (LmpSession *self)
{
  self->scrubbed = -1;
  self->speed = self->direction = 1;
  self->link = g_new0 (Link, 1);
  self->link->session = self;
  self->link->channel = lmp_channel_new (receive, self->link);
}

static LmpSession *
start (LmpVideo *video, LmpSource *source, const LmpSessionOptions *options)
{
  LmpSession *self = g_object_new (LMP_TYPE_SESSION, NULL);
  const LmpSessionOptions defaults = { 0 };

  options = options != NULL ? options : &defaults;
  self->frames = video != NULL ? lmp_video_get_info (video)->frames : 0;
  self->status.playing = source != NULL && !(options->flags & LMP_SESSION_SCRIPTED);
  self->link->thread = lmp_runner_start (self->link->channel, video, source, options);
  return self;
}

LmpSession *
lmp_session_new_for_video (LmpVideo *video, const LmpSessionOptions *options)
{
  return start (video, NULL, options);
}

LmpSession *
lmp_session_new_for_source (LmpSource *source, const LmpSessionOptions *options)
{
  return start (NULL, source, options);
}

void
lmp_session_close (LmpSession *self, GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (self, NULL, callback, user_data);

  send_close (self);
  if (self->link != NULL)
    self->link->closings = g_list_append (self->link->closings, task);
  else
    conclude_closing (task);
}

gboolean
lmp_session_close_finish (LmpSession *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

const GArray *
lmp_session_get_timings (LmpSession *self)
{
  return self->timings;
}

const LmpSessionStatus *
lmp_session_get_status (LmpSession *self)
{
  return &self->status;
}

LmpUpdate *
lmp_session_get_update (LmpSession *self)
{
  return self->update;
}

gint64
lmp_session_get_position (LmpSession *self)
{
  return self->scrubbed >= 0 ? self->scrubbed : self->position;
}

typedef struct {
  LmpRequest parent;
  double speed;
  int direction;
} SetPace;

static gboolean
run_set_pace (gpointer data, LmpRunner *runner, GError **error)
{
  const SetPace *request = data;

  lmp_playback_set_pace (&runner->input, request->speed, request->direction);
  return TRUE;
}

static void
send_pace (LmpSession *self)
{
  lmp_session_send (self, LMP_REQUEST (SetPace, { run_set_pace }, self->speed, self->direction));
}

void
lmp_session_set_speed (LmpSession *self, double speed)
{
  g_return_if_fail (speed > 0);

  if (self->frames == 0 || self->closing)
    return;
  self->speed = speed;
  send_pace (self);
  g_signal_emit (self, signals[LMP_SESSION_SIGNAL_STATUS_CHANGED], 0);
}

double
lmp_session_get_speed (LmpSession *self)
{
  return self->speed;
}

typedef struct {
  LmpRequest parent;
  gboolean playing;
} SetPlaying;

static gboolean
run_set_playing (gpointer request, LmpRunner *runner, GError **error)
{
  runner->plays++;
  lmp_playback_set_playing (&runner->input, ((SetPlaying *) request)->playing);
  return TRUE;
}

static void
set_playing (LmpSession *self, gboolean playing)
{
  if (self->status.playing == playing || self->closing)
    return;
  self->plays++;
  self->status.playing = playing;
  lmp_session_send (self, LMP_REQUEST (SetPlaying, { run_set_playing }, playing));
  g_signal_emit (self, signals[LMP_SESSION_SIGNAL_STATUS_CHANGED], 0);
}

static void
play (LmpSession *self, int direction)
{
  if (direction != self->direction) {
    set_playing (self, FALSE);
    self->direction = direction;
    send_pace (self);
  }
  set_playing (self, TRUE);
}

void
lmp_session_play (LmpSession *self)
{
  play (self, 1);
}

void
lmp_session_play_backwards (LmpSession *self)
{
  if (self->frames > 0)
    play (self, -1);
}

gboolean
lmp_session_is_playing_backwards (LmpSession *self)
{
  return self->status.playing && self->direction < 0;
}

void
lmp_session_pause (LmpSession *self)
{
  set_playing (self, FALSE);
}

typedef struct {
  LmpRequest parent;
  gint64 number;
  gboolean is_far;
} Seek;

static gboolean
run_seek (gpointer data, LmpRunner *runner, GError **error)
{
  const Seek *request = data;

  runner->seeks++;
  lmp_playback_seek (&runner->input, request->number, request->is_far);
  return TRUE;
}

/* The distance is judged here, since a thread that is playing is ahead of the frame on show. */
void
lmp_session_seek (LmpSession *self, gint64 number)
{
  if (self->frames == 0)
    return;

  gint64 wanted = CLAMP (number, 0, self->frames - 1);
  lmp_session_send (self,
                    LMP_REQUEST (Seek, { run_seek }, wanted, ABS (wanted - self->position) > 1));
  self->seeks++;
  self->seeking = TRUE;
  self->scrubbed = -1;
  self->position = wanted;
}

void
lmp_session_scrub (LmpSession *self, gint64 number)
{
  if (self->seeking)
    self->scrubbed = CLAMP (number, 0, self->frames - 1);
  else
    lmp_session_seek (self, number);
}

void
lmp_session_step (LmpSession *self, int frames)
{
  lmp_session_pause (self);
  lmp_session_seek (self, lmp_session_get_position (self) + frames);
}
