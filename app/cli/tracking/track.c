#include <glib/gi18n.h>

#include "app/cli/live/live.h"
#include "app/cli/tracking/sink.h"
#include "app/cli/tracking/video.h"
#include "core/annotation/output.h"
#include "core/detect/cascade-file.h"
#include "core/jobs/tracking/range.h"
#include "core/jobs/tracking/targets.h"

#define FACE_CASCADE "frontalface_default"

/* The options as they were typed. */
typedef struct {
  GStrv boxes, targets, without, settings;
  char *from, *to, *save_target, *cascade, *format, *output, *record, *device;
  gboolean auto_start, stats;
} Options;

static void
clear_options (Options *options)
{
  GStrv lists[] = { options->boxes, options->targets, options->without, options->settings };
  char *strings[] = { options->from,   options->to,     options->save_target, options->cascade,
                      options->format, options->output, options->record,      options->device };

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    g_strfreev (lists[i]);
  for (guint i = 0; i < G_N_ELEMENTS (strings); i++)
    g_free (strings[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, clear_options)

static GStrv
parse_options (int argc, char **argv, Options *o, GError **error)
{
  const GOptionEntry entries[] = {
    { "box", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &o->boxes,
      N_ ("Track what is in this box on the first frame; repeat for more targets"),
      N_ ("X,Y,W,H") },
    { "target", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &o->targets,
      N_ ("Find and track a saved target; repeat for more"), N_ ("FILE") },
    { "auto-start", 0, 0, G_OPTION_ARG_NONE, &o->auto_start,
      N_ ("Start a target on each new face, or on each new object of --cascade") },
    { "from", 0, 0, G_OPTION_ARG_FILENAME, &o->from, N_ ("The first frame (default: 0)"), "N" },
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &o->to,
      N_ ("The last frame; below --from, track backwards"), "N" },
    { "save-target", 0, 0, G_OPTION_ARG_FILENAME, &o->save_target,
      N_ ("Save what was learned; further targets go to NAME-ID.EXT"), N_ ("FILE") },
    { "cascade", 0, 0, G_OPTION_ARG_FILENAME, &o->cascade,
      N_ ("The stock cascade that helps: auto (the default), none, a name or a file"),
      N_ ("CASCADE") },
    { "without", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &o->without,
      N_ ("Leave out detector, ncc, mean-shift or filter"), N_ ("PART") },
    { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &o->settings,
      N_ ("Change one of the tracker's settings"), N_ ("NAME=VALUE") },
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &o->format,
      N_ ("csv (the default), jsonl, boxes, mot, cvat, coco, yolo, voc, mlt or opencv"),
      N_ ("FORMAT") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &o->output,
      N_ ("Write to PATH; NAME.limpet is a project"), N_ ("PATH") },
    LMP_CLI_LIVE_ENTRIES,
    { "record", 0, 0, G_OPTION_ARG_FILENAME, &o->record,
      N_ ("Record a live source, with a project beside it"), N_ ("VIDEO") },
    { "device", 0, 0, G_OPTION_ARG_FILENAME, &o->device,
      N_ ("The OpenCL device: a number, gpu, cpu or part of its name"), N_ ("DEVICE") },
    { "stats", 0, 0, G_OPTION_ARG_NONE, &o->stats, N_ ("Print each stage's time") },
    { NULL },
  };

  return lmp_cli_parse (argc, argv, _ ("VIDEO|URI"), 0, 1, entries, error);
}

static guint
count (const char *const *list)
{
  return list != NULL ? g_strv_length ((GStrv) list) : 0;
}

static gboolean
parse_boxes (const Options *options, GArray *boxes, GError **error)
{
  for (char **text = options->boxes; text != NULL && *text != NULL; text++) {
    LmpBox box;

    if (!lmp_cli_parse_box ("--box", *text, &box, error))
      return FALSE;
    g_array_append_val (boxes, box);
  }
  if (boxes->len + count ((const char *const *) options->targets) > LMP_MAX_TARGETS)
    return lmp_cli_usage_error (error, _ ("There can be at most %d targets"), LMP_MAX_TARGETS);
  return TRUE;
}

static gboolean
parse_settings (const Options *options, LmpTrackerSettings *settings, GError **error)
{
  *settings = lmp_tracker_settings_default ();
  for (char **part = options->without; part != NULL && *part != NULL; part++) {
    if (!lmp_tracker_settings_leave_out (settings, *part, error))
      return lmp_cli_blame_usage (error);
  }
  for (char **text = options->settings; text != NULL && *text != NULL; text++) {
    if (!lmp_tracker_settings_parse (settings, *text, error))
      return lmp_cli_blame_usage (error);
  }
  return TRUE;
}

