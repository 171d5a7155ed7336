#include "core/image/smooth/smooth.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "app/cli/commands.h"
#include "app/cli/values.h"
#include "app/cli/video.h"
#include "core/base/input.h"
#include "core/base/output.h"
#include "core/media/picture.h"
#include "core/media/video.h"

enum {
  WRITE_SMOOTHED,
  WRITE_SEGMENTS,
  WRITE_MODES
};
static const char *const write_names[] = { "smoothed", "segments", "modes", NULL };

/* As typed. */
typedef struct {
  const char *spatial_radius, *colour_radius, *iterations, *tolerance, *write, *frame, *output,
      *device;
} Flags;

static GStrv
parse_flags (Flags *flags, int argc, char **argv, GError **error)
{
  const GOptionEntry entries[] = {
    { "spatial-radius", 0, 0, G_OPTION_ARG_FILENAME, &flags->spatial_radius,
      N_ ("How far a pixel looks, in pixels (default: 8)"), "N" },
    { "colour-radius", 0, 0, G_OPTION_ARG_FILENAME, &flags->colour_radius,
      N_ ("How unlike a colour may be and still count (default: 20)"), "N" },
    { "color-radius", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &flags->colour_radius },
    { "iterations", 0, 0, G_OPTION_ARG_FILENAME, &flags->iterations,
      N_ ("The most steps that a pixel takes (default: 5)"), "N" },
    { "tolerance", 0, 0, G_OPTION_ARG_FILENAME, &flags->tolerance,
      N_ ("A step this small is the last (default: 1)"), "N" },
    { "write", 0, 0, G_OPTION_ARG_FILENAME, &flags->write,
      N_ ("smoothed (the default), segments or modes"), N_ ("WHAT") },
    { "frame", 0, 0, G_OPTION_ARG_FILENAME, &flags->frame,
      N_ ("The frame, if IMAGE is a video (default: 0)"), "N" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &flags->output,
      N_ ("Write to FILE: a picture, or a table of every pixel if it ends in .csv"), N_ ("FILE") },
    lmp_cli_device_entry (&flags->device),
    { NULL },
  };

  return lmp_cli_parse (argc, argv, _ ("IMAGE"), 1, 1, entries, error);
}

static gboolean
parse_options (const Flags *flags, LmpSmoothOptions *options, GError **error)
{
  return lmp_cli_parse_whole ("--spatial-radius", flags->spatial_radius, &options->spatial_radius,
                              error) &&
         lmp_cli_parse_whole ("--colour-radius", flags->colour_radius, &options->colour_radius,
                              error) &&
         lmp_cli_parse_whole ("--iterations", flags->iterations, &options->iterations, error) &&
         lmp_cli_parse_whole ("--tolerance", flags->tolerance, &options->tolerance, error) &&
         (lmp_smooth_options_check (options, error) || lmp_cli_blame_usage (error));
}

static gboolean
write_table (const LmpSmoothed *smoothed, const char *path, GError **error)
{
  g_autoptr (LmpOutput) output = lmp_output_open (path, LMP_OUTPUT_ATOMIC, error);
  g_autoptr (GString) rows = g_string_new ("x,y,mode_x,mode_y,red,green,blue,segment\n");
  const LmpFrame *colours = smoothed->colours;

  for (int y = 0, i = 0; output != NULL && y < colours->height; y++) {
    for (int x = 0; x < colours->width; x++, i++) {
      const guint8 *bgr = colours->planes[0] + 4 * i;

      g_string_append_printf (rows, "%d,%d,%d,%d,%d,%d,%d,%d\n", x, y, smoothed->modes[i].x,
                              smoothed->modes[i].y, bgr[2], bgr[1], bgr[0], smoothed->segments[i]);
    }
    if (!lmp_output_drain (output, rows, error))
      return FALSE;
  }
  return output != NULL && lmp_output_commit (output, error);
}

static gboolean
names_table (const char *path)
{
  return path != NULL && lmp_name_has_suffix (path, ".csv");
}

static gboolean
write_result (const LmpSmoothed *smoothed, int what, const char *path, GError **error)
{
  g_autoptr (LmpFrame) picture = NULL;

  if (names_table (path))
    return write_table (smoothed, path, error);
  if (what == WRITE_SEGMENTS)
    picture = lmp_smoothed_paint_segments (smoothed);
  else if (what == WRITE_MODES)
    picture = lmp_smoothed_paint_modes (smoothed);
  else
    picture = lmp_frame_ref (smoothed->colours);
  return lmp_picture_save (picture, path, NULL, error);
}

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  Flags flags = { 0 };
  g_auto (GStrv) operands = parse_flags (&flags, argc, argv, error);
  LmpSmoothOptions options = lmp_smooth_options_default ();
  int what = WRITE_SMOOTHED;
  gint64 number;

  if (operands == NULL || !parse_options (&flags, &options, error) ||
      !lmp_cli_parse_choice ("--write", flags.write, write_names, &what, error) ||
      !lmp_cli_parse_frame ("--frame", flags.frame, &number, error) ||
      !lmp_cli_check_output (flags.output,
                             names_table (flags.output) ? LMP_WRITES_TEXT : LMP_WRITES_PICTURE,
                             error, operands[0]))
    return FALSE;
  if (flags.output == NULL && isatty (STDOUT_FILENO))
    return lmp_cli_usage_error (error, _ ("Name the picture with -o"));

  g_autoptr (LmpVideo) video = lmp_video_open (operands[0], interrupt, error);
  g_autoptr (LmpFrame) frame =
      video ? lmp_video_read (video, MAX (number, 0), interrupt, error) : NULL;
  g_autoptr (LmpQueue) queue =
      frame ? lmp_queue_open (flags.device, LMP_QUEUE_DEFAULT, error) : NULL;
  g_autoptr (LmpSmoothed) smoothed =
      queue ? lmp_smooth (queue, frame, &options, interrupt, error) : NULL;
  return smoothed != NULL && write_result (smoothed, what, flags.output, error);
}

const LmpCommand lmp_command_smooth = { "smooth", N_ ("Filter a picture by mean shift"), run,
                                        "photo.jpg -o smooth.png" };
