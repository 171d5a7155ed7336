#include "ui/shell/about.h"

#include <glib/gi18n.h>

#include "core/compute/device.h"
#include "ui/shell/devices.h"

/* The report is for the developers, so it is not translated. */
static void
report_versions (GString *report)
{
  g_autofree char *system = g_get_os_info (G_OS_INFO_KEY_PRETTY_NAME);
  g_autofree char *gstreamer = gst_version_string ();

  g_string_append_printf (report, "Limpet %s on %s\nGTK %u.%u.%u, libadwaita %u.%u.%u, %s\n",
                          LMP_VERSION, system != NULL ? system : "an unknown system",
                          gtk_get_major_version (), gtk_get_minor_version (),
                          gtk_get_micro_version (), adw_get_major_version (),
                          adw_get_minor_version (), adw_get_micro_version (), gstreamer);
}

static void
report_device (GString *report, const LmpDevice *device)
{
  g_autofree char *memory = g_format_size (device->memory);

  g_string_append_printf (report, "\nOpenCL device %u: %s\n  %s, %u compute units, %s\n  %s, %s\n",
                          device->number, device->name, lmp_device_describe_kind (device),
                          device->compute_units, memory, device->platform, device->driver);
  if (device->unusable != NULL)
    g_string_append_printf (report, "  Cannot be used: %s\n", device->unusable);
}

static void
on_devices_listed (GObject *about, GAsyncResult *result, gpointer unused)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) devices = lmp_devices_list_finish (result, &error);
  g_autoptr (GString) report =
      g_string_new (adw_about_window_get_debug_info (ADW_ABOUT_WINDOW (about)));

  if (devices == NULL)
    g_string_append_printf (report, "\n%s\n", error->message);
  for (guint i = 0; devices != NULL && i < devices->len; i++)
    report_device (report, &g_array_index (devices, LmpDevice, i));
  adw_about_window_set_debug_info (ADW_ABOUT_WINDOW (about), report->str);
}

void
lmp_about_present (LmpWindow *window)
{
  const LmpSessionStatus *status = lmp_player_get_status (lmp_window_get_player (window));
  g_autoptr (GString) report = g_string_new (NULL);

  report_versions (report);
  g_string_append_printf (report, "Drawn by %s\n",
                          G_OBJECT_TYPE_NAME (gtk_native_get_renderer (GTK_NATIVE (window))));
  if (status != NULL && status->device != NULL)
    g_string_append_printf (report, "Tracking on %s\n", status->device);

  AdwAboutWindow *about = ADW_ABOUT_WINDOW (adw_about_window_new ());
  adw_about_window_set_application_name (about, g_get_application_name ());
  adw_about_window_set_application_icon (about, LMP_APP_ID);
  adw_about_window_set_version (about, LMP_VERSION);
  adw_about_window_set_license_type (about, GTK_LICENSE_MIT_X11);
  adw_about_window_set_comments (about, _ ("Draw a box on live video or a file, and Limpet sticks "
                                           "to it, says when it is gone, and finds it again."));
  adw_about_window_set_translator_credits (about, _ ("translator-credits"));
  adw_about_window_set_debug_info (about, report->str);
  adw_about_window_set_debug_info_filename (about, "limpet-report.txt");
  lmp_devices_list (about, on_devices_listed);
  gtk_window_set_transient_for (GTK_WINDOW (about), GTK_WINDOW (window));
  gtk_window_set_destroy_with_parent (GTK_WINDOW (about), TRUE);
  gtk_window_present (GTK_WINDOW (about));
}
