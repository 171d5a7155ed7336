/* The window's actions that play and seek. */
#include "ui/shell/window-private.h"

static LmpSession *
get_session (gpointer window)
{
  return lmp_player_get_session (LMP_WINDOW (window)->player);
}

static void
play (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  if (lmp_session_get_status (get_session (window))->playing)
    lmp_session_pause (get_session (window));
  else
    lmp_session_play (get_session (window));
}

static void
play_backwards (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  if (lmp_session_is_playing_backwards (get_session (window)))
    lmp_session_pause (get_session (window));
  else
    lmp_session_play_backwards (get_session (window));
}

static void
set_speed (GSimpleAction *action, GVariant *speed, gpointer window)
{
  lmp_session_set_speed (get_session (window), g_variant_get_double (speed));
}

static void
step_speed (GSimpleAction *action, GVariant *steps, gpointer window)
{
  LmpSession *session = get_session (window);

  lmp_session_set_speed (
      session, lmp_speed_step (lmp_session_get_speed (session), g_variant_get_int32 (steps)));
}

static void
step (GSimpleAction *action, GVariant *frames, gpointer window)
{
  lmp_session_step (get_session (window), g_variant_get_int32 (frames));
}

static void
go_to_end (GSimpleAction *action, GVariant *last, gpointer window)
{
  gint64 frames = lmp_video_get_info (lmp_player_get_video (LMP_WINDOW (window)->player))->frames;

  lmp_session_seek (get_session (window), g_variant_get_boolean (last) ? frames - 1 : 0);
}

static void
go_to_frame (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_playback_bar_ask_position (LMP_WINDOW (window)->playback_bar);
}

static const GActionEntry actions[] = {
  { "play", play },
  { "play-backwards", play_backwards },
  { "speed", set_speed, "d", "1.0" },
  { "step-speed", step_speed, "i" },
  { "step", step, "i" },
  { "go-to-end", go_to_end, "b" },
  { "go-to-frame", go_to_frame },
};

static GSimpleAction *
find_action (LmpWindow *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name));
}

static void
update_actions (LmpWindow *self)
{
  const LmpSessionStatus *status = lmp_player_get_status (self->player);
  LmpVideo *video = lmp_player_get_video (self->player);
  gboolean seekable = video != NULL && lmp_video_get_info (video)->frames > 1;
  gboolean runs_live = video == NULL && status != NULL && status->input == LMP_INPUT_RUNNING;

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    g_simple_action_set_enabled (find_action (self, actions[i].name),
                                 self->still == NULL &&
                                     (seekable || (runs_live && actions[i].activate == play)));
  if (seekable)
    g_simple_action_set_state (find_action (self, "speed"),
                               g_variant_new_double (lmp_session_get_speed (get_session (self))));
}

void
lmp_window_init_playback (LmpWindow *self)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect (self, "page-updated", G_CALLBACK (update_actions), NULL);
}
