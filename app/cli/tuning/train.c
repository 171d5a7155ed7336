#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "app/cli/commands.h"
#include "app/cli/progress.h"
#include "app/cli/tuning/truth-flags.h"
#include "app/cli/values.h"
#include "app/cli/video.h"
#include "core/jobs/tuning/training.h"

#define STAGES_HEADER "stage,features,positives,negatives,hit_rate,false_rate,false_windows"
#define VALIDATION_HEADER ",miss_rate,validation_miss_rate,validation_false_windows"

typedef struct {
  FILE *stream;
  gboolean validates;
} Table;

/* As typed. */
typedef struct {
  const char *output, *features, *window, *stages, *hit_rate, *false_windows, *views, *class_name,
      *backgrounds, *validation;
  gboolean no_mirror, stats;
  LmpTruthFlags truth;
} Flags;

static GStrv
parse (int argc, char **argv, Flags *flags, GError **error)
{
  const GOptionEntry own[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &flags->output, N_ ("The XML file to write"),
      N_ ("FILE") },
    { "features", 0, 0, G_OPTION_ARG_FILENAME, &flags->features, N_ ("haar (the default) or lbp"),
      N_ ("KIND") },
    { "class", 0, 0, G_OPTION_ARG_FILENAME, &flags->class_name,
      N_ ("Learn only the boxes of this class"), N_ ("NAME") },
    { "backgrounds", 0, 0, G_OPTION_ARG_FILENAME, &flags->backgrounds,
      N_ ("A folder of pictures, or a video, without the object"), N_ ("PATH") },
    { "window", 0, 0, G_OPTION_ARG_FILENAME, &flags->window,
      N_ ("The smallest object to find (default: the boxes’ shape, about 24x24)"), "WxH" },
    { "stages", 0, 0, G_OPTION_ARG_FILENAME, &flags->stages,
      N_ ("The most stages to train (default: 20)"), "N" },
    { "hit-rate", 0, 0, G_OPTION_ARG_FILENAME, &flags->hit_rate,
      N_ ("The share of the positives that each stage must pass (default: 0.995)"), N_ ("SHARE") },
    { "false-windows", 0, 0, G_OPTION_ARG_FILENAME, &flags->false_windows,
      N_ ("End at this many ungrouped false hits a frame (default: 2)"), "N" },
    { "views", 0, 0, G_OPTION_ARG_FILENAME, &flags->views,
      N_ ("How many varied positives to make from the boxes (default: 6000)"), "N" },
    { "no-mirror", 0, 0, G_OPTION_ARG_NONE, &flags->no_mirror,
      N_ ("The object never appears mirrored") },
    { "validation", 0, 0, G_OPTION_ARG_FILENAME, &flags->validation,
      N_ ("Set this share of the frames aside, and measure each stage on them"), N_ ("SHARE") },
    lmp_cli_stats_entry (&flags->stats),
    { NULL },
  };
  g_autofree GOptionEntry *entries = lmp_truth_flags_list (&flags->truth, own);

  return lmp_cli_parse (argc, argv, _ ("PROJECT…"), 1, G_MAXUINT, entries, error);
}

static gboolean
read_options (const Flags *flags, guint projects, LmpTrainOptions *options, GError **error)
{
  static const char *const kinds[] = { "haar", "lbp", NULL };
  int kind = options->kind;

  if (flags->output == NULL)
    return lmp_cli_usage_error (error, _ ("Name the cascade’s file, as in -o cascade.xml"));
  if (projects > 1 && (flags->truth.video || flags->truth.from || flags->truth.to))
    return lmp_cli_usage_error (error, _ ("--video, --from and --to are for a single project"));
  if (!lmp_cli_parse_choice ("--features", flags->features, kinds, &kind, error) ||
      !lmp_cli_parse_size ("--window", flags->window, &options->width, &options->height, error) ||
      !lmp_cli_parse_whole ("--stages", flags->stages, &options->stages, error) ||
      !lmp_cli_parse_real ("--hit-rate", flags->hit_rate, &options->hit_rate, error) ||
      !lmp_cli_parse_real ("--false-windows", flags->false_windows, &options->false_windows,
                           error) ||
      !lmp_cli_parse_whole ("--views", flags->views, &options->views, error))
    return FALSE;
  options->kind = kind;
  options->mirror = !flags->no_mirror;
  return lmp_train_options_check (options, error) || lmp_cli_blame_usage (error);
}

