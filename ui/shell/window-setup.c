/* Puts a window together. */
#include "ui/parts.h"
#include "ui/shell/window-private.h"

#define DECLARE(name) GType lmp_##name##_view_get_type (void);
#define LIST(name) lmp_##name##_view_get_type (),
LMP_VIEWS (DECLARE)

LmpWindow *
lmp_window_new (GtkApplication *application, GSettings *settings)
{
  LmpWindow *self = g_object_new (LMP_TYPE_WINDOW, "application", application, NULL);
  g_autofree char *device = g_settings_get_string (settings, "device");
  const GType views[] = { LMP_VIEWS (LIST) };
  int width, height;

  self->settings = g_object_ref (settings);
  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), MAX (width, -1), MAX (height, -1));
  g_object_set (self, "maximized", g_settings_get_boolean (settings, "window-maximized"), NULL);
  lmp_player_set_device (self->player, device);

  lmp_window_init_actions (self);
  lmp_window_init_playback (self);
  lmp_window_init_presenting (self);
  lmp_window_init_messages (self);
  lmp_window_init_opening (self);
  lmp_window_add_views (self, views, G_N_ELEMENTS (views));
  lmp_window_init_keys (self);
  lmp_window_update_page (self);
  return self;
}
