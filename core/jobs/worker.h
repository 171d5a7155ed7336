/* Runs a job in a GTask's thread, with progress, so that the main loop never waits for one. */
#pragma once

#include <gio/gio.h>

/* How a long job tells how far it is. Called on the job's thread; @total is 0 while unknown. */
typedef void (*LmpProgressFunc) (gint64 done, gint64 total, gpointer user_data);

/* A job: blocking work that checks @cancellable often and calls @progress now and then. */
typedef gboolean (*LmpJobFunc) (gpointer job_data, LmpProgressFunc progress, gpointer progress_data,
                                GCancellable *cancellable, GError **error);

/* @progress (nullable) and @callback are called with @user_data in the caller's main context:
 * @progress with the newest figures only, never after @callback and never once cancelled.
 * @job_data is freed with @free_job_data after @callback. */
void lmp_worker_run (LmpJobFunc job, gpointer job_data, GDestroyNotify free_job_data,
                     GCancellable *cancellable, LmpProgressFunc progress,
                     GAsyncReadyCallback callback, gpointer user_data);
gboolean lmp_worker_finish (GAsyncResult *result, GError **error);
/* The job's data, with whatever the job left in it. Valid during the callback. */
gpointer lmp_worker_get_data (GAsyncResult *result);
