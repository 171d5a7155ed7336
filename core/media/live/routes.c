#include "core/media/live/routes.h"

#include "core/media/live/gstreamer.h"
#include "core/media/live/pipewire.h"

#define CAMERA_CLASSES "Video/Source"
#define PIPEWIRE_PATIENCE (5 * G_TIME_SPAN_SECOND) /* for its first answer */

/* One of our own, and not the one that the process shares. NULL if its plugin is missing or the
 * user has ranked it out. */
static GstDeviceProvider *
new_provider (LmpCameraRoute route)
{
  static const char *const names[LMP_N_ROUTES] = {
    [LMP_ROUTE_V4L2] = "v4l2deviceprovider",
    [LMP_ROUTE_PIPEWIRE] = "pipewiredeviceprovider",
    [LMP_ROUTE_LIBCAMERA] = "libcameraprovider",
  };

  lmp_gst_init ();
  g_autoptr (GstPluginFeature) feature =
      gst_registry_lookup_feature (gst_registry_get (), names[route]);
  if (feature == NULL || gst_plugin_feature_get_rank (feature) == GST_RANK_NONE)
    return NULL;

  g_autoptr (GstPluginFeature) loaded = gst_plugin_feature_load (feature);
  if (loaded == NULL)
    return NULL;
  GstDeviceProviderFactory *factory = GST_DEVICE_PROVIDER_FACTORY (loaded);
  return gst_object_ref_sink (
      g_object_new (gst_device_provider_factory_get_device_provider_type (factory), NULL));
}

/* PipeWire
 *
 * Its provider is started once for each run of PipeWire, and is never stopped: that of 0.3.65
 * corrupts the heap when it is, and that of 1.4 gives freed devices unless it is running. Its own
 * list is not used either, since 1.4 forgets to take the default camera off it. */

typedef struct {
  GSocket *connection;
  GstDeviceProvider *provider;
  GAsyncQueue *started; /* gets a token once the present cameras are known */
  GMutex lock;          /* guards the table, which PipeWire's thread changes */
  GHashTable *cameras;  /* LmpCamera, by PipeWire's serial number */
} Listener;

static gpointer
get_serial (GstDevice *device)
{
  guint64 serial = 0;

  g_object_get (device, "serial", &serial, NULL);
  return GSIZE_TO_POINTER (serial);
}

static GstBusSyncReply
note_change (GstBus *bus, GstMessage *message, gpointer data)
{
  Listener *self = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autoptr (GstDevice) device = NULL;

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_DEVICE_ADDED) {
    gst_message_parse_device_added (message, &device);
    if (gst_device_has_classes (device, CAMERA_CLASSES))
      g_hash_table_insert (self->cameras, get_serial (device),
                           lmp_camera_new (device, LMP_ROUTE_PIPEWIRE));
  } else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_DEVICE_REMOVED) {
    gst_message_parse_device_removed (message, &device);
    g_hash_table_remove (self->cameras, get_serial (device));
  }
  gst_message_unref (message);
  return GST_BUS_DROP;
}

/* This waits for as long as PipeWire is frozen. */
static gpointer
start_listening (gpointer data)
{
  Listener *self = data;

  gst_device_provider_start (self->provider);
  g_async_queue_push (self->started, self);
  return NULL;
}

/* NULL if PipeWire cannot be reached. It returns once it has heard of the present cameras, or has
 * waited too long; then they are added whenever PipeWire answers. */
static Listener *
listener_new (void)
{
  g_autoptr (GSocket) connection = lmp_pipewire_connect ();
  GstDeviceProvider *provider = connection != NULL ? new_provider (LMP_ROUTE_PIPEWIRE) : NULL;
  if (provider == NULL)
    return NULL;

  g_autoptr (GstBus) bus = gst_device_provider_get_bus (provider);
  Listener *self = g_new0 (Listener, 1);
  self->connection = g_steal_pointer (&connection);
  self->provider = provider;
  self->cameras = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
  self->started = g_async_queue_new ();
  g_mutex_init (&self->lock);
  g_object_set (provider, "fd", g_socket_get_fd (self->connection), NULL);
  gst_bus_set_sync_handler (bus, note_change, self, NULL);
  g_thread_unref (g_thread_new ("limpet-pipewire", start_listening, self));
  g_async_queue_timeout_pop (self->started, PIPEWIRE_PATIENCE);
  return self;
}

static void
list_pipewire (GPtrArray *cameras)
{
  static GMutex lock;
  static GSList *listeners; /* the latest first */
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  Listener *listener = listeners != NULL ? listeners->data : NULL;
  GHashTableIter each;
  gpointer camera;

  if (listener == NULL || lmp_pipewire_has_hung_up (listener->connection)) {
    if ((listener = listener_new ()) == NULL)
      return;
    listeners = g_slist_prepend (listeners, listener);
  }
  g_mutex_lock (&listener->lock);
  g_hash_table_iter_init (&each, listener->cameras);
  while (g_hash_table_iter_next (&each, NULL, &camera))
    g_ptr_array_add (cameras, g_object_ref (camera));
  g_mutex_unlock (&listener->lock);
}

/* The others */

/* A provider that is not started looks afresh, and needs no udev daemon. */
static void
probe (LmpCameraRoute route, GPtrArray *cameras)
{
  g_autoptr (GstDeviceProvider) provider = new_provider (route);
  GList *devices = provider != NULL ? gst_device_provider_get_devices (provider) : NULL;

  for (const GList *link = devices; link != NULL; link = link->next)
    if (gst_device_has_classes (link->data, CAMERA_CLASSES))
      g_ptr_array_add (cameras, lmp_camera_new (link->data, route));
  g_list_free_full (devices, gst_object_unref);
}

GPtrArray *
lmp_route_list (LmpCameraRoute route)
{
  GPtrArray *cameras = g_ptr_array_new_with_free_func (g_object_unref);

  if (route == LMP_ROUTE_PIPEWIRE)
    list_pipewire (cameras);
  else
    probe (route, cameras);
  return cameras;
}

static GstBusSyncReply
nudge (GstBus *bus, GstMessage *message, gpointer changes)
{
  g_async_queue_push (changes, GINT_TO_POINTER (1));
  gst_message_unref (message);
  return GST_BUS_DROP;
}

GstDeviceProvider *
lmp_route_watch_v4l2 (GAsyncQueue *changes)
{
  g_autoptr (GstDeviceProvider) provider = new_provider (LMP_ROUTE_V4L2);
  if (provider == NULL)
    return NULL;

  g_autoptr (GstBus) bus = gst_device_provider_get_bus (provider);
  gst_bus_set_sync_handler (bus, nudge, g_async_queue_ref (changes),
                            (GDestroyNotify) g_async_queue_unref);
  return gst_device_provider_start (provider) ? g_steal_pointer (&provider) : NULL;
}
