#include "ui/shell/clicks.h"

#include <gtk/gtk.h>

#define PROTECTED_KEY "lmp-clicks-protected"
#define BUTTONS (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK)

/* A made-up event has no time. GTK has already used it to find the widget under the pointer. */
static gboolean
stop_made_up_motion (GtkEventControllerLegacy *controller, GdkEvent *event)
{
  return gdk_event_get_event_type (event) == GDK_MOTION_NOTIFY &&
         gdk_event_get_time (event) == GDK_CURRENT_TIME &&
         (gdk_event_get_modifier_state (event) & BUTTONS) == 0;
}

static gboolean
on_realize (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  GObject *widget = g_value_get_object (&values[0]);

  if (GTK_IS_NATIVE (widget) && g_object_get_data (widget, PROTECTED_KEY) == NULL) {
    GtkEventController *controller = gtk_event_controller_legacy_new ();

    gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
    g_signal_connect (controller, "event", G_CALLBACK (stop_made_up_motion), NULL);
    gtk_widget_add_controller (GTK_WIDGET (widget), controller);
    g_object_set_data (widget, PROTECTED_KEY, controller);
  }
  return TRUE;
}

void
lmp_clicks_protect (void)
{
  g_autoptr (GTypeClass) class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("realize", G_TYPE_FROM_CLASS (class)), 0, on_realize,
                              NULL, NULL);
}
