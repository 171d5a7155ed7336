/* limpet-cli: finds the command, runs it, and turns its error into one line and an exit status. */
#include <errno.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <stdio.h>

#include "app/cli/cli.h"
#include "app/cli/command-list.h"
#include "core/media/live/password.h"

#define EXIT_USAGE 2

#define DECLARE(name) extern const LmpCommand lmp_command_##name;
#define ADDRESS(name) &lmp_command_##name,
LMP_COMMANDS (DECLARE)
static const LmpCommand *const commands[] = { LMP_COMMANDS (ADDRESS) NULL };

static void
print_help (FILE *out)
{
  fprintf (out, "%s\n\n", _ ("Usage: limpet-cli COMMAND [OPTION…]"));
  for (const LmpCommand *const *command = commands; *command != NULL; command++)
    fprintf (out, "  %-10s %s\n", (*command)->name, _ ((*command)->summary));
  fprintf (out, "\n%s\n", _ ("Each command describes its options with --help."));
}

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
run_command (int argc, char **argv, GError **error)
{
  for (const LmpCommand *const *command = commands; *command != NULL; command++) {
    if (g_str_equal ((*command)->name, argv[0])) {
      g_autofree char *name = g_strconcat ("limpet-cli ", argv[0], NULL);
      g_set_prgname (name);
      return (*command)->run (argc, argv, catch_interrupts (), error);
    }
  }
  return lmp_cli_usage_error (error, _ ("There is no command “%s”"), argv[0]);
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
  g_autofree char *message = lmp_hide_passwords (error->message, NULL);
  g_autofree char *line = g_strdelimit (g_utf8_make_valid (message, -1), "\r\n", ' ');

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE))
    return EXIT_SUCCESS;
  if (error->domain == G_OPTION_ERROR) {
    fprintf (stderr, _ ("limpet-cli: %s (see “%s --help”)\n"), line, g_get_prgname ());
    return EXIT_USAGE;
  }
  fprintf (stderr, "limpet-cli: %s\n", line);
  return EXIT_FAILURE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  setlocale (LC_ALL, "");
  /* Numbers are typed and printed with a point in every language, and text is UTF-8. */
  setlocale (LC_NUMERIC, "C");
  setlocale (LC_CTYPE, "C.UTF-8");
  bindtextdomain (GETTEXT_PACKAGE, LMP_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_set_prgname ("limpet-cli");

  if (argc < 2) {
    print_help (stderr);
    return EXIT_USAGE;
  }
  if (g_str_equal (argv[1], "--help") || g_str_equal (argv[1], "-h")) {
    print_help (stdout);
    return EXIT_SUCCESS;
  }
  if (g_str_equal (argv[1], "--version")) {
    puts ("limpet-cli " LMP_VERSION);
    return EXIT_SUCCESS;
  }

  gboolean done = run_command (argc - 1, argv + 1, &error) && flush_output (&error);
  lmp_cli_end_progress ();
  return done ? EXIT_SUCCESS : report (error);
}