static gboolean
read_validation (const Flags *flags, double *share, GError **error)
{
  return lmp_cli_parse_real ("--validation", flags->validation, share, error) &&
         ((*share >= 0 && *share < 1) ||
          lmp_cli_usage_error (error, _ ("The validation share must be at least 0 and below 1")));
}

static gboolean
open_sources (LmpTraining *training, const Flags *flags, GStrv paths, GCancellable *interrupt,
              GError **error)
{
  g_autoptr (LmpGuard) guard = lmp_guard_new ();

  lmp_guard_add_input (guard, flags->truth.video);
  lmp_guard_add_input (guard, flags->backgrounds);
  training->class_name = g_strdup (flags->class_name);
  training->backgrounds = g_strdup (flags->backgrounds);
  training->truths = g_ptr_array_new_with_free_func ((GDestroyNotify) lmp_truth_free);
  for (; *paths != NULL; paths++) {
    LmpTruth *truth = lmp_truth_flags_open (&flags->truth, *paths, interrupt, error);

    if (truth == NULL)
      return FALSE;
    g_ptr_array_add (training->truths, truth);
    lmp_guard_add_input (guard, *paths);
  }
  return lmp_guard_check (guard, flags->output, LMP_WRITES_TEXT, error);
}

/* A figure with nothing to count is empty. */
static void
print_cell (FILE *stream, double value, int digits)
{
  fputc (',', stream);
  if (!isnan (value))
    fprintf (stream, "%.*f", digits, value);
}

static void
print_stage (LmpTrainedStage *taken, gpointer data)
{
  g_autoptr (LmpTrainedStage) stage = taken;
  const LmpStageReport *report = &stage->report;
  const Table *table = data;
  FILE *stream = table->stream;

  lmp_cli_end_progress ();
  if (report->stage == 1)
    fprintf (stream, "%s%s\n", STAGES_HEADER, table->validates ? VALIDATION_HEADER : "");
  fprintf (stream, "%d,%d,%d,%d,%.4f,%.4f,%.2f", report->stage, report->features, report->positives,
           report->negatives, report->hit_rate, report->false_rate, report->false_windows);
  if (table->validates) {
    print_cell (stream, report->miss_rate, 4);
    print_cell (stream, stage->aside.miss_rate, 4);
    print_cell (stream, stage->aside.false_windows, 2);
  }
  fputc ('\n', stream);
  fflush (stream);
}

/* The table of stages makes way when the cascade itself goes to standard output. */
static FILE *
choose_stream (const char *output)
{
  return g_str_equal (output, "-") || g_str_equal (output, "/dev/stdout") ? stderr : stdout;
}

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  Flags flags = { 0 };
  g_auto (LmpTraining)
      training = { .options = lmp_train_options_default (), .on_stage = print_stage };
  g_auto (GStrv) paths = parse (argc, argv, &flags, error);
  gint64 start = g_get_monotonic_time ();

  if (paths == NULL || !read_options (&flags, g_strv_length (paths), &training.options, error) ||
      !read_validation (&flags, &training.validation, error) ||
      !open_sources (&training, &flags, paths, interrupt, error))
    return FALSE;
  g_autoptr (LmpQueue) queue =
      lmp_queue_open (flags.truth.device, flags.stats ? LMP_QUEUE_TIMED : LMP_QUEUE_DEFAULT, error);
  if (queue == NULL)
    return FALSE;

  Table table = { choose_stream (flags.output), flags.validation != NULL };
  training.user_data = &table;
  if (!lmp_training_run (&training, queue, lmp_cli_show_progress, NULL, interrupt, error)) {
    g_prefix_error (error, "%s: ", paths[0]);
    return FALSE;
  }
  if (!lmp_training_save (&training, flags.output, error))
    return FALSE;

  g_autofree char *summary = lmp_training_describe (&training);
  g_autofree char *aside = lmp_training_describe_aside (&training);
  if (training.state != LMP_TRAINING_REACHED || isatty (STDERR_FILENO))
    g_printerr ("%s\n", summary);
  if (aside != NULL)
    g_printerr ("%s\n", aside);
  if (flags.stats) {
    g_autoptr (GArray) timings = lmp_queue_take_timings (queue);

    lmp_cli_print_timings (lmp_queue_get_device (queue), timings, training.frames,
                           (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC);
  }
  return TRUE;
}

const LmpCommand lmp_command_train = { "train", N_ ("Train a cascade on a project’s boxes"), run,
                                       "walk.limpet -o walker.xml" };
