/* `track` on a live source: a session, and a main loop that writes its updates. */
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "app/cli/cli.h"
#include "app/cli/live/options.h"
#include "app/cli/live/results.h"
#include "app/cli/progress.h"
#include "core/jobs/live/commands/capture.h"
#include "core/jobs/live/commands/settings.h"
#include "core/jobs/live/commands/targets.h"
#include "core/jobs/live/session.h"
#include "core/media/live/demo/demo.h"
#include "core/multi/multi.h"

#define REDRAW_INTERVAL (G_USEC_PER_SEC / 2)

typedef struct {
  const LmpTrackRequest *request;
  LmpFeedOptions feed;
  LmpSession *session;
  LmpLiveResults *results;
  LmpInputState input;
  guint unread; /* of the target files and the detector */
  gboolean is_full;
  gboolean ending, ended;
  GError *error; /* the first */

  gint64 last_number, frames, dropped;
  gint64 first_at, last_at, drawn_at; /* monotonic times */
  double total_delay, longest_delay;
  gboolean shows_rate;
} Run;

/* A reader that has gone is no failure, so it must not hide one. */
static void
keep_error (Run *run, const GError *error)
{
  if (run->error == NULL && error != NULL &&
      !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE))
    run->error = g_error_copy (error);
}

static void
on_closed (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  Run *run = data;

  lmp_session_close_finish (LMP_SESSION (session), result, &error);
  keep_error (run, error);
  run->ended = TRUE;
}

/* However the run ends, what was learned is saved. @error is nullable. */
static void
end (Run *run, const GError *error)
{
  keep_error (run, error);
  if (run->ending)
    return;
  run->ending = TRUE;
  lmp_cli_end_progress ();
  if (run->request->save_target != NULL && run->frames > 0)
    lmp_session_save_target (run->session, 0, run->request->save_target);
  lmp_session_close (run->session, on_closed, run);
}

static void
count (Run *run, const LmpUpdate *update)
{
  run->last_at = g_get_monotonic_time ();
  if (run->frames++ == 0) {
    run->first_at = update->frame->arrival;
    lmp_cli_end_progress ();
  }
  run->last_number = update->frame->number;
  run->dropped = update->dropped;
  run->total_delay += update->delay;
  run->longest_delay = MAX (run->longest_delay, update->delay);

  if (run->shows_rate && run->last_at - run->drawn_at >= REDRAW_INTERVAL) {
    g_autofree char *line =
        g_strdup_printf (_ ("frame %lld, %.1f frames a second, delay %.0f ms"),
                         (long long) run->last_number, update->rate, update->delay * 1000);
    lmp_cli_show_status (line);
    run->drawn_at = run->last_at;
  }
}

static void
on_updated (LmpSession *session, LmpUpdate *update, gpointer data)
{
  g_autoptr (GError) error = NULL;
  Run *run = data;

  if (update->frame->number == run->last_number)
    return;
  count (run, update);
  if (!lmp_live_results_add (run->results, update, &error))
    end (run, error);
}

static void
on_status_changed (LmpSession *session, gpointer data)
{
  const LmpSessionStatus *status = lmp_session_get_status (session);
  Run *run = data;

  lmp_cli_live_tell (run->input, status->input, status->input_error);
  run->input = status->input;
  if (status->is_full && !run->is_full) {
    g_autofree char *limit = lmp_multi_describe_limit ();
    lmp_cli_tell (limit);
  }
  run->is_full = status->is_full;
  if (status->engine == LMP_ENGINE_FAILED)
    end (run, status->engine_error);
  else if (status->input == LMP_INPUT_FAILED || status->input == LMP_INPUT_ENDED)
    end (run, status->input_error);
}

static void
on_failed (LmpSession *session, const GError *error, gpointer data)
{
  g_autoptr (GError) copy = g_error_copy (error);

  /* A box that cannot be tracked. */
  if (g_error_matches (copy, LMP_ERROR, LMP_ERROR_INVALID))
    lmp_cli_blame_usage (&copy);
  end (data, copy);
}

static gboolean
on_interrupt (GCancellable *interrupt, gpointer run)
{
  end (run, NULL);
  return G_SOURCE_REMOVE;
}

/* Writing would tell too, but there may be no row to write for hours. */
static gboolean
on_reader_gone (int fd, GIOCondition condition, gpointer run)
{
  end (run, NULL);
  return G_SOURCE_REMOVE;
}

/* A box that cannot be tracked must be told before anything is recorded. */
static gboolean
check_boxes (const LmpFrame *frame, gconstpointer data, GError **error)
{
  const GArray *boxes = data;

  for (guint i = 0; i < boxes->len; i++) {
    if (!lmp_tracker_check_box (&g_array_index (boxes, LmpBox, i), frame->width, frame->height,
                                error))
      return lmp_cli_blame_usage (error);
  }
  return TRUE;
}

