#include "ui/shell/position-button.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/media/position.h"
#include "ui/shell/text.h"

struct _LmpPositionButton {
  AdwBin parent_instance;

  LmpPlayer *player;

  GtkMenuButton *position_menu_button;
  GtkLabel *time_label, *frame_label, *position_hint;
  GtkEditable *position_entry;
};

G_DEFINE_FINAL_TYPE (LmpPositionButton, lmp_position_button, ADW_TYPE_BIN)

static void
show_position (LmpPositionButton *self, LmpVideo *video, gint64 number)
{
  g_autofree char *now = lmp_position_format_time (lmp_video_get_time (video, number));
  g_autofree char *length = lmp_format_duration (round (lmp_video_get_info (video)->duration));
  g_autofree char *time = g_strdup_printf ("%s / %s", now, length);
  g_autofree char *frame = g_strdup_printf (_ ("Frame %ld"), (long) number);

  gtk_label_set_text (self->time_label, time);
  gtk_label_set_text (self->frame_label, frame);
}

static void
on_source_changed (LmpPositionButton *self)
{
  LmpVideo *video = lmp_player_get_video (self->player);
  int width;

  gtk_menu_button_popdown (self->position_menu_button);
  if (video == NULL)
    return;

  /* It gets the width of its longest text, so that the scale beside it keeps still. */
  GtkWidget *labels = gtk_menu_button_get_child (self->position_menu_button);
  show_position (self, video, lmp_video_get_info (video)->frames - 1);
  gtk_widget_set_size_request (labels, -1, -1);
  gtk_widget_measure (labels, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  gtk_widget_set_size_request (labels, width, -1);
  show_position (self, video, 0);
}

static void
on_updated (LmpPositionButton *self, LmpUpdate *update)
{
  LmpVideo *video = lmp_player_get_video (self->player);

  if (video != NULL)
    show_position (self, video, update->frame->number);
}

static void
show_hint (LmpPositionButton *self, const GError *error)
{
  gtk_label_set_text (self->position_hint, error != NULL
                                               ? error->message
                                               : _ ("A frame, or a time such as 1:05 or 2.5 s"));
  gtk_widget_set_css_classes (
      GTK_WIDGET (self->position_hint),
      (const char *[]){ "caption", error != NULL ? "error" : "dim-label", NULL });
}

static void
on_opened (LmpPositionButton *self)
{
  LmpSession *session = lmp_player_get_session (self->player);
  g_autofree char *number =
      g_strdup_printf ("%" G_GINT64_FORMAT, lmp_session_get_position (session));

  show_hint (self, NULL);
  gtk_editable_set_text (self->position_entry, number);
  gtk_editable_select_region (self->position_entry, 0, -1);
}

static void
on_entered (LmpPositionButton *self)
{
  LmpVideo *video = lmp_player_get_video (self->player);
  g_autoptr (GError) error = NULL;
  gint64 frame;

  if (video == NULL)
    return;
  if (!lmp_position_parse (video, gtk_editable_get_text (self->position_entry), &frame, &error)) {
    show_hint (self, error);
    return;
  }
  gtk_menu_button_popdown (self->position_menu_button);
  lmp_session_pause (lmp_player_get_session (self->player));
  lmp_session_seek (lmp_player_get_session (self->player), frame);
}

static void
lmp_position_button_class_init (LmpPositionButtonClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/shell/position-button.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpPositionButton, position_menu_button);
  gtk_widget_class_bind_template_child (widget_class, LmpPositionButton, time_label);
  gtk_widget_class_bind_template_child (widget_class, LmpPositionButton, frame_label);
  gtk_widget_class_bind_template_child (widget_class, LmpPositionButton, position_hint);
  gtk_widget_class_bind_template_child (widget_class, LmpPositionButton, position_entry);
  gtk_widget_class_bind_template_callback (widget_class, on_opened);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
}

static void
lmp_position_button_init (LmpPositionButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
lmp_position_button_set_player (LmpPositionButton *self, LmpPlayer *player)
{
  self->player = player;
  g_object_connect (player, "swapped-object-signal::source-changed", on_source_changed, self,
                    "swapped-object-signal::updated", on_updated, self, NULL);
}

void
lmp_position_button_ask (LmpPositionButton *self)
{
  gtk_menu_button_popup (self->position_menu_button);
}
