#include <glib/gi18n.h>
#include <unistd.h>

#include "app/cli/commands.h"
#include "app/cli/detection/find-flags.h"
#include "app/cli/live/live.h"
#include "app/cli/progress.h"
#include "app/cli/values.h"
#include "app/cli/video.h"
#include "core/base/output.h"
#include "core/detect/finder.h"
#include "core/jobs/detection/report.h"
#include "core/jobs/tracking/prefetch.h"
#include "core/media/picture.h"

typedef struct {
  /* As typed. */
  LmpFindFlags find;
  const char *from_text, *to_text, *output_path, *draw, *explain, *device;
  gboolean nearby, stages, stats;

  const char *source_name;
  gint64 from, to;
  LmpBox box;
  gboolean is_live, draws_into_folder;
  GCancellable *interrupt;
  LmpQueue *queue;
  LmpDetector *detector;   /* for a cascade */
  LmpObjectFinder *finder; /* for networks */
  LmpImage image;
  LmpOutput *output;
  GString *rows;
  gint64 frames, started;
} Detect;

static void
detect_clear (Detect *self)
{
  g_string_free (self->rows, TRUE);
  g_clear_pointer (&self->output, lmp_output_free);
  g_clear_pointer (&self->detector, lmp_detector_free);
  g_clear_pointer (&self->finder, lmp_object_finder_free);
  lmp_image_clear (&self->image);
  g_clear_pointer (&self->queue, lmp_queue_free);
  lmp_find_flags_clear (&self->find);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Detect, detect_clear)

static GStrv
parse_flags (Detect *self, int argc, char **argv, GError **error)
{
  const GOptionEntry own[] = {
    { "from", 0, 0, G_OPTION_ARG_FILENAME, &self->from_text, N_ ("The first frame (default: 0)"),
      "N" },
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &self->to_text, N_ ("The last frame"), "N" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output_path, N_ ("Write the rows to FILE"),
      N_ ("FILE") },
    { "draw", 0, 0, G_OPTION_ARG_FILENAME, &self->draw,
      N_ ("Save the picture with its hits drawn; for several frames, name a folder"), N_ ("PATH") },
    { "stages", 0, 0, G_OPTION_ARG_NONE, &self->stages,
      N_ ("Print the windows left after each stage, instead of the hits") },
    { "explain", 0, 0, G_OPTION_ARG_FILENAME, &self->explain,
      N_ ("Print what became of the window nearest to this box, instead of the hits"), "X,Y,W,H" },
    { "nearby", 0, 0, G_OPTION_ARG_NONE, &self->nearby,
      N_ ("With --explain, take the window around the box that got furthest") },
    LMP_CLI_LIVE_ENTRIES,
    lmp_cli_device_entry (&self->device),
    lmp_cli_stats_entry (&self->stats),
    { NULL },
  };
  g_autofree GOptionEntry *entries = lmp_find_flags_list (&self->find, own);

  return lmp_cli_parse (argc, argv, _ ("VIDEO|URI"), 0, 1, entries, error);
}

static gboolean
check_flags (Detect *self, GError **error)
{
  if (self->explain != NULL && (self->stages || self->draw != NULL))
    return lmp_cli_usage_error (error, _ ("--explain goes with neither --stages nor --draw"));
  if ((self->explain != NULL || self->stages) && self->find.scan.cascade_name == NULL)
    return lmp_cli_usage_error (error, _ ("%s needs --cascade"),
                                self->stages ? "--stages" : "--explain");
  if (self->explain == NULL && self->nearby)
    return lmp_cli_usage_error (error, _ ("--nearby needs --explain"));
  if (g_strcmp0 (self->draw, "-") == 0 && self->output_path == NULL)
    return lmp_cli_usage_error (error,
                                _ ("To draw to standard output, send the rows elsewhere with -o"));
  return lmp_cli_parse_frame ("--from", self->from_text, &self->from, error) &&
         lmp_cli_parse_frame ("--to", self->to_text, &self->to, error) &&
         lmp_cli_parse_box ("--explain", self->explain, &self->box, error);
}

static gboolean
choose_drawing (Detect *self, GError **error)
{
  gboolean one_frame = self->to >= 0 && MAX (self->from, 0) == self->to;
  gboolean is_folder =
      g_str_has_suffix (self->draw, "/") || g_file_test (self->draw, G_FILE_TEST_IS_DIR);

  if (one_frame && !is_folder)
    return TRUE;
  if (!is_folder && g_regex_match_simple ("^-$|\\.\\w{3,4}$", self->draw, G_REGEX_RAW, 0))
    return lmp_cli_usage_error (
        error, _ ("--draw %s can hold one frame: choose it with --from and --to, or name a folder"),
        self->draw);
  self->draws_into_folder = TRUE;
  return TRUE;
}

