/* Runs one job at a time, and shows its progress with a button that stops it. It is hidden while
 * there is none, so "visible" tells whether one runs. Disposing of the bar stops the job.
 *
 * Signals:
 *   progressed (gpointer data)
 *   ended (gpointer data, const GError *error)   the error is NULL on success */
#pragma once

#include <gtk/gtk.h>

#include "core/jobs/worker.h"

#define LMP_TYPE_JOB_BAR (lmp_job_bar_get_type ())
G_DECLARE_FINAL_TYPE (LmpJobBar, lmp_job_bar, LMP, JOB_BAR, GtkBox)

/* As lmp_worker_run(). */
void lmp_job_bar_run (LmpJobBar *self, LmpJobFunc job, gpointer data, GDestroyNotify free_data);
/* Asks the job to stop, if there is one. "ended" still comes. */
void lmp_job_bar_stop (LmpJobBar *self);
