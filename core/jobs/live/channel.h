/* What passes between a session and its thread: requests one way, and reports the other.
 * Safe to call from any thread. */
#pragma once

#include "core/jobs/live/request.h"
#include "core/jobs/live/status.h"
#include "core/jobs/live/update.h"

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
  /* The seeks that were carried out before an update, or the changes of playing before a status. If
   * more have been asked for since, the update, or the status's "playing", is out of date. */
  guint serial;
  LmpSessionStatus status;
  guint id;
  GError *error;
  char *path;
  GArray *timings;
  GTask *task;
} LmpReport;

void lmp_report_free (LmpReport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpReport, lmp_report_free)

typedef struct LmpChannel LmpChannel;

/* @receive is called with each report, which it takes, in the caller's main context. */
LmpChannel *lmp_channel_new (GFunc receive, gpointer user_data);
/* In that context, once the thread has ended. @receive may call it. */
void lmp_channel_free (LmpChannel *self);

/* Takes @request. */
void lmp_channel_send_request (LmpChannel *self, LmpRequest *request);
/* NULL if there is none. */
LmpRequest *lmp_channel_take_request (LmpChannel *self);

/* Waits for a request, a nudge, the delivery of an update, or the monotonic time @deadline. */
void lmp_channel_wait (LmpChannel *self, gint64 deadline);
/* A GHookFunc. */
void lmp_channel_nudge (gpointer self);

/* Takes over what @report points to. An update replaces one that is not yet delivered. */
void lmp_channel_send_report (LmpChannel *self, const LmpReport *report);
/* Takes @error. */
void lmp_channel_send_failure (LmpChannel *self, GError *error);
void lmp_channel_send_saved (LmpChannel *self, const char *path);
/* Frees @request. Its task gets @error (nullable), or else the session signals that. */
void lmp_channel_conclude (LmpChannel *self, LmpRequest *request, const GError *error);
gboolean lmp_channel_holds_update (LmpChannel *self);
