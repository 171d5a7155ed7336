/* What passes between a session and its thread: orders one way, and reports the other.
 * Safe to call from any thread. */
#pragma once

#include "core/jobs/live/session.h"

typedef enum {
  LMP_ORDER_CLOSE,
  LMP_ORDER_PLAY,
  LMP_ORDER_PAUSE,
  LMP_ORDER_SEEK,
  LMP_ORDER_RESTART,
  LMP_ORDER_SET_MODE,
  LMP_ORDER_SET_CONTROL,
  LMP_ORDER_RECORD,
  LMP_ORDER_LOG,
  LMP_ORDER_SNAPSHOT,
  /* The rest are for the tracker. */
  LMP_ORDER_PLACE,
  LMP_ORDER_REMOVE,
  LMP_ORDER_HIDE,
  LMP_ORDER_FREEZE,
  LMP_ORDER_FORGET_SAMPLE,
  LMP_ORDER_EXPLAIN,
  LMP_ORDER_SET_SETTINGS,
  LMP_ORDER_SET_STOCK,
  LMP_ORDER_SAVE_TARGET,
  LMP_ORDER_LOAD_TARGET,
  LMP_ORDER_FETCH_SAMPLES,
  LMP_ORDER_FETCH_CASCADE,
} LmpOrderKind;

/* The arguments of the function in session.h of the same name. It owns what it points to. */
typedef struct {
  LmpOrderKind kind;
  guint id;
  gboolean starts_target;
  gint64 number; /* a frame, a serial or a control's value */
  gboolean on;   /* hidden, frozen or automatic */
  union {
    LmpBox box;
    LmpCameraMode mode;
    LmpControlKind control;
    LmpTrackerSettings settings;
    LmpStockUse stock_use;
  };
  LmpFrame *frame;
  LmpCascade *cascade;
  char *path;  /* or a device */
  GTask *task; /* cancelled if it is still here when the order is freed */
} LmpOrder;

void lmp_order_free (LmpOrder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpOrder, lmp_order_free)

typedef enum {
  LMP_REPORT_UPDATE,
  LMP_REPORT_STATUS,
  LMP_REPORT_PLACED,
  LMP_REPORT_FAILED,
  LMP_REPORT_SAVED,
  LMP_REPORT_TASK,   /* a task holds the session, and so is let go of in the main context */
  LMP_REPORT_CLOSED, /* the last */
} LmpReportKind;

/* It owns what it points to. */
typedef struct {
  LmpReportKind kind;
  LmpUpdate *update;
  guint seeks; /* how many were ordered before the update was made */
  LmpSessionStatus status;
  guint id;
  GError *error;
  char *path;
  GArray *timings;
  GTask *task;
} LmpReport;

void lmp_report_free (LmpReport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpReport, lmp_report_free)

LmpSessionStatus lmp_session_status_copy (const LmpSessionStatus *self);
void lmp_session_status_clear (LmpSessionStatus *self);

typedef struct LmpChannel LmpChannel;

/* @receive is called with each report, which it takes, in the caller's main context. */
LmpChannel *lmp_channel_new (GFunc receive, gpointer user_data);
/* In that context, once the thread has ended. @receive may call it. */
void lmp_channel_free (LmpChannel *self);

/* Takes over what @order points to. */
void lmp_channel_send_order (LmpChannel *self, const LmpOrder *order);
/* NULL if there is none. */
LmpOrder *lmp_channel_take_order (LmpChannel *self);

/* Waits for an order, a nudge, the delivery of an update, or the monotonic time @deadline. */
void lmp_channel_wait (LmpChannel *self, gint64 deadline);
/* A GHookFunc. */
void lmp_channel_nudge (gpointer self);

/* Takes over what @report points to. An update replaces one that is not yet delivered. */
void lmp_channel_send_report (LmpChannel *self, const LmpReport *report);
/* Takes @error. */
void lmp_channel_send_failure (LmpChannel *self, GError *error);
void lmp_channel_send_saved (LmpChannel *self, const char *path);
/* Takes @task, which has returned. */
void lmp_channel_release_task (LmpChannel *self, GTask *task);
gboolean lmp_channel_holds_update (LmpChannel *self);
