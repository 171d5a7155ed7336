#include "ui/shell/playback-bar.h"

#include <glib/gi18n.h>
#include <math.h>

struct _LmpPlaybackBar {
  GtkBox parent_instance;

  LmpPlayer *player;

  GtkButton *play_button;
  GtkWidget *previous_button, *next_button, *file_box;
  GtkRange *seek_scale;
  GtkLabel *time_label, *frame_label, *live_label;
  AdwBin *tools_bin;
};

G_DEFINE_FINAL_TYPE (LmpPlaybackBar, lmp_playback_bar, GTK_TYPE_BOX)

char *
lmp_format_duration (double seconds)
{
  int whole = (int) fmax (seconds, 0);

  if (whole >= 3600)
    return g_strdup_printf ("%d:%02d:%02d", whole / 3600, whole / 60 % 60, whole % 60);
  return g_strdup_printf ("%d:%02d", whole / 60, whole % 60);
}

static void
show_position (LmpPlaybackBar *self, LmpVideo *video, gint64 number)
{
  g_autofree char *now = lmp_format_duration (lmp_video_get_time (video, number));
  g_autofree char *length = lmp_format_duration (round (lmp_video_get_info (video)->duration));
  g_autofree char *time = g_strdup_printf ("%s / %s", now, length);
  g_autofree char *frame = g_strdup_printf (_ ("Frame %ld"), (long) number);

  gtk_label_set_text (self->time_label, time);
  gtk_label_set_text (self->frame_label, frame);
  gtk_range_set_value (self->seek_scale, (double) number);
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

  /* The labels get the width of their longest text, so that the scale keeps still. */
  gint64 last = lmp_video_get_info (video)->frames - 1;
  gtk_range_set_range (self->seek_scale, 0, (double) MAX (last, 1));
  gtk_widget_set_sensitive (GTK_WIDGET (self->seek_scale), last > 0);
  show_position (self, video, last);
  gtk_label_set_width_chars (self->time_label, strlen (gtk_label_get_text (self->time_label)));
  gtk_label_set_width_chars (self->frame_label,
                             g_utf8_strlen (gtk_label_get_text (self->frame_label), -1));
  show_position (self, video, 0);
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
}

static void
on_updated (LmpPlaybackBar *self, LmpUpdate *update)
{
  LmpVideo *video = lmp_player_get_video (self->player);

  if (video != NULL)
    show_position (self, video, update->frame->number);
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

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/shell/playback-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpPlaybackBar, play_button);
  gtk_widget_class_bind_template_child (widget_class, LmpPlaybackBar, previous_button);
  gtk_widget_class_bind_template_child (widget_class, LmpPlaybackBar, next_button);
  gtk_widget_class_bind_template_child (widget_class, LmpPlaybackBar, file_box);
  gtk_widget_class_bind_template_child (widget_class, LmpPlaybackBar, seek_scale);
  gtk_widget_class_bind_template_child (widget_class, LmpPlaybackBar, time_label);
  gtk_widget_class_bind_template_child (widget_class, LmpPlaybackBar, frame_label);
  gtk_widget_class_bind_template_child (widget_class, LmpPlaybackBar, live_label);
  gtk_widget_class_bind_template_child (widget_class, LmpPlaybackBar, tools_bin);
  gtk_widget_class_bind_template_callback (widget_class, on_seek);
}

static void
lmp_playback_bar_init (LmpPlaybackBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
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
}

AdwBin *
lmp_playback_bar_get_tools_bin (LmpPlaybackBar *self)
{
  return self->tools_bin;
}