/* @source is NULL for a file. */
static gboolean
check_outputs (Detect *self, const LmpSource *source, GError **error)
{
  g_autoptr (LmpGuard) guard = lmp_guard_new ();

  lmp_guard_add_input (guard, self->source_name);
  lmp_guard_add_source (guard, source);
  lmp_find_flags_protect (&self->find, guard);
  return (self->draw == NULL || choose_drawing (self, error)) &&
         lmp_guard_check (guard, self->output_path, LMP_WRITES_TEXT, error) &&
         lmp_guard_check (guard, self->draw,
                          self->draws_into_folder ? LMP_WRITES_DRAWINGS : LMP_WRITES_PICTURE,
                          error);
}

static LmpDetectParts
get_parts (const Detect *self)
{
  return self->stages ? LMP_DETECT_COUNTS : LMP_DETECT_HITS;
}

/* For a live source that waits for its first frame, so that one that fails to open leaves an
 * earlier file alone. */
static gboolean
open_output (Detect *self, GError **error)
{
  if (self->output == NULL)
    self->output = lmp_output_open (self->output_path,
                                    self->is_live ? LMP_OUTPUT_DIRECT : LMP_OUTPUT_ATOMIC, error);
  return self->output != NULL;
}

static gboolean
make_detector (Detect *self, GError **error)
{
  const LmpFindSettings *settings = &self->find.settings;
  gboolean warms_up = self->is_live || self->stats;

  if (settings->cascade != NULL) {
    self->detector = lmp_detector_new (self->queue, settings->cascade);
    return !warms_up ||
           lmp_detector_warm_up (self->detector, &settings->scan, get_parts (self), error);
  }
  self->finder = lmp_object_finder_new (self->queue, settings, error);
  return self->finder != NULL && (!warms_up || lmp_object_finder_warm_up (self->finder, error));
}

static const char *
get_header (const Detect *self)
{
  if (self->explain != NULL)
    return LMP_VERDICT_HEADER;
  if (self->stages)
    return LMP_STAGES_HEADER;
  return self->finder != NULL || self->find.classes != NULL ? LMP_OBJECTS_HEADER : LMP_HITS_HEADER;
}

static gboolean
start (Detect *self, const LmpSource *source, GError **error)
{
  self->is_live = source != NULL;
  if (!check_outputs (self, source, error))
    return FALSE;
  self->queue =
      lmp_queue_open (self->device, self->stats ? LMP_QUEUE_TIMED : LMP_QUEUE_DEFAULT, error);
  if (self->queue == NULL || !make_detector (self, error))
    return FALSE;
  g_array_unref (lmp_queue_take_timings (self->queue));

  g_string_append (self->rows, get_header (self));
  self->started = g_get_monotonic_time ();
  return self->is_live || open_output (self, error);
}

static gboolean
draw (const Detect *self, const LmpFrame *frame, const GArray *hits, GError **error)
{
  g_autoptr (LmpFrame) picture = lmp_report_draw (frame, hits);
  g_autofree char *name = g_strdup_printf ("%06" G_GINT64_FORMAT ".png", frame->number);
  g_autofree char *path =
      g_build_filename (self->draw, self->draws_into_folder ? name : NULL, NULL);

  if (self->draws_into_folder && g_mkdir_with_parents (self->draw, 0777) != 0)
    return lmp_fail_with_errno (self->draw, error);
  return lmp_picture_save (picture, path, LMP_DRAWING_COMMENT, error);
}

/* The detector's complaints about a picture do not know its name. */
static gboolean
blame_source (const Detect *self, GError **error)
{
  if (self->source_name != NULL && g_error_matches (*error, LMP_ERROR, LMP_ERROR_INVALID))
    g_prefix_error (error, "%s: ", self->source_name);
  return FALSE;
}

static gboolean
explain (Detect *self, LmpFrame *frame, GError **error)
{
  LmpWindowVerdict verdict;

  if (!lmp_detector_explain (self->detector, frame, &self->find.settings.scan, &self->box,
                             self->nearby, &verdict, self->interrupt, error))
    return blame_source (self, error);
  lmp_report_verdict (self->rows, frame->number, &verdict);
  return TRUE;
}

static gboolean
run_cascade (Detect *self, LmpFrame *frame, GError **error)
{
  const LmpFindSettings *settings = &self->find.settings;
  g_autoptr (LmpDetection) detection = lmp_detector_run (self->detector, frame, &settings->scan,
                                                         get_parts (self), self->interrupt, error);

  if (detection == NULL)
    return blame_source (self, error);
  if (self->draw != NULL && !draw (self, frame, detection->hits, error))
    return FALSE;
  if (self->stages)
    lmp_report_stages (self->rows, frame->number, detection);
  for (guint i = 0; !self->stages && i < detection->hits->len; i++)
    lmp_report_hit (self->rows, frame->number, &g_array_index (detection->hits, LmpHit, i),
                    settings->classes != NULL ? settings->classes[0] : NULL);
  return TRUE;
}

