#include "core/jobs/tuning/sweep.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/cli/commands.h"
#include "app/cli/detection/find-flags.h"
#include "app/cli/progress.h"
#include "app/cli/tuning/truth-flags.h"
#include "app/cli/values.h"
#include "app/cli/video.h"
#include "core/base/output.h"

#define CASCADE_COLUMNS "scale_factor,min_neighbors"
#define NETWORK_COLUMNS "detail,min_score"
#define OTHER_COLUMNS ",precision,recall,f,false_hits,milliseconds\n"
#define USUAL_FRAMES 100

/* As typed. --scale-factor, --min-neighbors, --detail and --min-score take lists here. */
typedef struct {
  const char *frames, *class_name, *output;
  LmpFindFlags find;
  LmpTruthFlags truth;
} Flags;

static void
flags_clear (Flags *self)
{
  lmp_find_flags_clear (&self->find);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Flags, flags_clear)

static GStrv
parse (int argc, char **argv, Flags *flags, GError **error)
{
  const GOptionEntry own[] = {
    { "frames", 0, 0, G_OPTION_ARG_FILENAME, &flags->frames,
      N_ ("Use this many annotated frames, evenly spread, or 0 for all (default: 100)"), "N" },
    { "class", 0, 0, G_OPTION_ARG_FILENAME, &flags->class_name,
      N_ ("Count only the boxes of this class"), N_ ("NAME") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &flags->output, N_ ("Write the table to a file"),
      N_ ("FILE") },
    { NULL },
  };
  g_autofree GOptionEntry *others = lmp_truth_flags_list (&flags->truth, own);
  g_autofree GOptionEntry *entries = lmp_find_flags_list (&flags->find, others);

  for (GOptionEntry *entry = entries; entry->long_name != NULL; entry++) {
    if (entry->arg_data == &flags->find.scan.scale_factor)
      entry->description = N_ ("The factors to try (default: 1.05,1.1,1.2,1.4)");
    else if (entry->arg_data == &flags->find.scan.min_neighbors)
      entry->description = N_ ("The neighbours to try (default: 1,2,3,5,8,12,20,30)");
    else if (entry->arg_data == &flags->find.detail)
      entry->description = N_ ("The levels of detail to try with a network (default: 0.5,1,1.5,2)");
    else if (entry->arg_data == &flags->find.min_score)
      entry->description = N_ ("The minimum scores to try (default: 0.1 to 0.8)");
    else
      continue;
    entry->arg_description = N_ ("LIST");
  }
  return lmp_cli_parse (argc, argv, _ ("PROJECT"), 1, 1, entries, error);
}

static gboolean
parse_factor (const char *text, double *value, GError **error)
{
  LmpDetectOptions options = lmp_detect_options_default ();

  if (!lmp_cli_parse_real ("--scale-factor", text, &options.scale_factor, error))
    return FALSE;
  *value = options.scale_factor;
  return lmp_detect_options_check (&options, error) || lmp_cli_blame_usage (error);
}

static gboolean
parse_neighbors (const char *text, double *value, GError **error)
{
  int count = 0;
  gboolean parsed = lmp_cli_parse_whole ("--min-neighbors", text, &count, error);

  *value = count;
  return parsed;
}

static gboolean
parse_detail (const char *text, double *value, GError **error)
{
  return lmp_cli_parse_real ("--detail", text, value, error) &&
         (lmp_find_check_detail (*value, error) || lmp_cli_blame_usage (error));
}

static gboolean
parse_score (const char *text, double *value, GError **error)
{
  return lmp_cli_parse_real ("--min-score", text, value, error) &&
         (lmp_find_check_score (*value, error) || lmp_cli_blame_usage (error));
}

/* Takes the flag's @text away from the detector's flags. @values stays NULL if there is none. */
static gboolean
take_list (const char **text, gboolean (*parse_one) (const char *, double *, GError **),
           GArray **values, GError **error)
{
  if (*text == NULL || **text == '\0')
    return TRUE;

  g_auto (GStrv) parts = g_strsplit (*text, ",", 0);
  *text = NULL;
  *values = g_array_new (FALSE, FALSE, sizeof (double));
  for (char **part = parts; *part != NULL; part++) {
    double value;

    if (!parse_one (g_strstrip (*part), &value, error))
      return FALSE;
    g_array_append_val (*values, value);
  }
  return TRUE;
}

