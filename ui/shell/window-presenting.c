/* Presentation mode: the whole screen, with text that is as large as the window has room for. The
 * picture and the charts follow their text; see magnification.h. */
#include <math.h>

#include "ui/shell/window-private.h"

/* The window is laid out to fit this size, so a larger one has room for text in proportion. */
#define LEAST_WIDTH 1024.0
#define LEAST_HEIGHT 600.0
#define LEAST_PERCENT 140
/* Labels on the picture are small to begin with, and take no room from anything. */
#define PICTURE_FACTOR 1.3
#define PANEL_WIDTH 310

#define PRESENTING "presenting"

static gboolean
is_presenting (LmpWindow *self)
{
  return gtk_widget_has_css_class (GTK_WIDGET (self), PRESENTING);
}

static void
fit_text (LmpWindow *self)
{
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (self));

  if (!is_presenting (self) || surface == NULL)
    return;

  double room = fmin (gdk_surface_get_width (surface) / LEAST_WIDTH,
                      gdk_surface_get_height (surface) / LEAST_HEIGHT);
  int percent = MAX (10 * (int) (10 * room), LEAST_PERCENT);
  if (percent == self->presented_percent)
    return;

  g_autofree char *css =
      g_strdup_printf (".presenting .picture-page { font-size: %d%%; }"
                       ".presenting frame-picture { font-size: %d%%; }"
                       ".presenting .side-panel > :not(.never-enlarged) { min-width: %dpx; }",
                       percent, (int) (100 * PICTURE_FACTOR), PANEL_WIDTH * percent / 100);
  self->presented_percent = percent;
  gtk_css_provider_load_from_data (self->presented_style, css, -1);
}

static void
set_presenting (GSimpleAction *action, GVariant *state, gpointer window)
{
  LmpWindow *self = window;
  gboolean presents = g_variant_get_boolean (state);

  if (presents == is_presenting (self))
    return;
  if (presents) {
    self->was_fullscreen = gtk_window_is_fullscreen (window);
    gtk_widget_add_css_class (window, PRESENTING);
  } else {
    gtk_widget_remove_css_class (window, PRESENTING);
  }
  fit_text (self);
  g_object_set (self, "fullscreened", presents || self->was_fullscreen, NULL);
  g_simple_action_set_state (action, state);
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (window, "stop-presenting")), presents);
}

static void
stop_presenting (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_action_group_change_action_state (window, "present", g_variant_new_boolean (FALSE));
}

static void
on_realized (LmpWindow *self)
{
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (self));

  g_signal_connect_object (surface, "layout", G_CALLBACK (fit_text), self, G_CONNECT_SWAPPED);
}

void
lmp_window_init_presenting (LmpWindow *self)
{
  static const GActionEntry actions[] = {
    { "present", NULL, NULL, "false", set_presenting },
    { "stop-presenting", stop_presenting },
  };

  self->presented_style = gtk_css_provider_new ();
  gtk_style_context_add_provider_for_display (gtk_widget_get_display (GTK_WIDGET (self)),
                                              GTK_STYLE_PROVIDER (self->presented_style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), "stop-presenting")), FALSE);
  g_signal_connect_after (self, "realize", G_CALLBACK (on_realized), NULL);
}
