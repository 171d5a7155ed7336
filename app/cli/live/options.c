/* The options that name a live source. */
#include "app/cli/live/options.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "app/cli/cli.h"
#include "app/cli/progress.h"
#include "app/cli/values.h"
#include "core/media/live/demo/demo.h"

/* A process runs one command, and GOption has no other place for what a callback finds. */
static struct {
  gboolean camera, demo;
  char *device, *pipeline;
  LmpCameraMode mode;
  double give_up_after;
} given;

static gboolean
parse_camera (const char *name, const char *value, gpointer unused, GError **error)
{
  given.camera = TRUE;
  g_free (given.device);
  given.device = value != NULL && *value != '\0' ? g_strdup (value) : NULL;
  return TRUE;
}

static gboolean
parse_size (const char *name, const char *value, gpointer unused, GError **error)
{
  return lmp_cli_parse_picture_size (name, value, 1, &given.mode.width, &given.mode.height, error);
}

static gboolean
parse_amount (const char *name, const char *value, gpointer unused, GError **error)
{
  double *amount = g_str_equal (name, "--rate") ? &given.mode.rate : &given.give_up_after;

  if (!lmp_cli_parse_real (name, value, amount, NULL) || *amount <= 0)
    return lmp_cli_usage_error (error, _ ("%s takes a number above 0, not “%s”"), name, value);
  return TRUE;
}

GOptionEntry
lmp_cli_live_entry (guint index)
{
  static const GOptionEntry entries[] = {
    { "camera", 0, G_OPTION_FLAG_OPTIONAL_ARG | G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK,
      parse_camera, N_ ("Read the first camera, or one by its number, device file or name"),
      N_ ("DEVICE") },
    { "size", 0, 0, G_OPTION_ARG_CALLBACK, parse_size, N_ ("The camera’s picture size"),
      N_ ("WxH") },
    { "rate", 0, 0, G_OPTION_ARG_CALLBACK, parse_amount, N_ ("The camera’s frames a second"), "N" },
    { "pipeline", 0, 0, G_OPTION_ARG_FILENAME, &given.pipeline,
      N_ ("Read a GStreamer pipeline: what gst-launch takes before a sink"), N_ ("DESCRIPTION") },
    { "give-up", 0, 0, G_OPTION_ARG_CALLBACK, parse_amount,
      N_ ("Fail once a live source has been lost for so long (default: wait)"), N_ ("SECONDS") },
    { "demo", 0, 0, G_OPTION_ARG_NONE, &given.demo, N_ ("Read one round of the demo") },
  };

  return entries[index];
}

gboolean
lmp_cli_live_get_source (const char *operand, LmpSource **source, GError **error)
{
  int count = (operand != NULL) + given.camera + given.demo + (given.pipeline != NULL);

  *source = NULL;
  if (count != 1)
    return lmp_cli_usage_error (
        error, _ ("Expected one source: a video, a stream’s URI, --camera, --pipeline or --demo"));
  if (!given.camera && (given.mode.width > 0 || given.mode.rate > 0))
    return lmp_cli_usage_error (error, _ ("--size and --rate are for --camera"));
  if (given.pipeline != NULL && *g_strstrip (given.pipeline) == '\0')
    return lmp_cli_usage_error (error, _ ("The pipeline is empty"));

  if (given.camera)
    *source = lmp_source_new_camera (given.device, &given.mode);
  else if (given.pipeline != NULL)
    *source = lmp_source_new_pipeline (given.pipeline);
  else if (given.demo)
    *source = lmp_source_new_demo ();
  else if (lmp_source_is_stream_uri (operand))
    *source = lmp_source_new_stream (operand);
  return TRUE;
}

gboolean
lmp_cli_live_get_feed_options (const LmpSource *source, gint64 from, gint64 to,
                               LmpFeedOptions *options, GError **error)
{
  from = MAX (from, 0);
  if (to >= 0 && to < from)
    return lmp_cli_usage_error (error, _ ("A live source cannot be read backwards"));

  *options = (LmpFeedOptions){ from, .unpaced = TRUE, .give_up_after = given.give_up_after };
  if (to >= 0)
    options->count = MIN (to - from, G_MAXINT64 - 1) + 1;
  else if (source->kind == LMP_SOURCE_DEMO)
    options->count = LMP_DEMO_FRAMES - from % LMP_DEMO_FRAMES;
  return TRUE;
}

void
lmp_cli_live_tell (LmpInputState before, LmpInputState state, const GError *error)
{
  if (state == LMP_INPUT_LOST && before != LMP_INPUT_LOST) {
    g_autofree char *message =
        g_strdup_printf (_ ("%s; waiting for it to come back"), error->message);
    lmp_cli_tell (message);
  } else if (state == LMP_INPUT_RUNNING && before == LMP_INPUT_LOST && isatty (STDERR_FILENO)) {
    lmp_cli_tell (_ ("The source is back"));
  }
}