static gboolean
take_lists (LmpFindFlags *find, GArray **scales, GArray **thresholds, GError **error)
{
  LmpScanFlags *scan = &find->scan;

  if (scan->cascade_name == NULL)
    return take_list (&find->detail, parse_detail, scales, error) &&
           take_list (&find->min_score, parse_score, thresholds, error);
  if (scan->raw && scan->min_neighbors == NULL)
    scan->min_neighbors = "0";
  return take_list (&scan->scale_factor, parse_factor, scales, error) &&
         take_list (&scan->min_neighbors, parse_neighbors, thresholds, error);
}

static GArray *
list_settings (LmpFindFlags *find, GError **error)
{
  g_autoptr (GArray) scales = NULL;
  g_autoptr (GArray) thresholds = NULL;

  if (!take_lists (find, &scales, &thresholds, error) || !lmp_find_flags_apply (find, NULL, error))
    return NULL;

  GArray *points = lmp_sweep_new ();
  lmp_sweep_add_grid (points, &find->settings, scales, thresholds);
  return points;
}

/* A share that has nothing to count is left empty. */
static void
append_share (GString *text, double share)
{
  g_string_append_c (text, ',');
  if (!isnan (share))
    g_string_append_printf (text, "%.4f", share);
}

static gboolean
write_table (const GArray *points, const Flags *flags, GError **error)
{
  g_autoptr (GString) text =
      g_string_new (flags->find.settings.cascade != NULL ? CASCADE_COLUMNS OTHER_COLUMNS
                                                         : NETWORK_COLUMNS OTHER_COLUMNS);

  for (guint i = 0; i < points->len; i++) {
    const LmpSweepPoint *point = &g_array_index (points, LmpSweepPoint, i);
    const LmpTally *tally = &point->tally;

    g_string_append_printf (text, "%.10g,%.10g", point->scale, point->threshold);
    append_share (text, lmp_tally_get_precision (tally));
    append_share (text, lmp_tally_get_recall (tally));
    append_share (text, lmp_tally_get_f (tally));
    g_string_append_printf (text, ",%.3f,%.2f\n",
                            (double) (tally->reported - tally->right) / point->frames,
                            1000 * point->seconds / point->frames);
  }
  lmp_cli_end_progress ();
  return lmp_output_save (flags->output, text->str, text->len, error);
}

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  g_auto (Flags) flags = { 0 };
  g_auto (GStrv) operands = parse (argc, argv, &flags, error);
  int frames = USUAL_FRAMES;

  if (operands == NULL || !lmp_cli_parse_whole ("--frames", flags.frames, &frames, error))
    return FALSE;
  g_autoptr (GArray) points = list_settings (&flags.find, error);
  if (points == NULL)
    return FALSE;
  g_autoptr (LmpTruth) truth = lmp_truth_flags_open (&flags.truth, operands[0], interrupt, error);
  g_autoptr (LmpGuard) guard = lmp_guard_new ();
  lmp_guard_add_input (guard, operands[0]);
  lmp_guard_add_input (guard, flags.truth.video);
  lmp_find_flags_protect (&flags.find, guard);
  if (truth == NULL || !lmp_truth_keep_class (truth, flags.class_name, error) ||
      !lmp_guard_check (guard, flags.output, LMP_WRITES_TEXT, error))
    return FALSE;
  g_autoptr (LmpQueue) queue = lmp_queue_open (flags.truth.device, LMP_QUEUE_DEFAULT, error);
  if (queue == NULL)
    return FALSE;

  if (!lmp_sweep_run (points, queue, &flags.find.settings, truth,
                      frames > 0 ? (guint) frames : G_MAXUINT, lmp_cli_show_progress, NULL,
                      interrupt, error)) {
    g_prefix_error (error, "%s: ", operands[0]);
    return FALSE;
  }
  return write_table (points, &flags, error);
}

const LmpCommand lmp_command_sweep = { "sweep",
                                       N_ ("Measure a detector’s settings against a project"), run,
                                       "walk.limpet --cascade frontalface_default" };