static gboolean
run_networks (Detect *self, LmpFrame *frame, GError **error)
{
  lmp_image_upload (&self->image, self->queue, frame, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);

  g_autoptr (GArray) objects = lmp_object_finder_find (self->finder, &self->image, error);
  if (objects == NULL)
    return blame_source (self, error);

  g_autoptr (GArray) hits = lmp_report_round (objects);
  if (self->draw != NULL && !draw (self, frame, hits, error))
    return FALSE;
  for (guint i = 0; i < hits->len; i++)
    lmp_report_hit (self->rows, frame->number, &g_array_index (hits, LmpHit, i),
                    lmp_object_finder_get_class_name (self->finder,
                                                      g_array_index (objects, LmpObject, i).class));
  return TRUE;
}

static gboolean
take_frame (LmpFrame *frame, gpointer data, GError **error)
{
  Detect *self = data;

  if (!(self->finder != NULL    ? run_networks (self, frame, error)
        : self->explain != NULL ? explain (self, frame, error)
                                : run_cascade (self, frame, error)))
    return FALSE;
  self->frames++;
  return open_output (self, error) && lmp_output_drain (self->output, self->rows, error);
}

static gboolean
finish (Detect *self, GError **error)
{
  if (self->stats) {
    g_autoptr (GArray) timings = lmp_queue_take_timings (self->queue);
    lmp_cli_print_timings (lmp_queue_get_device (self->queue), timings, self->frames,
                           (double) (g_get_monotonic_time () - self->started) / G_USEC_PER_SEC);
  }
  return open_output (self, error) && lmp_output_drain (self->output, self->rows, error) &&
         lmp_output_commit (self->output, error);
}

static gboolean
take_range (Detect *self, LmpVideo *video, GError **error)
{
  g_autoptr (LmpPrefetch) prefetch =
      lmp_prefetch_new (video, self->from, self->to, self->interrupt);
  gint64 total = ABS (self->to - self->from) + 1;
  /* A bar would tangle with rows on the same terminal. */
  gboolean shows_bar = total > 1 && !isatty (lmp_output_get_fd (self->output));

  while (self->frames < total) {
    g_autoptr (LmpFrame) frame = lmp_prefetch_next (prefetch, error);

    if (frame == NULL || !take_frame (frame, self, error))
      return FALSE;
    if (shows_bar)
      lmp_cli_show_progress (self->frames, total, NULL);
  }
  return TRUE;
}

static gboolean
detect_in_file (Detect *self, GError **error)
{
  g_autoptr (LmpVideo) video = lmp_video_open (self->source_name, self->interrupt, error);
  if (video == NULL || !lmp_cli_fit_range (video, &self->from, &self->to, error) ||
      !start (self, NULL, error))
    return FALSE;

  if (!take_range (self, video, error)) {
    /* What was found before a damaged frame is kept. */
    if (self->frames > 0 && g_error_matches (*error, LMP_ERROR, LMP_ERROR_FORMAT))
      lmp_output_commit (self->output, NULL);
    return FALSE;
  }
  if (self->to == lmp_video_get_info (video)->frames - 1)
    lmp_cli_warn_of_damage (video);
  return finish (self, error);
}

static gboolean
detect_live (Detect *self, LmpSource *source, GError **error)
{
  if (!start (self, source, error))
    return FALSE;
  if (!lmp_cli_live_read (source, self->from, self->to, take_frame, self, self->interrupt, error)) {
    /* Ctrl-C is how a live run ends, also in the middle of a scan. */
    if (!g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
      return FALSE;
    g_clear_error (error);
  }
  return finish (self, error);
}

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  g_auto (Detect) self = { .interrupt = interrupt, .rows = g_string_new (NULL) };
  g_auto (GStrv) operands = parse_flags (&self, argc, argv, error);
  g_autoptr (LmpSource) source = NULL;

  if (operands == NULL || !check_flags (&self, error) ||
      !lmp_cli_live_get_source (operands[0], &source, error) ||
      !lmp_find_flags_apply (&self.find, NULL, error))
    return FALSE;
  if (source != NULL)
    return detect_live (&self, source, error);
  self.source_name = operands[0];
  return detect_in_file (&self, error);
}

const LmpCommand lmp_command_detect = { "detect", N_ ("Find objects with a network or a cascade"),
                                        run, "walk.mp4 --find person,car" };
