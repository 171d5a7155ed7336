/* limpet: reads the arguments, and opens the window. */
#include <glib/gi18n.h>
#include <signal.h>

#include "app/cli/tracking/follow-flags.h"
#include "app/language.h"
#include "app/libraries.h"
#include "ui/shell/application.h"
#include "ui/shell/find-menu.h"

#define EXIT_USAGE 2

typedef struct {
  gboolean version, demo, camera;
  char *camera_wish, *pipeline, *device;
  GStrv operands;
  LmpFollowFlags follow;
} Arguments;

static void
arguments_clear (Arguments *self)
{
  g_free (self->camera_wish);
  g_free (self->pipeline);
  g_free (self->device);
  g_strfreev (self->operands);
  lmp_follow_flags_clear (&self->follow);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Arguments, arguments_clear)

static gboolean
parse_camera (const char *option, const char *value, gpointer arguments, GError **error)
{
  Arguments *self = arguments;

  self->camera = TRUE;
  g_free (self->camera_wish);
  self->camera_wish = value != NULL && *value != '\0' ? g_strdup (value) : NULL;
  return TRUE;
}

static gboolean
parse (Arguments *self, int argc, char **argv, GError **error)
{
  const GOptionEntry entries[] = {
    { "demo", 0, 0, G_OPTION_ARG_NONE, &self->demo, N_ ("Open the demo") },
    { "camera", 0, G_OPTION_FLAG_OPTIONAL_ARG | G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK,
      parse_camera, N_ ("Open the first camera, or the one named"), N_ ("DEVICE") },
    { "pipeline", 0, 0, G_OPTION_ARG_FILENAME, &self->pipeline,
      N_ ("Open a GStreamer pipeline, given without its sink"), N_ ("DESCRIPTION") },
    { "device", 0, 0, G_OPTION_ARG_FILENAME, &self->device,
      N_ ("The OpenCL device: a number, gpu, cpu or part of its name"), N_ ("DEVICE") },
    { "version", 0, 0, G_OPTION_ARG_NONE, &self->version, N_ ("Print the version") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->operands, NULL,
      N_ ("[VIDEO | PROJECT | URI]") },
    { NULL },
  };
  g_autofree GOptionEntry *following =
      lmp_follow_flags_list (&self->follow, &(GOptionEntry){ NULL });
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, self, NULL);

  g_option_group_add_entries (group, entries);
  g_option_group_add_entries (group, following);
  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_context_set_main_group (context, group);
  g_option_context_set_summary (context, _ ("Follow anything in live video or a file"));
  if (!g_option_context_parse (context, &argc, &argv, error))
    return lmp_cli_blame_usage (error);
  lmp_cli_keep_values (following);

  guint operands = self->operands != NULL ? g_strv_length (self->operands) : 0;
  if (operands + self->demo + self->camera + (self->pipeline != NULL) > 1)
    return lmp_cli_usage_error (error, _ ("Give only one thing to open"));
  return lmp_follow_flags_apply (&self->follow, FALSE, error);
}

static LmpSource *
get_source (const Arguments *self)
{
  if (self->demo)
    return lmp_source_new_demo ();
  if (self->camera)
    return lmp_source_new_camera (self->camera_wish, NULL);
  if (self->pipeline != NULL)
    return lmp_source_new_pipeline (self->pipeline);
  if (self->operands != NULL && lmp_source_is_stream_uri (self->operands[0]))
    return lmp_source_new_stream (self->operands[0]);
  return NULL;
}

static gboolean
run (const Arguments *self, GError **error)
{
  g_autoptr (LmpSource) source = get_source (self);
  g_autoptr (GFile) file = NULL;
  const LmpFollowFlags *follow = &self->follow;
  const LmpFindFlags *detector = &follow->detector;
  const char *file_name = detector->model != NULL ? detector->model : detector->scan.cascade_name;
  g_autofree char *choice =
      follow->find != NULL ? lmp_find_choice_new (file_name, detector->classes) : NULL;
  LmpLaunch launch = {
    .source = source,
    .device = self->device,
    .startup = { (const char *const *) follow->targets, follow->find, choice, follow->stock_use,
                 follow->stock_cascade },
  };

  if (source == NULL && self->operands != NULL) {
    file = g_file_new_for_commandline_arg (self->operands[0]);
    launch.path = g_file_peek_path (file) != NULL ? g_file_peek_path (file) : self->operands[0];
  }
  return lmp_application_run (&launch, error);
}

/* Returns the exit status. */
static int
report (const GError *error)
{
  gboolean is_usage = error->domain == G_OPTION_ERROR;
  g_autofree char *message =
      is_usage ? g_strdup_printf (_ ("%s (see “%s --help”)"), error->message, "limpet")
               : g_strdup (error->message);

  fprintf (stderr, "limpet: %s\n", message);
  return is_usage ? EXIT_USAGE : EXIT_FAILURE;
}

int
main (int argc, char **argv)
{
  g_auto (Arguments) arguments = { 0 };
  g_autoptr (GError) error = NULL;

  lmp_language_init ();
  g_set_prgname ("limpet");
  lmp_libraries_init ();
  signal (SIGPIPE, SIG_IGN);

  if (parse (&arguments, argc, argv, &error) && arguments.version)
    puts ("limpet " LMP_VERSION);
  else if (error == NULL)
    run (&arguments, &error);
  return error != NULL ? report (error) : EXIT_SUCCESS;
}
