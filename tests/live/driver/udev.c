/* Stands in for libgudev where GStreamer asks it for Video4Linux devices, so that it finds the
 * tests' cameras and no real ones. */
#include <dlfcn.h>
#include <glib-object.h>

#include "tests/live/driver/driver.h"

#define SUBSYSTEM "video4linux"
#define POLL_MILLISECONDS 50

/* The plugin that links the real library keeps it to itself. */
#define REAL(name) ((__typeof__ (&(name))) dlsym (dlopen ("libgudev-1.0.so.0", RTLD_LAZY), #name))

gpointer g_udev_client_new (const char *const *subsystems);
GList *g_udev_client_query_by_subsystem (gpointer client, const char *subsystem);
const char *g_udev_device_get_device_file (gpointer device);
const char *g_udev_device_get_sysfs_path (gpointer device);
const char *g_udev_device_get_property (gpointer device, const char *key);
int g_udev_device_get_property_as_int (gpointer device, const char *key);

/* Devices */

static gpointer
new_device (const char *path)
{
  GObject *device = g_object_new (G_TYPE_OBJECT, NULL);

  g_object_set_data_full (device, "test-camera", g_strdup (path), g_free);
  return device;
}

/* NULL for a real device. */
static const char *
get_path (gpointer device)
{
  return g_object_get_data (device, "test-camera");
}

const char *
g_udev_device_get_device_file (gpointer device)
{
  return get_path (device) ?: REAL (g_udev_device_get_device_file) (device);
}

const char *
g_udev_device_get_sysfs_path (gpointer device)
{
  return get_path (device) ?: REAL (g_udev_device_get_sysfs_path) (device);
}

const char *
g_udev_device_get_property (gpointer device, const char *key)
{
  return get_path (device) != NULL ? NULL : REAL (g_udev_device_get_property) (device, key);
}

int
g_udev_device_get_property_as_int (gpointer device, const char *key)
{
  if (get_path (device) == NULL)
    return REAL (g_udev_device_get_property_as_int) (device, key);
  return g_str_equal (key, "ID_V4L_VERSION") ? 2 : 0;
}

/* The client */

G_DECLARE_FINAL_TYPE (TestClient, test_client, TEST, CLIENT, GObject)

struct _TestClient {
  GObject parent;
  GPtrArray *known; /* paths */
  GSource *poll;
};

G_DEFINE_FINAL_TYPE (TestClient, test_client, G_TYPE_OBJECT)

static GPtrArray *
list_paths (void)
{
  const char *folder = g_getenv ("LIMPET_TEST_CAMERAS"), *name;
  g_autoptr (GDir) dir = folder != NULL ? g_dir_open (folder, 0, NULL) : NULL;
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL) {
    g_autofree char *path = g_build_filename (folder, name, NULL);

    if (is_device_file (path))
      g_ptr_array_add (paths, g_steal_pointer (&path));
  }
  return paths;
}

/* Tells of each of @paths that is not among @others. */
static void
announce (TestClient *self, const char *action, const GPtrArray *paths, GPtrArray *others)
{
  for (guint i = 0; i < paths->len; i++) {
    g_autoptr (GObject) device = new_device (paths->pdata[i]);

    if (!g_ptr_array_find_with_equal_func (others, paths->pdata[i], g_str_equal, NULL))
      g_signal_emit_by_name (self, "uevent", action, device);
  }
}

static gboolean
announce_changes (gpointer data)
{
  TestClient *self = data;
  g_autoptr (GPtrArray) before = self->known;

  self->known = list_paths ();
  announce (self, "remove", before, self->known);
  announce (self, "add", self->known, before);
  return G_SOURCE_CONTINUE;
}

static void
test_client_finalize (GObject *object)
{
  TestClient *self = TEST_CLIENT (object);

  g_source_destroy (self->poll);
  g_source_unref (self->poll);
  g_ptr_array_unref (self->known);
  G_OBJECT_CLASS (test_client_parent_class)->finalize (object);
}

static void
test_client_class_init (TestClientClass *class)
{
  G_OBJECT_CLASS (class)->finalize = test_client_finalize;
  g_signal_new ("uevent", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_OBJECT);
}

/* Only a thread with a main context of its own listens for events. */
static void
test_client_init (TestClient *self)
{
  self->known = list_paths ();
  self->poll = g_timeout_source_new (POLL_MILLISECONDS);
  g_source_set_callback (self->poll, announce_changes, self, NULL);
  if (g_main_context_get_thread_default () != NULL)
    g_source_attach (self->poll, g_main_context_get_thread_default ());
}

gpointer
g_udev_client_new (const char *const *subsystems)
{
  if (subsystems == NULL || !g_strv_contains (subsystems, SUBSYSTEM))
    return REAL (g_udev_client_new) (subsystems);
  return g_object_new (test_client_get_type (), NULL);
}

GList *
g_udev_client_query_by_subsystem (gpointer client, const char *subsystem)
{
  GList *devices = NULL;

  if (!TEST_IS_CLIENT (client))
    return REAL (g_udev_client_query_by_subsystem) (client, subsystem);

  const GPtrArray *known = TEST_CLIENT (client)->known;
  for (guint i = 0; i < known->len; i++)
    devices = g_list_prepend (devices, new_device (known->pdata[i]));
  return devices;
}
