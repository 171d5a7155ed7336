/* limpet-cli: finds the command, runs it, and turns its error into one line and an exit status. */
#include <errno.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <stdio.h>

#include "app/cli/commands.h"
#include "app/cli/progress.h"
#include "app/language.h"
#include "app/libraries.h"

#define EXIT_USAGE 2

static const LmpCommand *const commands[] = {
  &lmp_command_track,     &lmp_command_fill,    &lmp_command_review, &lmp_command_render,
  &lmp_command_anonymize, &lmp_command_export,  &lmp_command_import, &lmp_command_restore,
  &lmp_command_evaluate,  &lmp_command_plot,    &lmp_command_detect, &lmp_command_cascade,
  &lmp_command_sweep,     &lmp_command_smooth,  &lmp_command_info,   &lmp_command_frame,
  &lmp_command_cameras,   &lmp_command_devices, &lmp_command_models, NULL,
};

/* The first signal asks the command to wind up; a second one ends the program at once. */
static gboolean
on_signal (gpointer interrupt)
{
  g_cancellable_cancel (interrupt);
  return G_SOURCE_REMOVE;
}

static gpointer
watch_signals (gpointer context)
{
  g_main_context_iteration (context, TRUE);
  return NULL;
}

/* Commands block the main thread, so signals get a context and a thread of their own. */
static GCancellable *
catch_interrupts (void)
{
  static const int signals[] = { SIGINT, SIGTERM };
  static GMainContext *context;
  static GCancellable *interrupt;

  context = g_main_context_new ();
  interrupt = g_cancellable_new ();
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++) {
    g_autoptr (GSource) source = g_unix_signal_source_new (signals[i]);
    g_source_set_callback (source, on_signal, interrupt, NULL);
    g_source_attach (source, context);
  }
  g_thread_unref (g_thread_new ("limpet-signals", watch_signals, context));
  signal (SIGPIPE, SIG_IGN);
  return interrupt;
}

static gboolean
flush_output (GError **error)
{
  if ((fflush (stdout) == 0 && !ferror (stdout)) || errno == EPIPE)
    return TRUE;
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (errno), _ ("standard output: %s"),
               g_strerror (errno));
  return FALSE;
}

/* A reader that has seen enough, as `head` does, is no failure. */
static int
report (const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE))
    return EXIT_SUCCESS;
  if (error->domain != G_OPTION_ERROR) {
    lmp_cli_tell (error->message);
    return EXIT_FAILURE;
  }

  g_autofree char *message =
      g_strdup_printf (_ ("%s (see “%s --help”)"), error->message, g_get_prgname ());
  lmp_cli_tell (message);
  return EXIT_USAGE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  lmp_language_init ();
  /* Numbers are typed and printed with a point in every language, and text is UTF-8. */
  setlocale (LC_NUMERIC, "C");
  setlocale (LC_CTYPE, "C.UTF-8");
  g_set_prgname ("limpet-cli");
  lmp_libraries_init ();
  lmp_device_set_listener (lmp_cli_tell);

  if (argc < 2) {
    lmp_cli_list_commands (commands, stderr);
    return EXIT_USAGE;
  }
  if (g_str_equal (argv[1], "--version")) {
    puts ("limpet-cli " LMP_VERSION);
    return EXIT_SUCCESS;
  }

  gboolean done =
      lmp_cli_dispatch (commands, argc, argv, catch_interrupts (), &error) && flush_output (&error);
  lmp_cli_end_progress ();
  return done ? EXIT_SUCCESS : report (error);
}
