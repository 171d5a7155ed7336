#include "ui/shell/application.h"

#include <glib-unix.h>
#include <glib/gi18n.h>

#include "core/base/error.h"
#include "ui/parts.h"
#include "ui/shell/clicks.h"
#include "ui/shell/devices.h"
#include "ui/shell/icons.h"
#include "ui/shell/renderer.h"
#include "ui/shell/toolkit.h"
#include "ui/shell/window.h"
#include "ui/ui-resources.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>

typedef struct {
  const LmpLaunch *launch;
  GSettings *settings;
} Start;

/* Looks beside the program first, so that it runs from the build tree and from any prefix. */
static GSettingsSchema *
find_schema (void)
{
  static const char *const places[] = { "../data", "../" LMP_DATA_SUBDIR "/glib-2.0/schemas" };
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *home = g_path_get_dirname (program != NULL ? program : ".");

  for (guint i = 0; i < G_N_ELEMENTS (places); i++) {
    g_autofree char *folder = g_build_filename (home, places[i], NULL);
    g_autoptr (GSettingsSchemaSource) source =
        g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);
    GSettingsSchema *schema =
        source != NULL ? g_settings_schema_source_lookup (source, LMP_APP_ID, FALSE) : NULL;
    if (schema != NULL)
      return schema;
  }
  GSettingsSchemaSource *system = g_settings_schema_source_get_default ();
  return system != NULL ? g_settings_schema_source_lookup (system, LMP_APP_ID, TRUE) : NULL;
}

/* The settings are in a plain file, since dconf cannot write without a session bus. */
static GSettings *
open_settings (GError **error)
{
  g_autoptr (GSettingsSchema) schema = find_schema ();
  if (schema == NULL) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
                 _ ("The settings schema %s is missing; install Limpet again"), LMP_APP_ID);
    return NULL;
  }

  g_autofree char *path =
      g_build_filename (g_get_user_config_dir (), "limpet", "settings.ini", NULL);
  g_autoptr (GSettingsBackend) backend =
      g_keyfile_settings_backend_new (path, g_settings_schema_get_path (schema), "limpet");
  return g_settings_new_full (schema, backend, NULL);
}

static void
load_styles (void)
{
  static const char *const styles[] = { LMP_STYLES };

  for (guint i = 0; i < G_N_ELEMENTS (styles); i++) {
    g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();
    g_autofree char *path = g_strconcat ("/app/limpet/Limpet/", styles[i], NULL);
    gtk_css_provider_load_from_resource (provider, path);
    gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                                GTK_STYLE_PROVIDER (provider),
                                                GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  }
}

static void
on_activate (GtkApplication *application, const Start *start)
{
  const LmpLaunch *launch = start->launch;

  lmp_renderer_choose (gdk_display_get_default ());
  lmp_clicks_protect ();
  lmp_icons_protect ();
  lmp_devices_announce ();
  lmp_toolkit_mend ();
  load_styles ();
  gtk_window_set_default_icon_name (LMP_APP_ID);

  LmpWindow *window = lmp_window_new (application, start->settings);
  if (launch->device != NULL)
    lmp_player_set_device (lmp_window_get_player (window), launch->device);
  lmp_window_start_up (window, &launch->startup);
  if (launch->path != NULL)
    lmp_window_open_file (window, launch->path);
  else if (launch->source != NULL)
    lmp_window_open_source (window, launch->source);
  gtk_window_present (GTK_WINDOW (window));
}

/* The first signal closes the window, so that a recording is completed and a camera's controls are
 * put back, but waits for no filling. A second one kills. */
static gboolean
on_signal (gpointer application)
{
  for (GList *each = gtk_application_get_windows (application); each != NULL; each = each->next) {
    if (LMP_IS_WINDOW (each->data)) {
      gtk_widget_activate_action (each->data, "annotate.stop-filling", NULL);
      gtk_window_close (each->data);
      break;
    }
  }
  return G_SOURCE_REMOVE;
}

/* A terminal that is closed may send its signal twice. */
static gboolean
on_hangup (gpointer application)
{
  signal (SIGHUP, SIG_IGN);
  on_signal (application);
  return G_SOURCE_CONTINUE;
}

gboolean
lmp_application_run (const LmpLaunch *launch, GError **error)
{
  g_set_application_name ("Limpet");
  if (!gtk_init_check ()) {
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
                         _ ("There is no display to open; limpet-cli works without one"));
    return FALSE;
  }
  g_autoptr (GSettings) settings = open_settings (error);
  if (settings == NULL)
    return FALSE;

  lmp_ui_register_resource ();
  g_autoptr (AdwApplication) application =
      adw_application_new (LMP_APP_ID, G_APPLICATION_NON_UNIQUE);
  Start start = { launch, settings };
  g_signal_connect (application, "activate", G_CALLBACK (on_activate), &start);
  g_unix_signal_add (SIGINT, on_signal, application);
  g_unix_signal_add (SIGTERM, on_signal, application);
  /* A terminal that is closed ends it too, unless it was started with nohup. */
  if (signal (SIGHUP, SIG_IGN) != SIG_IGN)
    g_unix_signal_add (SIGHUP, on_hangup, application);
  g_application_run (G_APPLICATION (application), 0, NULL);
  return TRUE;
}
