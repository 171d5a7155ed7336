#include "ui/track/status-line.h"

#include <glib/gi18n.h>

/* The figures stand for so long, so that they can be read. */
#define PACE_INTERVAL (G_USEC_PER_SEC / 2)

struct _LmpStatusLine {
  GtkBox parent_instance;

  gint64 shown; /* monotonic time */

  GtkLabel *pace_label, *device_label;
  GtkWidget *compiling_spinner;
};

G_DEFINE_FINAL_TYPE (LmpStatusLine, lmp_status_line, GTK_TYPE_BOX)

static char *
describe_pace (const LmpSessionStatus *status, const LmpUpdate *update)
{
  if (status->engine == LMP_ENGINE_COMPILING)
    return g_strdup (_ ("Preparing the tracker…"));
  if (status->input != LMP_INPUT_RUNNING || update == NULL)
    return g_strdup (_ ("No picture"));
  if (!status->playing)
    return g_strdup (_ ("Paused"));
  if (update->dropped > 0)
    return g_strdup_printf (_ ("%.0f fps · %.0f ms delay · %ld dropped"), update->rate,
                            1000 * update->delay, (long) update->dropped);
  return g_strdup_printf (_ ("%.0f fps · %.0f ms delay"), update->rate, 1000 * update->delay);
}

static const char *
describe_device (const LmpSessionStatus *status)
{
  if (status->engine == LMP_ENGINE_FAILED)
    return _ ("Not tracking");
  if (status->engine == LMP_ENGINE_COMPILING)
    return _ ("This takes a while only the first time");
  return status->device;
}

static void
on_status_changed (LmpPlayer *player, LmpStatusLine *self)
{
  const LmpSessionStatus *status = lmp_player_get_status (player);
  if (status == NULL)
    return;

  g_autofree char *pace = describe_pace (status, lmp_player_get_update (player));
  gtk_label_set_text (self->pace_label, pace);
  gtk_label_set_text (self->device_label, describe_device (status));
  gtk_widget_set_visible (self->compiling_spinner, status->engine == LMP_ENGINE_COMPILING);
  self->shown = g_get_monotonic_time ();
}

static void
on_updated (LmpPlayer *player, LmpUpdate *update, LmpStatusLine *self)
{
  if (update->rate == 0 || g_get_monotonic_time () - self->shown > PACE_INTERVAL)
    on_status_changed (player, self);
}

static void
lmp_status_line_class_init (LmpStatusLineClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/track/status-line.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpStatusLine, pace_label);
  gtk_widget_class_bind_template_child (widget_class, LmpStatusLine, device_label);
  gtk_widget_class_bind_template_child (widget_class, LmpStatusLine, compiling_spinner);
}

static void
lmp_status_line_init (LmpStatusLine *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
lmp_status_line_set_player (LmpStatusLine *self, LmpPlayer *player)
{
  g_signal_connect_object (player, "status-changed", G_CALLBACK (on_status_changed), self, 0);
  g_signal_connect_object (player, "updated", G_CALLBACK (on_updated), self, 0);
}
