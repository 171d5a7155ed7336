#include "ui/track/startup.h"

#include "core/jobs/live/commands/settings.h"
#include "core/jobs/live/commands/targets.h"
#include "ui/shell/window.h"

#define WAITING_KEY "lmp-startup"

/* The view holds it. */
typedef struct {
  const LmpStartup *startup;
  LmpFinderButton *finder;
} Waiting;

static void
on_first_update (LmpView *view)
{
  g_autofree Waiting *waiting = g_object_steal_data (G_OBJECT (view), WAITING_KEY);
  const LmpStartup *startup = waiting->startup;
  LmpPlayer *player = lmp_view_get_player (view);
  LmpSession *session = lmp_player_get_session (player);

  g_signal_handlers_disconnect_by_func (player, on_first_update, view);
  if (startup->targets != NULL || startup->find != NULL)
    lmp_window_show_view (lmp_view_get_window (view), "track");
  lmp_session_set_stock_cascade (session, startup->stock_use, startup->stock_cascade);
  for (const char *const *path = startup->targets; path != NULL && *path != NULL; path++)
    lmp_session_load_target (session, *path);
  if (startup->find != NULL)
    lmp_finder_button_start (waiting->finder, startup->find_choice, startup->find);
}

void
lmp_startup_schedule (const LmpStartup *startup, LmpView *view, LmpFinderButton *finder)
{
  Waiting waiting = { startup, finder };

  if (startup->targets == NULL && startup->find == NULL && startup->stock_use == LMP_STOCK_AUTO)
    return;
  g_object_set_data_full (G_OBJECT (view), WAITING_KEY, g_memdup2 (&waiting, sizeof waiting),
                          g_free);
  g_signal_connect_object (lmp_view_get_player (view), "updated", G_CALLBACK (on_first_update),
                           view, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
