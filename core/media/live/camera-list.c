/* Finds the cameras, once or as they come and go. */
#include <glib/gi18n-lib.h>
#include <stdlib.h>

#include "core/base/error.h"
#include "core/media/live/camera.h"
#include "core/media/live/gstreamer.h"

static GstDeviceMonitor *
new_monitor (void)
{
  lmp_gst_init ();

  GstDeviceMonitor *monitor = gst_device_monitor_new ();
  gst_device_monitor_add_filter (monitor, "Video/Source", NULL);
  return monitor;
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return strverscmp (lmp_camera_get_id (*(LmpCamera **) a), lmp_camera_get_id (*(LmpCamera **) b));
}

static GPtrArray *
list_cameras (GstDeviceMonitor *monitor)
{
  GPtrArray *cameras = g_ptr_array_new_with_free_func (g_object_unref);
  GList *devices = gst_device_monitor_get_devices (monitor);

  for (const GList *link = devices; link != NULL; link = link->next)
    g_ptr_array_add (cameras, lmp_camera_new (link->data));
  g_list_free_full (devices, gst_object_unref);
  g_ptr_array_sort (cameras, compare_ids);
  return cameras;
}

GPtrArray *
lmp_camera_probe (void)
{
  g_autoptr (GstDeviceMonitor) monitor = new_monitor ();

  return list_cameras (monitor);
}

static LmpCamera *
find_named (const GPtrArray *cameras, const char *wish)
{
  /* The lasting names in /dev/v4l/by-id are links. */
  g_autofree char *file = realpath (wish, NULL);
  g_autofree char *words = g_utf8_make_valid (wish, -1);
  guint64 number;

  if (g_ascii_string_to_unsigned (wish, 10, 0, G_MAXUINT, &number, NULL) && number < cameras->len)
    return cameras->pdata[number];
  for (guint i = 0; i < cameras->len; i++) {
    const char *id = lmp_camera_get_id (cameras->pdata[i]);
    if (g_str_equal (id, wish) || g_strcmp0 (id, file) == 0 ||
        g_str_equal (lmp_camera_get_name (cameras->pdata[i]), wish))
      return cameras->pdata[i];
  }
  /* A single digit is a camera's number, never a part of its name. */
  if (g_ascii_isdigit (wish[0]) && wish[1] == '\0')
    return NULL;
  for (guint i = 0; i < cameras->len; i++)
    if (strcasestr (lmp_camera_get_name (cameras->pdata[i]), words) != NULL)
      return cameras->pdata[i];
  return NULL;
}

LmpCamera *
lmp_camera_choose (const GPtrArray *cameras, const char *wish, GError **error)
{
  if (cameras->len == 0) {
    g_set_error_literal (
        error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
        _ ("No camera was found; plug one in, and check that you may use it (the “video” group)"));
    if (wish != NULL)
      g_prefix_error (error, "%s: ", wish);
    return NULL;
  }

  LmpCamera *camera = wish != NULL ? find_named (cameras, wish) : cameras->pdata[0];
  if (camera == NULL)
    g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
                 _ ("%s: there is no such camera; “limpet-cli cameras” lists them"), wish);
  return camera;
}

/* What the watching thread shares with the list, which may go at any time. */
typedef struct {
  GWeakRef store;
  GMainContext *context;
  GAsyncQueue *changes; /* a token for each change, and one when the list has gone */
} Watch;

typedef struct {
  GListStore *store;
  GPtrArray *cameras;
} Listing;

static gboolean
is_same (gconstpointer a, gconstpointer b)
{
  LmpCamera *first = (LmpCamera *) a, *second = (LmpCamera *) b;

  return g_str_equal (lmp_camera_get_id (first), lmp_camera_get_id (second)) &&
         g_str_equal (lmp_camera_get_name (first), lmp_camera_get_name (second));
}

static gboolean
apply_listing (gpointer data)
{
  const Listing *listing = data;
  GListModel *model = G_LIST_MODEL (listing->store);

  for (guint i = g_list_model_get_n_items (model); i-- > 0;) {
    g_autoptr (LmpCamera) camera = g_list_model_get_item (model, i);
    if (!g_ptr_array_find_with_equal_func (listing->cameras, camera, is_same, NULL))
      g_list_store_remove (listing->store, i);
  }
  for (guint i = 0; i < listing->cameras->len; i++)
    if (!g_list_store_find_with_equal_func (listing->store, listing->cameras->pdata[i], is_same,
                                            NULL))
      g_list_store_insert (listing->store, i, listing->cameras->pdata[i]);
  return G_SOURCE_REMOVE;
}

static void
listing_free (gpointer data)
{
  Listing *listing = data;

  g_object_unref (listing->store);
  g_ptr_array_unref (listing->cameras);
  g_free (listing);
}

static void
nudge (gpointer changes)
{
  g_async_queue_push (changes, GINT_TO_POINTER (1));
}

static GstBusSyncReply
on_message (GstBus *bus, GstMessage *message, gpointer changes)
{
  nudge (changes);
  gst_message_unref (message);
  return GST_BUS_DROP;
}

static void
on_store_gone (gpointer changes)
{
  nudge (changes);
  g_async_queue_unref (changes);
}

/* Starting a monitor opens every camera, which may take seconds. */
static gpointer
watch_cameras (gpointer data)
{
  Watch *watch = data;
  g_autoptr (GstDeviceMonitor) monitor = new_monitor ();
  g_autoptr (GstBus) bus = gst_device_monitor_get_bus (monitor);
  GListStore *store;

  gst_bus_set_sync_handler (bus, on_message, g_async_queue_ref (watch->changes),
                            (GDestroyNotify) g_async_queue_unref);
  gboolean started = gst_device_monitor_start (monitor);
  while ((store = g_weak_ref_get (&watch->store)) != NULL) {
    GSource *idle = g_idle_source_new ();
    Listing listing = { store, list_cameras (monitor) };

    /* Slow drawing would keep an idle source waiting for good. */
    g_source_set_priority (idle, G_PRIORITY_DEFAULT);
    g_source_set_callback (idle, apply_listing, g_memdup2 (&listing, sizeof listing), listing_free);
    g_source_attach (idle, watch->context);
    g_source_unref (idle);
    g_async_queue_pop (watch->changes);
  }
  if (started)
    gst_device_monitor_stop (monitor);

  g_weak_ref_clear (&watch->store);
  g_main_context_unref (watch->context);
  g_async_queue_unref (watch->changes);
  g_free (watch);
  return NULL;
}

GListModel *
lmp_camera_list_new (void)
{
  GListStore *store = g_list_store_new (LMP_TYPE_CAMERA);
  Watch *watch = g_new0 (Watch, 1);

  g_weak_ref_init (&watch->store, store);
  watch->context = g_main_context_ref_thread_default ();
  watch->changes = g_async_queue_new ();
  g_object_set_data_full (G_OBJECT (store), "limpet-changes", g_async_queue_ref (watch->changes),
                          on_store_gone);
  g_thread_unref (g_thread_new ("limpet-cameras", watch_cameras, watch));
  return G_LIST_MODEL (store);
}
