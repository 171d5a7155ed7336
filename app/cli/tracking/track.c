#include <glib/gi18n.h>

#include "app/cli/commands.h"
#include "app/cli/live/live.h"
#include "app/cli/progress.h"
#include "app/cli/tracking/follow-flags.h"
#include "app/cli/tracking/request.h"
#include "app/cli/tracking/tracker-flags.h"
#include "app/cli/values.h"

/* The options as they were typed. */
typedef struct {
  GStrv boxes;
  LmpTrackerFlags tracker;
  const char *from, *to, *save_target, *format, *output, *record, *device;
  gboolean turning, stats;
  LmpFollowFlags follow;
} Options;

static GStrv
parse_options (int argc, char **argv, Options *o, GError **error)
{
  const GOptionEntry entries[] = {
    { "box", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &o->boxes,
      N_ ("Track what is in this box on the first frame; repeat for more targets"),
      N_ ("X,Y,W,H") },
    { "turning", 0, 0, G_OPTION_ARG_NONE, &o->turning,
      N_ ("Let the boxes turn; rows gain the angle, in degrees clockwise") },
    { "from", 0, 0, G_OPTION_ARG_FILENAME, &o->from, N_ ("The first frame (default: 0)"), "N" },
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &o->to,
      N_ ("The last frame; below --from, track backwards"), "N" },
    { "save-target", 0, 0, G_OPTION_ARG_FILENAME, &o->save_target,
      N_ ("Save what was learned; further targets go to NAME-ID.EXT"), N_ ("FILE") },
    lmp_tracker_flags_without_entry (&o->tracker),
    lmp_tracker_flags_set_entry (&o->tracker),
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &o->format,
      N_ ("csv (the default), jsonl, boxes, mot, mot-gt, cvat, cvat-images, coco, yolo, yolo-obb, "
          "voc, opencv, mlt or motion"),
      N_ ("FORMAT") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &o->output,
      N_ ("Write to PATH; NAME.limpet is a project"), N_ ("PATH") },
    LMP_CLI_LIVE_ENTRIES,
    { "record", 0, 0, G_OPTION_ARG_FILENAME, &o->record,
      N_ ("Record a live source, with a project beside it"), N_ ("VIDEO") },
    lmp_cli_device_entry (&o->device),
    lmp_cli_stats_entry (&o->stats),
    { NULL },
  };
  g_autofree GOptionEntry *all = lmp_follow_flags_list (&o->follow, entries);

  return lmp_cli_parse (argc, argv, _ ("VIDEO|URI"), 0, 1, all, error);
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
  return TRUE;
}

static gboolean
parse_settings (const Options *options, LmpTrackerSettings *settings, GError **error)
{
  if (!lmp_tracker_flags_read (&options->tracker, settings, error))
    return FALSE;
  settings->turning = options->turning;
  return TRUE;
}

/* What this leaves in @request belongs to @options. */
static gboolean
choose_detector (Options *options, LmpTrackRequest *request, GError **error)
{
  LmpFollowFlags *flags = &options->follow;
  gboolean avoids_network =
      options->tracker.without != NULL &&
      g_strv_contains ((const char *const *) options->tracker.without, "network");

  if (!lmp_follow_flags_apply (flags, avoids_network, error))
    return FALSE;
  request->detector = &flags->detector;
  request->find = flags->find;
  request->extras |= flags->names_classes ? LMP_EXTRA_CLASS : LMP_EXTRA_NONE;
  request->stock_cascade = flags->stock_cascade;
  request->stock_use = flags->stock_use;
  return TRUE;
}

static gboolean
check_request (const LmpTrackRequest *request, const LmpSource *source, GError **error)
{
  guint targets = request->boxes->len + request->n_targets;
  gboolean is_demo = source != NULL && source->kind == LMP_SOURCE_DEMO;

  if (targets == 0 && request->find == NULL && !is_demo)
    return lmp_cli_usage_error (
        error, _ ("Say what to track, with --box, --target, --find or --auto-start"));
  if (targets == 0 && request->find != NULL && request->settings.turning)
    return lmp_cli_usage_error (
        error, _ ("--turning needs --box or --target: objects that are found stay upright"));
  if (targets > LMP_MAX_TARGETS)
    return lmp_cli_usage_error (error, _ ("There can be at most %d targets"), LMP_MAX_TARGETS);
  if (source == NULL && request->record != NULL)
    return lmp_cli_usage_error (error, _ ("--record is for a live source"));
  return TRUE;
}

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  Options options = { 0 };
  g_auto (GStrv) operands = parse_options (argc, argv, &options, error);
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (LmpBox));
  g_autoptr (LmpSource) source = NULL;
  LmpTrackRequest request = {
    .boxes = boxes,
    .targets = (const char *const *) options.follow.targets,
    .n_targets = options.follow.targets != NULL ? g_strv_length (options.follow.targets) : 0,
    .save_target = options.save_target,
    .format = options.format,
    .output = options.output,
    .record = options.record,
    .device = options.device,
    .stats = options.stats,
    .extras = options.turning ? LMP_EXTRA_ANGLE : LMP_EXTRA_NONE,
  };

  if (operands == NULL || !parse_boxes (&options, boxes, error) ||
      !lmp_cli_parse_frame ("--from", options.from, &request.from, error) ||
      !lmp_cli_parse_frame ("--to", options.to, &request.to, error) ||
      !parse_settings (&options, &request.settings, error) ||
      !lmp_cli_live_get_source (operands[0], &source, error))
    return FALSE;

  /* The first run compiles the kernels, and would seem to hang. */
  lmp_cli_show_status (_ ("Preparing the tracker…"));
  gboolean done = choose_detector (&options, &request, error) &&
                  check_request (&request, source, error) &&
                  (source != NULL ? lmp_cli_track_live (source, &request, interrupt, error)
                                  : lmp_cli_track_file (operands[0], &request, interrupt, error));
  lmp_follow_flags_clear (&options.follow);
  return done;
}

const LmpCommand lmp_command_track = { "track", N_ ("Follow targets through a video, or live"), run,
                                       "walk.mp4 --box 130,96,48,48 -o walk.limpet" };
