/* Finds the cameras, once or as they come and go. */
#include <glib/gi18n-lib.h>
#include <stdlib.h>

#include "core/base/error.h"
#include "core/media/live/routes.h"

#define PIPEWIRE_INTERVAL (G_TIME_SPAN_SECOND / 2) /* between looks at its cameras */

/* Device files come first among equals, since a virtual camera is seldom meant. */
static int
compare_cameras (gconstpointer first, gconstpointer second)
{
  LmpCamera *a = *(LmpCamera **) first, *b = *(LmpCamera **) second;
  int order = lmp_camera_count_oddities (a) - lmp_camera_count_oddities (b);

  if (order == 0)
    order = (lmp_camera_get_file (a) == NULL) - (lmp_camera_get_file (b) == NULL);
  return order != 0 ? order : strverscmp (lmp_camera_get_id (a), lmp_camera_get_id (b));
}

GPtrArray *
lmp_camera_probe (void)
{
  GPtrArray *cameras = g_ptr_array_new_with_free_func (g_object_unref);

  for (int route = 0; route < LMP_N_ROUTES; route++) {
    g_autoptr (GPtrArray) offered = lmp_route_list (route);

    for (guint i = 0; i < offered->len; i++)
      if (!lmp_camera_is_among (offered->pdata[i], cameras))
        g_ptr_array_add (cameras, g_object_ref (offered->pdata[i]));
  }
  g_ptr_array_sort (cameras, compare_cameras);
  return cameras;
}

gboolean
lmp_camera_has_left_pipewire (LmpCamera *self)
{
  if (lmp_camera_get_route (self) != LMP_ROUTE_PIPEWIRE)
    return FALSE;

  g_autoptr (GPtrArray) cameras = lmp_route_list (LMP_ROUTE_PIPEWIRE);
  return !g_ptr_array_find (cameras, self, NULL);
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
on_store_gone (gpointer changes)
{
  g_async_queue_push (changes, GINT_TO_POINTER (1));
  g_async_queue_unref (changes);
}

/* @known is what PipeWire had before. */
static void
wait_for_change (const Watch *watch, const GPtrArray *known)
{
  while (g_async_queue_timeout_pop (watch->changes, PIPEWIRE_INTERVAL) == NULL) {
    g_autoptr (GPtrArray) present = lmp_route_list (LMP_ROUTE_PIPEWIRE);

    if (present->len != known->len)
      return;
    for (guint i = 0; i < known->len; i++)
      if (!g_ptr_array_find (present, known->pdata[i], NULL))
        return;
  }
}

/* Looking opens every camera, which may take seconds. */
static gpointer
watch_cameras (gpointer data)
{
  Watch *watch = data;
  g_autoptr (GstDeviceProvider) v4l2 = lmp_route_watch_v4l2 (watch->changes);

  for (;;) {
    while (g_async_queue_try_pop (watch->changes) != NULL)
      continue;
    GListStore *store = g_weak_ref_get (&watch->store);
    if (store == NULL)
      break;

    g_autoptr (GPtrArray) behind_pipewire = lmp_route_list (LMP_ROUTE_PIPEWIRE);
    GSource *idle = g_idle_source_new ();
    Listing listing = { store, lmp_camera_probe () };
    /* Slow drawing would keep an idle source waiting for good. */
    g_source_set_priority (idle, G_PRIORITY_DEFAULT);
    g_source_set_callback (idle, apply_listing, g_memdup2 (&listing, sizeof listing), listing_free);
    g_source_attach (idle, watch->context);
    g_source_unref (idle);
    wait_for_change (watch, behind_pipewire);
  }
  if (v4l2 != NULL)
    gst_device_provider_stop (v4l2);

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
