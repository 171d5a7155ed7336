#include "ui/shell/devices.h"

#include <glib/gi18n.h>

#include "core/compute/choice.h"
#include "ui/shell/window.h"

#define TOAST_SECONDS 10

static void
list_in_thread (GTask *task, gpointer owner, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;
  GArray *devices = lmp_device_list (&error);

  if (devices == NULL) {
    g_task_return_error (task, error);
    return;
  }
  lmp_device_settle (devices, g_getenv ("LIMPET_DEVICE"), NULL);
  for (guint i = 0; i < devices->len; i++)
    lmp_device_recall (&g_array_index (devices, LmpDevice, i));
  g_task_return_pointer (task, devices, (GDestroyNotify) g_array_unref);
}

typedef struct {
  GObject *owner;
  GAsyncReadyCallback callback;
} Request;

/* The owner is no part of the task, whose last reference may go on the other thread. */
static void
on_listed (GObject *unused, GAsyncResult *result, gpointer user_data)
{
  g_autofree Request *request = user_data;

  request->callback (request->owner, result, NULL);
  g_object_unref (request->owner);
  g_application_release (g_application_get_default ());
}

void
lmp_devices_list (gpointer owner, GAsyncReadyCallback callback)
{
  Request request = { g_object_ref (owner), callback };
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_listed, g_memdup2 (&request, sizeof request));

  g_application_hold (g_application_get_default ());
  g_task_run_in_thread (task, list_in_thread);
}

GArray *
lmp_devices_list_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

/* The devices' names would not fit, so the preferences give them, with the cause. */
static void
show_toast (gpointer unused)
{
  GList *each = gtk_application_get_windows (GTK_APPLICATION (g_application_get_default ()));

  while (each != NULL && !LMP_IS_WINDOW (each->data))
    each = each->next;
  if (each == NULL)
    return;

  AdwToast *toast = adw_toast_new (_ ("A GPU cannot be used, so another device does the work"));
  adw_toast_set_button_label (toast, _ ("Details"));
  adw_toast_set_action_name (toast, "win.preferences");
  adw_toast_set_timeout (toast, TOAST_SECONDS);
  lmp_window_add_toast (each->data, toast);
}

static void
on_passed_over (const char *line)
{
  g_idle_add_once (show_toast, NULL);
}

void
lmp_devices_announce (void)
{
  lmp_device_set_listener (on_passed_over);
}
