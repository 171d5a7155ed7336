#include "app/cli/progress.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#include "core/base/input.h"
#include "core/media/live/password.h"

#define BAR_WIDTH 30
#define REDRAW_INTERVAL (G_USEC_PER_SEC / 10)

static gint64 last_drawn;

void
lmp_cli_show_status (const char *text)
{
  if (!isatty (STDERR_FILENO))
    return;
  g_printerr ("\r%s\033[K", text);
  last_drawn = g_get_monotonic_time ();
}

void
lmp_cli_show_progress (gint64 done, gint64 total, gpointer unused)
{
  if (total <= 0 || g_get_monotonic_time () - last_drawn < REDRAW_INTERVAL)
    return;

  char bar[BAR_WIDTH + 1] = "";
  for (int i = 0; i < BAR_WIDTH; i++)
    bar[i] = i * total < done * BAR_WIDTH ? '#' : '-';

  g_autofree char *line =
      g_strdup_printf ("[%s] %" G_GINT64_FORMAT "/%" G_GINT64_FORMAT, bar, done, total);
  lmp_cli_show_status (line);
}

void
lmp_cli_end_progress (void)
{
  if (last_drawn != 0)
    g_printerr ("\r\033[K");
  last_drawn = 0;
}

void
lmp_cli_tell (const char *message)
{
  g_autofree char *hidden = lmp_hide_passwords (message, NULL);
  g_autofree char *line = lmp_input_make_line (hidden);

  lmp_cli_end_progress ();
  fprintf (stderr, "limpet-cli: %s\n", line);
}

void
lmp_cli_tell_all (const GPtrArray *messages)
{
  for (guint i = 0; i < messages->len; i++)
    lmp_cli_tell (messages->pdata[i]);
}

void
lmp_cli_print_timings (const LmpDevice *device, const GArray *timings, gint64 frames,
                       double seconds)
{
  double per_frame = 1000.0 / MAX (frames, 1);

  lmp_cli_end_progress ();
  g_printerr (ngettext ("%s: %lld frame in %.2f s, %.1f frames a second\n",
                        "%s: %lld frames in %.2f s, %.1f frames a second\n", frames),
              device->name, (long long) frames, seconds, frames / seconds);
  g_printerr ("%-12s %-24s %10s %10s\n", _ ("stage"), _ ("kernel"), _ ("calls"), _ ("ms a frame"));
  for (guint i = 0; i < timings->len; i++) {
    const LmpTiming *row = &g_array_index (timings, LmpTiming, i);
    g_printerr ("%-12s %-24s %10" G_GUINT64_FORMAT " %10.3f\n", row->stage, row->kernel, row->calls,
                row->seconds * per_frame);
  }
}

void
lmp_cli_print_network_use (gboolean used)
{
  g_printerr ("%s\n", used ? _ ("network: in use") : _ ("network: not in use"));
}
