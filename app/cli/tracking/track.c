#include <glib/gi18n.h>

#include "app/cli/commands.h"
#include "app/cli/live/live.h"
#include "app/cli/progress.h"
#include "app/cli/tracking/request.h"
#include "app/cli/tracking/tracker-flags.h"
#include "app/cli/values.h"

#define FACE_CLASS "face"
#define FACE_CASCADE "frontalface_default"

/* The options as they were typed. */
typedef struct {
  GStrv boxes, targets;
  LmpTrackerFlags tracker;
  const char *from, *to, *save_target, *format, *output, *record, *device;
  gboolean auto_start, turning, stats;
  LmpFindFlags detector;
} Options;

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
      N_ ("Follow every face, or every object of --cascade") },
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
  g_autofree GOptionEntry *all = lmp_find_flags_list (&o->detector, entries);

  for (GOptionEntry *entry = all; entry->long_name != NULL; entry++)
    if (entry->arg_data == &o->detector.scan.cascade_name)
      entry->description =
          N_ ("The stock cascade that helps, or finds: auto (the default), none, a name or a file");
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

/* Whether --auto-start, with no detector named, finds faces with the network. */
static gboolean
prefers_network (const Options *options)
{
  const LmpFindFlags *flags = &options->detector;
  g_auto (LmpFindSettings) faces = lmp_find_settings_for_classes (FACE_CLASS);

  if (flags->min_score != NULL || flags->detail != NULL)
    return TRUE;
  return lmp_scan_flags_name_cascade_flag (&flags->scan) == NULL &&
         (options->tracker.without == NULL ||
          !g_strv_contains ((const char *const *) options->tracker.without, "network")) &&
         lmp_find_settings_check_installed (&faces, NULL);
}

static gboolean
has_detector_options (const LmpFindFlags *flags)
{
  const LmpScanFlags *scan = &flags->scan;

  return flags->min_score != NULL || flags->detail != NULL || scan->min_size != NULL ||
         scan->max_size != NULL || scan->region != NULL || scan->mask != NULL || scan->largest ||
         lmp_scan_flags_name_cascade_flag (scan) != NULL;
}

/* A cascade that is named helps the drawn targets, and is the detector if there is one. What this
 * leaves in @request belongs to @options. */
static gboolean
choose_detector (Options *options, LmpTrackRequest *request, GError **error)
{
  LmpFindFlags *flags = &options->detector;
  gboolean names_classes = flags->classes != NULL || flags->model != NULL;
  gboolean finds = names_classes || options->auto_start;
  gboolean none = g_strcmp0 (flags->scan.cascade_name, "none") == 0;

  if (none || g_strcmp0 (flags->scan.cascade_name, "auto") == 0)
    flags->scan.cascade_name = NULL;
  if (!finds && has_detector_options (flags))
    return lmp_cli_usage_error (error, _ ("A detector’s flags need --find or --auto-start"));
  if (finds && !names_classes && flags->scan.cascade_name == NULL) {
    if (none)
      return lmp_cli_usage_error (error, _ ("--auto-start needs a cascade"));
    flags->classes = FACE_CLASS;
    flags->scan.cascade_name = prefers_network (options) ? NULL : FACE_CASCADE;
  }
  if ((finds || flags->scan.cascade_name != NULL) && !lmp_find_flags_apply (flags, NULL, error))
    return FALSE;

  request->detector = flags;
  request->find = finds ? &flags->settings : NULL;
  request->extras |= names_classes ? LMP_EXTRA_CLASS : LMP_EXTRA_NONE;
  request->stock_cascade = flags->settings.cascade;
  request->stock_use = request->stock_cascade != NULL ? LMP_STOCK_HELP
                       : none                         ? LMP_STOCK_NONE
                                                      : LMP_STOCK_AUTO;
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
    .targets = (const char *const *) options.targets,
    .n_targets = options.targets != NULL ? g_strv_length (options.targets) : 0,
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
  lmp_find_flags_clear (&options.detector);
  return done;
}

const LmpCommand lmp_command_track = { "track", N_ ("Follow targets through a video, or live"), run,
                                       "walk.mp4 --box 130,96,48,48 -o walk.limpet" };
