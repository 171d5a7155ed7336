#include "app/cli/cli.h"

#include <glib/gi18n.h>
#include <unistd.h>

#define BAR_WIDTH 30
#define REDRAW_INTERVAL (G_USEC_PER_SEC / 10)

static gint64 last_drawn;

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

  if (entries != NULL)
    g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, remaining, NULL);
  if (!g_option_context_parse (context, &argc, &argv, error)) {
    lmp_cli_blame_usage (error);
    return NULL;
  }

  guint count = rest != NULL ? g_strv_length (rest) : 0;
  if (count < least)
    lmp_cli_usage_error (error, _ ("Expected %s"), operands);
  else if (count > most)
    lmp_cli_usage_error (error, _ ("Unexpected argument “%s”"), rest[most]);
  else
    return rest != NULL ? g_steal_pointer (&rest) : g_new0 (char *, 1);
  return NULL;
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

void
lmp_cli_show_progress (gint64 done, gint64 total, gpointer unused)
{
  gint64 now = g_get_monotonic_time ();

  if (total <= 0 || now - last_drawn < REDRAW_INTERVAL || !isatty (STDERR_FILENO))
    return;

  char bar[BAR_WIDTH + 1] = "";
  for (int i = 0; i < BAR_WIDTH; i++)
    bar[i] = i * total < done * BAR_WIDTH ? '#' : '-';
  g_printerr ("\r[%s] %" G_GINT64_FORMAT "/%" G_GINT64_FORMAT "\033[K", bar, done, total);
  last_drawn = now;
}

void
lmp_cli_end_progress (void)
{
  if (last_drawn != 0)
    g_printerr ("\r\033[K");
  last_drawn = 0;
}

void
lmp_cli_print_timings (const LmpDevice *device, const GArray *timings, gint64 frames,
                       double seconds)
{
  double per_frame = 1000.0 / MAX (frames, 1);

  lmp_cli_end_progress ();
  g_printerr (_ ("%s: %lld frames in %.2f s, %.1f frames a second\n"), device->name,
              (long long) frames, seconds, frames / seconds);
  g_printerr ("%-12s %-24s %10s %10s\n", _ ("stage"), _ ("kernel"), _ ("calls"), _ ("ms a frame"));
  for (guint i = 0; i < timings->len; i++) {
    const LmpTiming *row = &g_array_index (timings, LmpTiming, i);
    g_printerr ("%-12s %-24s %10" G_GUINT64_FORMAT " %10.3f\n", row->stage, row->kernel, row->calls,
                row->seconds * per_frame);
  }
}
