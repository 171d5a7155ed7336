#include "ui/shell/playback-bar.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/shell/position-button.h"

static const struct {
  double speed;
  const char *label;
} speeds[] = {
  { 0.125, "⅛×" }, { 0.25, "¼×" }, { 0.5, "½×" }, { 1, "1×" }, { 2, "2×" }, { 4, "4×" },
};

struct _LmpPlaybackBar {
  GtkBox parent_instance;

  LmpPlayer *player;

  GtkButton *play_button;
  GtkWidget *previous_button, *next_button, *file_box;
  GtkRange *seek_scale;
  LmpPositionButton *position_button;
  GtkMenuButton *speed_button;
  GtkLabel *speed_label, *live_label;
  AdwBin *tools_bin;
};

G_DEFINE_FINAL_TYPE (LmpPlaybackBar, lmp_playback_bar, GTK_TYPE_BOX)

static int
find_speed (double speed)
{
  int index = 0;

  while (index + 1 < (int) G_N_ELEMENTS (speeds) && speeds[index].speed < speed)
    index++;
  return index;
}

double
lmp_speed_step (double speed, int steps)
{
  int index = find_speed (speed) + steps;

  return speeds[CLAMP (index, 0, (int) G_N_ELEMENTS (speeds) - 1)].speed;
}

static GMenuModel *
make_speed_menu (void)
{
  g_autoptr (GMenu) choices = g_menu_new ();
  g_autoptr (GMenuItem) backwards = g_menu_item_new (_ ("Play _Backwards"), "win.play-backwards");
  GMenu *menu = g_menu_new ();

  for (guint i = G_N_ELEMENTS (speeds); i-- > 0;) {
    g_autoptr (GMenuItem) item = g_menu_item_new (speeds[i].label, NULL);

    g_menu_item_set_action_and_target (item, "win.speed", "d", speeds[i].speed);
    g_menu_append_item (choices, item);
  }
  g_menu_item_set_attribute (backwards, "accel", "s", "<Shift>space");
  g_menu_append_item (menu, backwards);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (choices));
  return G_MENU_MODEL (menu);
}

static void
show_speed (LmpPlaybackBar *self, LmpSession *session)
{
  g_autofree char *text =
      g_strconcat (lmp_session_is_playing_backwards (session) ? "−" : "",
                   speeds[find_speed (lmp_session_get_speed (session))].label, NULL);

  gtk_label_set_text (self->speed_label, text);
}

static void
on_source_changed (LmpPlaybackBar *self)
{
  LmpVideo *video = lmp_player_get_video (self->player);

  gtk_widget_set_visible (self->previous_button, video != NULL);
  gtk_widget_set_visible (self->next_button, video != NULL);
  gtk_widget_set_visible (self->file_box, video != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->live_label), video == NULL);
  if (video == NULL)
    return;

  gint64 last = lmp_video_get_info (video)->frames - 1;
  gtk_range_set_range (self->seek_scale, 0, (double) MAX (last, 1));
  gtk_widget_set_sensitive (GTK_WIDGET (self->seek_scale), last > 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->speed_button), last > 0);
  gtk_range_set_value (self->seek_scale, 0);
}

static const char *
describe_live (const LmpSessionStatus *status)
{
  if (status == NULL || status->input == LMP_INPUT_OPENING)
    return _ ("Connecting…");
  if (status->input != LMP_INPUT_RUNNING)
    return _ ("No picture");
  return status->playing ? _ ("Live") : _ ("Paused");
}

static void
on_status_changed (LmpPlaybackBar *self)
{
  const LmpSessionStatus *status = lmp_player_get_status (self->player);
  gboolean playing = status != NULL && status->playing;
  const char *label = playing ? _ ("Pause") : _ ("Play");

  gtk_button_set_icon_name (self->play_button, playing ? "media-playback-pause-symbolic"
                                                       : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->play_button), label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->play_button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  label, -1);
  gtk_label_set_text (self->live_label, describe_live (status));
  if (status != NULL)
    show_speed (self, lmp_player_get_session (self->player));
}

static void
on_updated (LmpPlaybackBar *self, LmpUpdate *update)
{
  if (lmp_player_get_video (self->player) != NULL)
    gtk_range_set_value (self->seek_scale, (double) update->frame->number);
}

static gboolean
on_seek (LmpPlaybackBar *self, GtkScrollType scroll, double value)
{
  LmpVideo *video = lmp_player_get_video (self->player);

  if (video != NULL) {
    gint64 last = lmp_video_get_info (video)->frames - 1;
    lmp_session_scrub (lmp_player_get_session (self->player), CLAMP (llround (value), 0, last));
  }
  return GDK_EVENT_PROPAGATE;
}

static void
lmp_playback_bar_class_init (LmpPlaybackBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_type_ensure (LMP_TYPE_POSITION_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/shell/playback-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpPlaybackBar, play_button);
  gtk_widget_class_bind_template_child (widget_class, LmpPlaybackBar, previous_button);
  gtk_widget_class_bind_template_child (widget_class, LmpPlaybackBar, next_button);
  gtk_widget_class_bind_template_child (widget_class, LmpPlaybackBar, file_box);
  gtk_widget_class_bind_template_child (widget_class, LmpPlaybackBar, seek_scale);
  gtk_widget_class_bind_template_child (widget_class, LmpPlaybackBar, position_button);
  gtk_widget_class_bind_template_child (widget_class, LmpPlaybackBar, speed_button);
  gtk_widget_class_bind_template_child (widget_class, LmpPlaybackBar, speed_label);
  gtk_widget_class_bind_template_child (widget_class, LmpPlaybackBar, live_label);
  gtk_widget_class_bind_template_child (widget_class, LmpPlaybackBar, tools_bin);
  gtk_widget_class_bind_template_callback (widget_class, on_seek);
}

static void
lmp_playback_bar_init (LmpPlaybackBar *self)
{
  g_autoptr (GMenuModel) menu = make_speed_menu ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_menu_model (self->speed_button, menu);
}

void
lmp_playback_bar_set_player (LmpPlaybackBar *self, LmpPlayer *player)
{
  self->player = player;
  g_signal_connect_object (player, "source-changed", G_CALLBACK (on_source_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (player, "status-changed", G_CALLBACK (on_status_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (player, "updated", G_CALLBACK (on_updated), self, G_CONNECT_SWAPPED);
  lmp_position_button_set_player (self->position_button, player);
}

void
lmp_playback_bar_ask_position (LmpPlaybackBar *self)
{
  lmp_position_button_ask (self->position_button);
}

AdwBin *
lmp_playback_bar_get_tools_bin (LmpPlaybackBar *self)
{
  return self->tools_bin;
}