/* The caller owns the cascade that it leaves in @request. */
static gboolean
choose_cascade (const Options *options, LmpCliLiveTrack *request, GError **error)
{
  gboolean automatic = options->cascade == NULL || g_str_equal (options->cascade, "auto");
  gboolean none = g_strcmp0 (options->cascade, "none") == 0;

  if (options->auto_start && (none || request->settings.without & LMP_PART_DETECTOR))
    return lmp_cli_usage_error (error, _ ("--auto-start needs the detector and a cascade"));
  if (!options->auto_start && (automatic || none)) {
    request->stock_use = none ? LMP_STOCK_NONE : LMP_STOCK_AUTO;
    return TRUE;
  }
  request->stock_use = options->auto_start ? LMP_STOCK_START : LMP_STOCK_HELP;
  request->stock_cascade = lmp_cascade_load (automatic ? FACE_CASCADE : options->cascade, error);
  return request->stock_cascade != NULL;
}

static gboolean
place_boxes (const LmpCliLiveTrack *request, LmpVideo *video, gint64 number, GArray *placements,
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

static LmpTracker *
make_tracker (LmpQueue *queue, const LmpCliLiveTrack *request, GError **error)
{
  g_autoptr (LmpTracker) tracker = lmp_tracker_new (queue, &request->settings);

  lmp_tracker_set_stock_cascade (tracker, request->stock_use, request->stock_cascade);
  for (guint i = 0; i < count (request->targets); i++) {
    if (!lmp_target_load (tracker, request->boxes->len + i + 1, request->targets[i], error))
      return NULL;
  }
  return g_steal_pointer (&tracker);
}

static gboolean
track_range (LmpVideo *video, const LmpRangeRequest *range, const LmpCliLiveTrack *request,
             LmpSink *sink, GCancellable *interrupt, GError **error)
{
  g_autoptr (LmpQueue) queue =
      lmp_queue_open (request->device, request->stats ? LMP_QUEUE_TIMED : LMP_QUEUE_DEFAULT, error);
  g_autoptr (LmpTracker) tracker = queue != NULL ? make_tracker (queue, request, error) : NULL;
  if (tracker == NULL || !lmp_sink_open (sink, video, request->boxes->len, error) ||
      (request->stats && !lmp_tracker_warm_up (tracker, error)))
    return FALSE;

  /* A bar would tangle with rows on the same terminal. */
  LmpProgressFunc progress = lmp_sink_prints_rows (sink) ? NULL : lmp_cli_show_progress;
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (GError) failure = NULL;
  g_array_unref (lmp_queue_take_timings (queue));
  lmp_range_track (tracker, video, range, lmp_sink_add, progress, sink, interrupt, &failure);
  g_timer_stop (timer);
  lmp_cli_end_progress ();

  /* What was tracked before a damaged frame is kept. */
  gint64 frames = lmp_sink_count_frames (sink);
  if (failure == NULL || (frames > 0 && g_error_matches (failure, LMP_ERROR, LMP_ERROR_FORMAT))) {
    if (!lmp_sink_finish (sink, interrupt, error) ||
        (request->save_target && !lmp_target_save_all (tracker, request->save_target, error)))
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
  }
  return TRUE;
}

static gboolean
track_file (const char *path, const LmpCliLiveTrack *request, GCancellable *interrupt,
            GError **error)
{
  guint targets = request->boxes->len + count (request->targets);

  if (targets == 0 && request->stock_use != LMP_STOCK_START)
    return lmp_cli_usage_error (error,
                                _ ("Say what to track, with --box, --target or --auto-start"));
  if (request->record != NULL)
    return lmp_cli_usage_error (error, _ ("--record is for a live source"));
  g_autoptr (LmpSink) sink = lmp_sink_new (request->format, request->output, targets, error);
  if (sink == NULL || !lmp_output_check_distinct (request->save_target, path, error) ||
      !lmp_cli_check_writable (request->save_target, error))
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

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  g_auto (Options) options = { 0 };
  g_auto (GStrv) operands = parse_options (argc, argv, &options, error);
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (LmpBox));
  g_autoptr (LmpSource) source = NULL;
  LmpCliLiveTrack request = {
    .boxes = boxes,
    .targets = (const char *const *) options.targets,
    .save_target = options.save_target,
    .format = options.format,
    .output = options.output,
    .record = options.record,
    .device = options.device,
    .stats = options.stats,
  };

  if (operands == NULL || !parse_boxes (&options, boxes, error) ||
      !lmp_cli_parse_frame ("--from", options.from, &request.from, error) ||
      !lmp_cli_parse_frame ("--to", options.to, &request.to, error) ||
      !parse_settings (&options, &request.settings, error) ||
      !lmp_cli_live_get_source (operands[0], &source, error) ||
      !choose_cascade (&options, &request, error))
    return FALSE;

  gboolean done = source != NULL ? lmp_cli_live_track (source, &request, interrupt, error)
                                 : track_file (operands[0], &request, interrupt, error);
  g_clear_pointer (&request.stock_cascade, lmp_cascade_unref);
  return done;
}

const LmpCommand lmp_command_track = { "track", N_ ("Follow targets through a video, or live"),
                                       run };
