/* The plugin, and the provider that lists the mock cameras. */
#include "tests/live/mock/mock.h"

#define POLL_INTERVAL (G_USEC_PER_SEC / 20)

GKeyFile *
mock_read (const char *path)
{
  g_autoptr (GKeyFile) settings = g_key_file_new ();

  if (!g_key_file_load_from_file (settings, path, G_KEY_FILE_NONE, NULL))
    return NULL;
  return g_steal_pointer (&settings);
}

GstCaps *
mock_get_modes (GKeyFile *settings)
{
  g_autofree char *modes = g_key_file_get_value (settings, MOCK_GROUP, "modes", NULL);

  return gst_caps_from_string (modes);
}

G_DECLARE_FINAL_TYPE (MockDevice, mock_device, MOCK, DEVICE, GstDevice)

struct _MockDevice {
  GstDevice parent;
  const char *path; /* interned */
};

G_DEFINE_FINAL_TYPE (MockDevice, mock_device, GST_TYPE_DEVICE)

static GstElement *
create_element (GstDevice *device, const char *name)
{
  return mock_source_new (MOCK_DEVICE (device)->path);
}

static void
mock_device_class_init (MockDeviceClass *class)
{
  GST_DEVICE_CLASS (class)->create_element = create_element;
}

static void
mock_device_init (MockDevice *self)
{
}

static MockDevice *
mock_device_new (const char *path, GKeyFile *settings)
{
  g_autofree char *name = g_key_file_get_string (settings, MOCK_GROUP, "name", NULL);
  g_autoptr (GstCaps) caps = mock_get_modes (settings);
  g_autoptr (GstStructure) properties =
      gst_structure_new ("mock", "device.path", G_TYPE_STRING, path, NULL);
  MockDevice *self = g_object_new (mock_device_get_type (), "display-name", name, "caps", caps,
                                   "device-class", "Video/Source", "properties", properties, NULL);

  self->path = g_intern_string (path);
  return self;
}

G_DECLARE_FINAL_TYPE (MockProvider, mock_provider, MOCK, PROVIDER, GstDeviceProvider)

struct _MockProvider {
  GstDeviceProvider parent;
  GThread *thread;
  int stopping;
  GList *plugged; /* the devices that were announced, which the base class owns */
};

G_DEFINE_FINAL_TYPE (MockProvider, mock_provider, GST_TYPE_DEVICE_PROVIDER)

static GList *
probe (GstDeviceProvider *provider)
{
  const char *folder = g_getenv ("LIMPET_MOCK_CAMERAS"), *name;
  g_autoptr (GDir) dir = folder != NULL ? g_dir_open (folder, 0, NULL) : NULL;
  GList *devices = NULL;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    g_autoptr (GKeyFile) settings = g_str_has_suffix (name, ".camera") ? mock_read (path) : NULL;

    if (settings != NULL)
      devices = g_list_prepend (devices, mock_device_new (path, settings));
  }
  return devices;
}

static int
compare_devices (gconstpointer a, gconstpointer b)
{
  const MockDevice *first = a, *second = b;
  g_autoptr (GstCaps) first_caps = gst_device_get_caps (GST_DEVICE (a));
  g_autoptr (GstCaps) second_caps = gst_device_get_caps (GST_DEVICE (b));

  return first->path != second->path || !gst_caps_is_equal (first_caps, second_caps);
}

static void
announce_changes (MockProvider *self)
{
  GstDeviceProvider *provider = GST_DEVICE_PROVIDER (self);
  GList *present = probe (provider);
  g_autoptr (GList) before = g_steal_pointer (&self->plugged);

  for (GList *link = before; link != NULL; link = link->next) {
    if (g_list_find_custom (present, link->data, compare_devices) != NULL)
      self->plugged = g_list_prepend (self->plugged, link->data);
    else
      gst_device_provider_device_remove (provider, link->data);
  }
  for (GList *link = present; link != NULL; link = link->next) {
    gst_object_ref_sink (link->data);
    if (g_list_find_custom (self->plugged, link->data, compare_devices) == NULL) {
      self->plugged = g_list_prepend (self->plugged, link->data);
      gst_device_provider_device_add (provider, link->data);
    }
  }
  g_list_free_full (present, gst_object_unref);
}

static gpointer
watch_folder (gpointer data)
{
  MockProvider *self = data;

  while (!g_atomic_int_get (&self->stopping)) {
    g_usleep (POLL_INTERVAL);
    announce_changes (self);
  }
  return NULL;
}

static gboolean
start (GstDeviceProvider *provider)
{
  MockProvider *self = MOCK_PROVIDER (provider);

  announce_changes (self);
  self->stopping = FALSE;
  self->thread = g_thread_new ("mock-provider", watch_folder, self);
  return TRUE;
}

static void
stop (GstDeviceProvider *provider)
{
  MockProvider *self = MOCK_PROVIDER (provider);

  g_atomic_int_set (&self->stopping, TRUE);
  g_thread_join (self->thread);
  g_list_free (g_steal_pointer (&self->plugged));
}

static void
mock_provider_class_init (MockProviderClass *class)
{
  GstDeviceProviderClass *provider = GST_DEVICE_PROVIDER_CLASS (class);

  provider->probe = probe;
  provider->start = start;
  provider->stop = stop;
  gst_device_provider_class_set_static_metadata (provider, "Mock cameras", "Source/Video",
                                                 "Lists the mock cameras", "Limpet");
}

static void
mock_provider_init (MockProvider *self)
{
}

static gboolean
register_plugin (GstPlugin *plugin)
{
  return gst_device_provider_register (plugin, "limpetmockprovider", GST_RANK_PRIMARY,
                                       mock_provider_get_type ());
}

#define PACKAGE "limpet"
GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, limpetmock, "Mock cameras",
                   register_plugin, LMP_VERSION, "MIT/X11", "Limpet", "Limpet")
