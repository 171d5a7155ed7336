/* The side of a session that lives in the main context. runner.c is the other. */
#include "core/jobs/live/session.h"

#include "core/detect/cascade.h"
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
  gint64 frames;   /* of a file; 0 for a live source */
  gint64 position; /* the frame last shown or sought */
  guint seeks;
  gboolean seeking; /* the last seek has had no update yet */
  gint64 scrubbed;  /* the frame to seek after that, or -1 */
  gboolean jumped;  /* in an update that was dropped as stale */
};

G_DEFINE_FINAL_TYPE (LmpSession, lmp_session, G_TYPE_OBJECT)

static guint signals[LMP_N_SESSION_SIGNALS];

static void
receive_update (LmpSession *self, LmpReport *report)
{
  self->jumped = self->jumped || report->update->jumped;
  if (report->seeks != self->seeks)
    return;

  report->update->jumped = self->jumped;
  self->jumped = FALSE;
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

/* Takes over what @order points to. */
static void
send (LmpSession *self, const LmpOrder *order)
{
  if (self->closing)
    lmp_order_free (g_memdup2 (order, sizeof *order));
  else
    lmp_channel_send_order (self->link->channel, order);
  self->closing = self->closing || order->kind == LMP_ORDER_CLOSE;
}

static void
lmp_session_finalize (GObject *object)
{
  LmpSession *self = LMP_SESSION (object);

  send (self, &(LmpOrder){ LMP_ORDER_CLOSE });
  if (self->link != NULL)
    self->link->session = NULL;
  lmp_session_status_clear (&self->status);
  g_clear_pointer (&self->update, lmp_update_unref);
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
  self->link = g_new0 (Link, 1);
  self->link->session = self;
  self->link->channel = lmp_channel_new (receive, self->link);
}

LmpSession *
lmp_session_new_for_video (LmpVideo *video, const LmpSessionOptions *options)
{
  LmpSession *self = g_object_new (LMP_TYPE_SESSION, NULL);

  self->frames = lmp_video_get_info (video)->frames;
  self->link->thread = lmp_runner_start (self->link->channel, video, NULL, options);
  return self;
}

LmpSession *
lmp_session_new_for_source (LmpSource *source, const LmpSessionOptions *options)
{
  LmpSession *self = g_object_new (LMP_TYPE_SESSION, NULL);

  self->link->thread = lmp_runner_start (self->link->channel, NULL, source, options);
  return self;
}

void
lmp_session_close (LmpSession *self, GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (self, NULL, callback, user_data);

  send (self, &(LmpOrder){ LMP_ORDER_CLOSE });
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

void
lmp_session_play (LmpSession *self)
{
  send (self, &(LmpOrder){ LMP_ORDER_PLAY });
}

void
lmp_session_pause (LmpSession *self)
{
  send (self, &(LmpOrder){ LMP_ORDER_PAUSE });
}

void
lmp_session_seek (LmpSession *self, gint64 number)
{
  if (self->frames == 0)
    return;
  self->seeks++;
  self->seeking = TRUE;
  self->scrubbed = -1;
  self->position = CLAMP (number, 0, self->frames - 1);
  send (self, &(LmpOrder){ LMP_ORDER_SEEK, .number = self->position });
}

void
lmp_session_scrub (LmpSession *self, gint64 number)
{
  if (self->seeking)
    self->scrubbed = MAX (number, 0);
  else
    lmp_session_seek (self, number);
}

void
lmp_session_step (LmpSession *self, int frames)
{
  lmp_session_pause (self);
  lmp_session_seek (self, self->position + frames);
}

void
lmp_session_restart (LmpSession *self, const char *device, const LmpTrackerSettings *settings)
{
  send (self, &(LmpOrder){ LMP_ORDER_RESTART, .settings = *settings, .path = g_strdup (device) });
}

void
lmp_session_set_mode (LmpSession *self, const LmpCameraMode *mode)
{
  send (self, &(LmpOrder){ LMP_ORDER_SET_MODE, .mode = mode ? *mode : (LmpCameraMode){ 0 } });
}

void
lmp_session_set_control (LmpSession *self, LmpControlKind kind, gboolean automatic, int value)
{
  send (self,
        &(LmpOrder){ LMP_ORDER_SET_CONTROL, .control = kind, .on = automatic, .number = value });
}

void
lmp_session_place (LmpSession *self, LmpFrame *frame, guint id, const LmpBox *box)
{
  send (self, &(LmpOrder){ LMP_ORDER_PLACE, id, .starts_target = id == 0, .box = *box,
                           .frame = frame != NULL ? lmp_frame_ref (frame) : NULL });
}

void
lmp_session_remove (LmpSession *self, guint id)
{
  send (self, &(LmpOrder){ LMP_ORDER_REMOVE, id });
}

void
lmp_session_hide (LmpSession *self, guint id, gboolean hidden)
{
  send (self, &(LmpOrder){ LMP_ORDER_HIDE, id, .on = hidden });
}

void
lmp_session_freeze (LmpSession *self, guint id, gboolean frozen)
{
  send (self, &(LmpOrder){ LMP_ORDER_FREEZE, id, .on = frozen });
}

void
lmp_session_forget_sample (LmpSession *self, guint id, guint serial)
{
  send (self, &(LmpOrder){ LMP_ORDER_FORGET_SAMPLE, id, .number = serial });
}

void
lmp_session_explain (LmpSession *self, guint id)
{
  send (self, &(LmpOrder){ LMP_ORDER_EXPLAIN, id });
}

void
lmp_session_set_settings (LmpSession *self, const LmpTrackerSettings *settings)
{
  send (self, &(LmpOrder){ LMP_ORDER_SET_SETTINGS, .settings = *settings });
}

void
lmp_session_set_stock_cascade (LmpSession *self, LmpStockUse use, LmpCascade *cascade)
{
  send (self, &(LmpOrder){ LMP_ORDER_SET_STOCK, .stock_use = use,
                           .cascade = cascade != NULL ? lmp_cascade_ref (cascade) : NULL });
}

void
lmp_session_save_target (LmpSession *self, guint id, const char *path)
{
  send (self, &(LmpOrder){ LMP_ORDER_SAVE_TARGET, id, .path = g_strdup (path) });
}

void
lmp_session_load_target (LmpSession *self, const char *path)
{
  send (self, &(LmpOrder){ LMP_ORDER_LOAD_TARGET, .starts_target = TRUE, .path = g_strdup (path) });
}

void
lmp_session_fetch_samples (LmpSession *self, guint id, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data)
{
  send (self, &(LmpOrder){ LMP_ORDER_FETCH_SAMPLES, id,
                           .task = g_task_new (self, cancellable, callback, user_data) });
}

GArray *
lmp_session_fetch_samples_finish (LmpSession *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
lmp_session_fetch_cascade (LmpSession *self, guint id, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data)
{
  send (self, &(LmpOrder){ LMP_ORDER_FETCH_CASCADE, id,
                           .task = g_task_new (self, cancellable, callback, user_data) });
}

LmpCascade *
lmp_session_fetch_cascade_finish (LmpSession *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
lmp_session_record (LmpSession *self, const char *path)
{
  send (self, &(LmpOrder){ LMP_ORDER_RECORD, .path = g_strdup (path) });
}

void
lmp_session_log (LmpSession *self, const char *path)
{
  send (self, &(LmpOrder){ LMP_ORDER_LOG, .path = g_strdup (path) });
}

void
lmp_session_snapshot (LmpSession *self, LmpFrame *frame, const char *path)
{
  send (self,
        &(LmpOrder){ LMP_ORDER_SNAPSHOT, .frame = lmp_frame_ref (frame), .path = g_strdup (path) });
}
