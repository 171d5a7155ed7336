/* `track` on a file: every frame of a range, in this thread. */
#include "app/cli/cli.h"
#include "app/cli/progress.h"
#include "app/cli/tracking/sink.h"
#include "app/cli/video.h"
#include "core/jobs/tracking/range.h"
#include "core/jobs/tracking/targets.h"

static gboolean
place_boxes (const LmpTrackRequest *request, LmpVideo *video, gint64 number, GArray *placements,
             GCancellable *interrupt, GError **error)
{
  g_autoptr (LmpFrame) frame = lmp_video_read (video, number, interrupt, error);
  if (frame == NULL)
    return FALSE;

  for (guint i = 0; i < request->boxes->len; i++) {
    LmpPlacement placement = { number, i + 1, g_array_index (request->boxes, LmpBox, i) };

    if (!lmp_tracker_check_box (&placement.box, frame->width, frame->height, error)) {
      g_prefix_error (error, "%s: ", lmp_video_get_path (video));
      return lmp_cli_blame_usage (error);
    }
    g_array_append_val (placements, placement);
  }
  return TRUE;
}

static LmpMulti *
set_up (LmpQueue *queue, const LmpTrackRequest *request, const LmpSink *sink, GError **error)
{
  g_autoptr (LmpMulti) multi = lmp_multi_new (queue, &request->settings);
  LmpTracker *tracker = lmp_multi_get_tracker (multi);

  lmp_tracker_set_stock_cascade (tracker, request->stock_use, request->stock_cascade);
  if (!lmp_multi_find (multi, request->find, error))
    return NULL;
  /* Hindsight gives new ids, which those of the saved targets would not match. */
  if (request->find != NULL && lmp_sink_allows_hindsight (sink) && request->save_target == NULL)
    lmp_multi_use_hindsight (multi);
  for (guint i = 0; i < request->n_targets; i++) {
    if (!lmp_target_load (tracker, request->boxes->len + i + 1, request->targets[i], error))
      return NULL;
  }
  return g_steal_pointer (&multi);
}

static gboolean
track_range (LmpVideo *video, const LmpRangeRequest *range, const LmpTrackRequest *request,
             LmpSink *sink, GCancellable *interrupt, GError **error)
{
  g_autoptr (LmpQueue) queue =
      lmp_queue_open (request->device, request->stats ? LMP_QUEUE_TIMED : LMP_QUEUE_DEFAULT, error);
  g_autoptr (LmpMulti) multi = queue != NULL ? set_up (queue, request, sink, error) : NULL;
  LmpTracker *tracker = multi != NULL ? lmp_multi_get_tracker (multi) : NULL;
  if (tracker == NULL || !lmp_sink_open (sink, video, interrupt, error) ||
      (request->stats && !lmp_multi_warm_up (multi, error)))
    return FALSE;

  /* A bar would tangle with rows on the same terminal. */
  LmpProgressFunc progress = lmp_sink_prints_rows (sink) ? NULL : lmp_cli_show_progress;
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (GError) failure = NULL;
  g_array_unref (lmp_queue_take_timings (queue));
  lmp_range_track (multi, video, range, lmp_sink_add, progress, sink, interrupt, &failure);
  g_timer_stop (timer);
  lmp_cli_end_progress ();
  if (lmp_multi_is_full (multi)) {
    g_autofree char *limit = lmp_multi_describe_limit ();
    lmp_cli_tell (limit);
  }

  /* What was tracked before a damaged frame is kept. */
  gint64 frames = lmp_sink_count_frames (sink);
  if (failure == NULL || (frames > 0 && g_error_matches (failure, LMP_ERROR, LMP_ERROR_FORMAT))) {
    lmp_multi_conclude (multi, lmp_sink_add_late, sink);
    if (!lmp_sink_finish (sink, interrupt, error) ||
        (request->save_target != NULL &&
         !(lmp_multi_adopt_all (multi, error) &&
           lmp_target_save_all (tracker, request->save_target, error))))
      return FALSE;
  }
  if (failure != NULL) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return FALSE;
  }
  if (request->stats) {
    g_autoptr (GArray) timings = lmp_queue_take_timings (queue);
    lmp_cli_print_timings (lmp_queue_get_device (queue), timings, frames,
                           g_timer_elapsed (timer, NULL));
    lmp_cli_print_network_use (lmp_tracker_uses_network (tracker));
  }
  return TRUE;
}

gboolean
lmp_cli_track_file (const char *path, const LmpTrackRequest *request, GCancellable *interrupt,
                    GError **error)
{
  g_autoptr (LmpSink) sink = lmp_sink_new (request, path, error);
  if (sink == NULL)
    return FALSE;

  g_autoptr (GArray) placements = g_array_new (FALSE, FALSE, sizeof (LmpPlacement));
  LmpRangeRequest range = { request->from, request->to, placements };
  g_autoptr (LmpVideo) video = lmp_video_open (path, interrupt, error);
  if (video == NULL || !lmp_cli_fit_range (video, &range.from, &range.to, error) ||
      !place_boxes (request, video, range.from, placements, interrupt, error) ||
      !track_range (video, &range, request, sink, interrupt, error))
    return FALSE;
  lmp_cli_warn_of_damage (video);
  return TRUE;
}