static void
begin (Run *run)
{
  lmp_session_record (run->session, lmp_live_results_get_recording (run->results));
  lmp_session_play (run->session);
}

/* So must a target file or a model that cannot be read. Those are placed before any box is. */
static void
on_placed (LmpSession *session, guint id, gpointer data)
{
  Run *run = data;

  if (run->unread > 0 && --run->unread == 0 && !run->ending)
    begin (run);
}

static void
on_finding (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;

  if (lmp_session_find_finish (LMP_SESSION (session), result, &error))
    on_placed (LMP_SESSION (session), 0, data);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    end (data, error);
}

static void
send_commands (Run *run)
{
  const LmpTrackRequest *request = run->request;

  lmp_session_set_stock_cascade (run->session, request->stock_use, request->stock_cascade);
  run->unread = request->n_targets + (request->find != NULL);
  if (request->find != NULL)
    lmp_session_find (run->session, request->find, NULL, on_finding, run);
  /* Only the demo may come without a target. */
  if (request->boxes->len + request->n_targets == 0 && request->find == NULL) {
    LmpBox face = lmp_demo_get_box (run->feed.first);
    lmp_session_place (run->session, NULL, 0, &face);
  }
  for (guint i = 0; i < request->boxes->len; i++)
    lmp_session_place (run->session, NULL, 0, &g_array_index (request->boxes, LmpBox, i));
  for (guint i = 0; i < request->n_targets; i++)
    lmp_session_load_target (run->session, request->targets[i]);
  if (run->unread == 0)
    begin (run);
}

static void
play (Run *run, GCancellable *interrupt)
{
  g_autoptr (GSource) interrupted = g_cancellable_source_new (interrupt);
  g_autoptr (GSource) reader_gone = g_unix_fd_source_new (STDOUT_FILENO, G_IO_ERR);

  g_signal_connect (run->session, "updated", G_CALLBACK (on_updated), run);
  g_signal_connect (run->session, "status-changed", G_CALLBACK (on_status_changed), run);
  g_signal_connect (run->session, "placed", G_CALLBACK (on_placed), run);
  g_signal_connect (run->session, "failed", G_CALLBACK (on_failed), run);
  g_source_set_callback (interrupted, G_SOURCE_FUNC (on_interrupt), run, NULL);
  g_source_set_callback (reader_gone, G_SOURCE_FUNC (on_reader_gone), run, NULL);
  g_source_attach (interrupted, NULL);
  if (run->request->output == NULL)
    g_source_attach (reader_gone, NULL);

  send_commands (run);
  while (!run->ended)
    g_main_context_iteration (NULL, TRUE);
  g_source_destroy (interrupted);
  g_source_destroy (reader_gone);
}

static void
print_stats (const Run *run, const LmpDevice *device)
{
  const GArray *timings = lmp_session_get_timings (run->session);

  if (timings == NULL || run->frames == 0)
    return;
  lmp_cli_print_timings (device, timings, run->frames,
                         (double) (run->last_at - run->first_at) / G_USEC_PER_SEC);
  g_printerr (
      ngettext ("%lld frame dropped; delay %.1f ms on average, %.1f ms at most\n",
                "%lld frames dropped; delay %.1f ms on average, %.1f ms at most\n", run->dropped),
      (long long) run->dropped, run->total_delay / run->frames * 1000, run->longest_delay * 1000);
  lmp_cli_print_network_use (lmp_session_get_status (run->session)->uses_network);
}

gboolean
lmp_cli_track_live (LmpSource *source, const LmpTrackRequest *request, GCancellable *interrupt,
                    GError **error)
{
  Run run = { request, .last_number = -1 };
  LmpDevice device;

  if (!lmp_cli_live_get_feed_options (source, request->from, request->to, &run.feed, error))
    return FALSE;
  run.feed.accept_first = check_boxes;
  run.feed.accept_data = request->boxes;
  g_autoptr (LmpLiveResults) results = lmp_live_results_new (request, source, error);
  if (results == NULL || !lmp_device_pick (request->device, &device, error))
    return FALSE;

  LmpSessionOptions options = { LMP_SESSION_SCRIPTED | (request->stats ? LMP_SESSION_TIMED : 0),
                                request->device, &request->settings, run.feed };
  g_autoptr (LmpSession) session = lmp_session_new_for_source (source, &options);
  g_autoptr (GError) late = NULL;
  run.session = session;
  run.results = results;
  run.shows_rate = request->output != NULL || !isatty (STDOUT_FILENO);
  play (&run, interrupt);

  lmp_live_results_finish (results, &late);
  keep_error (&run, late);
  if (run.error != NULL) {
    g_propagate_error (error, run.error);
    return FALSE;
  }
  if (request->stats)
    print_stats (&run, &device);
  return TRUE;
}
