#include "ui/shell/devices.h"

#include "core/compute/device.h"

static void
list_in_thread (GTask *task, gpointer owner, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;
  GArray *devices = lmp_device_list (&error);

  if (devices != NULL)
    g_task_return_pointer (task, devices, (GDestroyNotify) g_array_unref);
  else
    g_task_return_error (task, error);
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
