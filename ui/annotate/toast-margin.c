#include "ui/annotate/toast-margin.h"

#define MARGIN_KEY "lmp-toast-margin"
#define CLEARANCE 12
/* New rules restyle the whole window, so they wait for the end of a drag. */
#define DELAY_MS 200

typedef struct {
  GtkCssProvider *provider;
  GdkDisplay *display;
  int pixels;
  guint timer;
} Margin;

static void
free_margin (gpointer data)
{
  Margin *self = data;

  g_clear_handle_id (&self->timer, g_source_remove);
  gtk_style_context_remove_provider_for_display (self->display,
                                                 GTK_STYLE_PROVIDER (self->provider));
  g_object_unref (self->provider);
  g_free (self);
}

/* libadwaita places a toast by its style alone. */
static void
apply (gpointer data)
{
  Margin *self = data;
  g_autofree char *rule =
      g_strdup_printf (".annotating toast { margin-bottom: %dpx; }", self->pixels);

  self->timer = 0;
  gtk_css_provider_load_from_data (self->provider, rule, -1);
}

static Margin *
get_margin (LmpWindow *window)
{
  Margin *self = g_object_get_data (G_OBJECT (window), MARGIN_KEY);

  if (self == NULL) {
    self = g_new (Margin, 1);
    *self = (Margin){ gtk_css_provider_new (), gtk_widget_get_display (GTK_WIDGET (window)) };
    gtk_style_context_add_provider_for_display (self->display, GTK_STYLE_PROVIDER (self->provider),
                                                GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
    g_object_set_data_full (G_OBJECT (window), MARGIN_KEY, self, free_margin);
  }
  return self;
}

void
lmp_toast_margin_update (LmpWindow *window)
{
  GtkWidget *picture = GTK_WIDGET (lmp_window_get_picture (window));
  Margin *self = get_margin (window);
  double x, y;

  if (!gtk_widget_translate_coordinates (picture, GTK_WIDGET (window), 0,
                                         gtk_widget_get_height (picture), &x, &y))
    return;

  int pixels = gtk_widget_get_height (GTK_WIDGET (window)) - (int) y + CLEARANCE;
  if (pixels == self->pixels)
    return;
  self->pixels = pixels;
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add_once (DELAY_MS, apply, self);
}
