#include "ui/shell/clicks.h"

#include <gtk/gtk.h>

#define PROTECTED_KEY "lmp-clicks-protected"
#define BLOCKED_KEY "lmp-events-blocked"
#define BUTTONS (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK)

/* A made-up event has no time. GTK has already used it to find the widget under the pointer. */
static gboolean
stop_made_up_motion (GtkEventControllerLegacy *controller, GdkEvent *event)
{
  return gdk_event_get_event_type (event) == GDK_MOTION_NOTIFY &&
         gdk_event_get_time (event) == GDK_CURRENT_TIME &&
         (gdk_event_get_modifier_state (event) & BUTTONS) == 0;
}

/* A controller would come too late: by then, GTK has aimed the pointer at the closed popover. */
static void
block_events_while_closed (GtkWidget *popover)
{
  GObject *surface = G_OBJECT (gtk_native_get_surface (GTK_NATIVE (popover)));
  gboolean is_closed = !gtk_widget_get_mapped (popover);

  if (surface == NULL || is_closed == (g_object_get_data (surface, BLOCKED_KEY) != NULL))
    return;
  g_object_set_data (surface, BLOCKED_KEY, GINT_TO_POINTER (is_closed));
  (is_closed ? g_signal_handlers_block_matched : g_signal_handlers_unblock_matched) (
      surface, G_SIGNAL_MATCH_ID | G_SIGNAL_MATCH_DATA, g_signal_lookup ("event", GDK_TYPE_SURFACE),
      0, NULL, NULL, popover);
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
    if (GTK_IS_POPOVER (widget))
      g_object_connect (widget, "signal::map", block_events_while_closed, NULL, "signal::unmap",
                        block_events_while_closed, NULL, NULL);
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
