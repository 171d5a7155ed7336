#include "app/cli/cli.h"

#include <glib/gi18n.h>

static const LmpCommand *running;
static GSList *values; /* what the flags were given */

void
lmp_cli_list_commands (const LmpCommand *const *commands, FILE *out)
{
  fprintf (out, _ ("Usage: %s COMMAND [OPTION…]\n"), g_get_prgname ());
  fputc ('\n', out);
  for (; *commands != NULL; commands++)
    fprintf (out, "  %-10s %s\n", (*commands)->name, _ ((*commands)->summary));
  fprintf (out, "\n%s\n", _ ("Each command describes its options with --help."));
}

gboolean
lmp_cli_dispatch (const LmpCommand *const *commands, int argc, char **argv, GCancellable *interrupt,
                  GError **error)
{
  static const char *const help_words[] = { "--help", "-h", "help", NULL };
  g_autoptr (GString) names = g_string_new (NULL);

  if (argc > 1 && g_strv_contains (help_words, argv[1])) {
    lmp_cli_list_commands (commands, stdout);
    return TRUE;
  }
  for (; *commands != NULL; commands++) {
    if (argc > 1 && g_str_equal (argv[1], (*commands)->name)) {
      g_autofree char *name = g_strconcat (g_get_prgname (), " ", argv[1], NULL);

      g_set_prgname (name);
      running = *commands;
      return running->run (argc - 1, argv + 1, interrupt, error);
    }
    g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", (*commands)->name);
  }
  if (argc < 2)
    return lmp_cli_usage_error (error, _ ("Expected one of %s"), names->str);
  return lmp_cli_usage_error (error, _ ("There is no command “%s”; choose from %s"), argv[1],
                              names->str);
}

static void
describe_command (GOptionContext *context)
{
  g_option_context_set_summary (context, _ (running->summary));
  if (running->example != NULL) {
    g_autofree char *text =
        g_strdup_printf ("%s\n  %s %s", _ ("Example:"), g_get_prgname (), running->example);
    g_option_context_set_description (context, text);
  }
}

void
lmp_cli_keep_values (const GOptionEntry *entries)
{
  for (; entries != NULL && entries->long_name != NULL; entries++) {
    if (entries->arg == G_OPTION_ARG_FILENAME || entries->arg == G_OPTION_ARG_FILENAME_ARRAY)
      values = g_slist_prepend (values, *(gpointer *) entries->arg_data);
  }
}

GStrv
lmp_cli_parse (int argc, char **argv, const char *operands, guint least, guint most,
               const GOptionEntry *entries, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (operands);
  g_auto (GStrv) rest = NULL;
  const GOptionEntry remaining[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &rest },
    { NULL },
  };

  describe_command (context);
  if (entries != NULL)
    g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, remaining, NULL);
  if (!g_option_context_parse (context, &argc, &argv, error)) {
    lmp_cli_blame_usage (error);
    return NULL;
  }
  lmp_cli_keep_values (entries);

  guint count = rest != NULL ? g_strv_length (rest) : 0;
  if (count < least)
    lmp_cli_usage_error (error, _ ("Expected %s"), operands);
  else if (count > most)
    lmp_cli_usage_error (error, _ ("Unexpected argument “%s”"), rest[most]);
  else
    return rest != NULL ? g_steal_pointer (&rest) : g_new0 (char *, 1);
  return NULL;
}

GOptionEntry
lmp_cli_device_entry (const char **device)
{
  const char *help = N_ ("The OpenCL device: a number, gpu, cpu or part of its name");

  return (GOptionEntry){ "device", 0, 0, G_OPTION_ARG_FILENAME, device, help, N_ ("DEVICE") };
}

GOptionEntry
lmp_cli_stats_entry (gboolean *stats)
{
  return (GOptionEntry){ "stats", 0, 0, G_OPTION_ARG_NONE, stats, N_ ("Print each stage’s time") };
}

GOptionEntry
lmp_cli_moved_video_entry (const char **video)
{
  const char *help = N_ ("Where the project’s video is now");

  return (GOptionEntry){ "video", 0, 0, G_OPTION_ARG_FILENAME, video, help, N_ ("VIDEO") };
}

gboolean
lmp_cli_usage_error (GError **error, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error,
                     g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_FAILED, format, args));
  va_end (args);
  return FALSE;
}

gboolean
lmp_cli_blame_usage (GError **error)
{
  (*error)->domain = G_OPTION_ERROR;
  (*error)->code = G_OPTION_ERROR_BAD_VALUE;
  return FALSE;
}
