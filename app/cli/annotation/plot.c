#include <glib/gi18n.h>

#include "app/cli/annotation/motion-flags.h"
#include "app/cli/commands.h"
#include "app/cli/values.h"
#include "app/cli/video.h"
#include "core/annotation/project/project.h"
#include "core/base/error.h"
#include "core/jobs/drawing-file.h"
#include "core/jobs/motion/chart-file.h"

/* The options as they were typed. */
typedef struct {
  const char *output, *track, *quantity, *fit, *from, *to;
  LmpMotionFlags motion;
} Options;

static const LmpTrack *
choose_track (const LmpAnnotation *annotation, guint id, GError **error)
{
  guint count = lmp_annotation_count_tracks (annotation);

  if (id == 0 && count == 1)
    return lmp_annotation_get_track (annotation, 0);
  if (id == 0 && count > 1)
    lmp_cli_usage_error (error, _ ("There are %u tracks; choose one with --track"), count);
  else if (lmp_annotation_find_track (annotation, id) == NULL)
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("There is no track %u"), MAX (id, 1));
  return lmp_annotation_find_track (annotation, id);
}

static void
print_fit (const LmpFit *fit)
{
  static const char *const terms[] = { "value", "slope", "second_derivative" };

  g_print ("term,value,error,unit\nstart,%.9g,,s\n", fit->start);
  for (guint order = 0; order <= fit->kind && order < G_N_ELEMENTS (terms); order++)
    g_print ("%s,%.7g,%.3g,%s\n", terms[order], fit->values[order], fit->errors[order],
             lmp_quantity_get_unit (fit->quantity, &fit->units, order));
  g_print ("rms,%.3g,,%s\n", fit->rms, lmp_quantity_get_unit (fit->quantity, &fit->units, 0));
}

/* @chart has its quantity and its frames. */
static gboolean
plot_track (const LmpAnnotation *annotation, const LmpTrack *track, LmpChart chart, LmpFitKind kind,
            const char *path, GError **error)
{
  g_autoptr (LmpKinematics) kinematics = lmp_kinematics_new (annotation, track);
  g_autofree char *title = lmp_annotation_describe_track (annotation, track);
  LmpFit fit;

  chart.kinematics = kinematics;
  chart.fit = kind != LMP_FIT_NONE ? &fit : NULL;
  if (chart.quantity->coordinate == LMP_COORDINATE_ANGLE && !kinematics->has_angle) {
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_INVALID, lmp_chart_explain_emptiness (&chart));
    return FALSE;
  }
  if ((chart.fit != NULL &&
       !lmp_fit_compute (&fit, kinematics, chart.quantity, kind, chart.first, chart.last, error)) ||
      (path != NULL && !lmp_chart_save (&chart, title, path, error)))
    return FALSE;
  if (chart.fit != NULL)
    print_fit (&fit);
  return TRUE;
}

static gboolean
plot_project (const char *project, const Options *options, GError **error)
{
  static const char *const fits[] = { "none", "line", "parabola", NULL };
  const char *path = options->output;
  LmpChart chart = { .quantity = lmp_quantities };
  int kind = LMP_FIT_NONE;
  guint id = 0;
  LmpPart part;

  if (!lmp_cli_parse_count ("--track", options->track, &id, error) ||
      !lmp_cli_parse_choice ("--fit", options->fit, fits, &kind, error) ||
      !lmp_cli_parse_part (options->from, options->to, &part, error) ||
      (options->quantity != NULL &&
       (chart.quantity = lmp_quantity_find (options->quantity, error)) == NULL) ||
      (path != NULL && !lmp_drawing_check_path (path, error)))
    return lmp_cli_blame_usage (error);
  chart.first = part.first;
  chart.last = lmp_part_get_last (&part, G_MAXINT64);
  if (path == NULL && kind == LMP_FIT_NONE)
    return lmp_cli_usage_error (error, _ ("Name a picture with -o, or ask for a --fit"));

  g_autoptr (LmpAnnotation) annotation = lmp_project_read (project, error);
  if (annotation == NULL || !lmp_motion_flags_apply (&options->motion, annotation, error) ||
      (path != NULL && !lmp_cli_check_output (path, LMP_WRITES_PICTURE, error, project)))
    return FALSE;

  const LmpTrack *track = choose_track (annotation, id, error);
  return track != NULL && plot_track (annotation, track, chart, kind, path, error);
}

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  Options options = { 0 };
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output,
      N_ ("The picture to write: NAME.png, NAME.svg or NAME.pdf"), N_ ("FILE") },
    { "track", 0, 0, G_OPTION_ARG_FILENAME, &options.track, N_ ("The track, if there are several"),
      N_ ("ID") },
    { "quantity", 0, 0, G_OPTION_ARG_FILENAME, &options.quantity,
      N_ ("y (the default), x, vy, vx, speed, ay, ax, acceleration, angle or spin"), N_ ("NAME") },
    { "fit", 0, 0, G_OPTION_ARG_FILENAME, &options.fit,
      N_ ("Fit a line or a parabola, and print its terms"), "line|parabola" },
    { "from", 0, 0, G_OPTION_ARG_FILENAME, &options.from, N_ ("The first frame (default: 0)"),
      "N" },
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &options.to, N_ ("The last frame"), "N" },
    LMP_MOTION_FLAG_ENTRIES (&options.motion),
    { NULL },
  };
  g_auto (GStrv) operands = lmp_cli_parse (argc, argv, _ ("PROJECT"), 1, 1, entries, error);

  return operands != NULL && plot_project (operands[0], &options, error);
}

const LmpCommand lmp_command_plot = {
  "plot", N_ ("Plot a track’s motion, or fit a curve to it"), run,
  "throw.limpet --scale 60,480,660,480,2 --fit parabola -o throw.svg"
};
