#include "core/media/file/index-cache.h"

#include <glib/gstdio.h>

/* Raise it whenever the same file would get another index. */
#define VERSION 2
/* The period, the end, cut_short, the packets as bytes, and packet_of. */
#define LAYOUT "(xxbayau)"
#define KEPT_FOR (60 * G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND)

char *
lmp_index_cache_locate (const char *path)
{
  GStatBuf status = { 0 };
  g_autofree char *gstreamer = gst_version_string ();

  g_stat (path, &status);
  const guint64 facts[] = {
    VERSION, status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
  };
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA1);
  g_checksum_update (sum, (const guchar *) facts, sizeof facts);
  g_checksum_update (sum, (const guchar *) gstreamer, -1);
  return g_build_filename (g_get_user_cache_dir (), "limpet", "frames", g_checksum_get_string (sum),
                           NULL);
}

gboolean
lmp_index_cache_load (const char *location, LmpIndex *index)
{
  g_autoptr (GVariant) packet_list = NULL;
  g_autoptr (GVariant) order_list = NULL;
  gsize size, frames;
  char *contents;

  if (!g_file_get_contents (location, &contents, &size, NULL))
    return FALSE;
  g_autoptr (GVariant) all = g_variant_ref_sink (
      g_variant_new_from_data (G_VARIANT_TYPE (LAYOUT), contents, size, FALSE, g_free, contents));
  g_variant_get (all, "(xxb@ay@au)", &index->period, &index->end, &index->cut_short, &packet_list,
                 &order_list);

  const void *packets = g_variant_get_fixed_array (packet_list, &size, 1);
  const guint32 *order = g_variant_get_fixed_array (order_list, &frames, sizeof *order);
  if (frames == 0 || size % sizeof (LmpPacket) != 0)
    return FALSE;
  for (gsize i = 0; i < frames; i++) {
    if (order[i] >= size / sizeof (LmpPacket))
      return FALSE;
  }
  g_array_append_vals (index->packets, packets, size / sizeof (LmpPacket));
  g_array_append_vals (index->packet_of, order, frames);
  g_utime (location, NULL);
  return TRUE;
}

static void
remove_unused (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    GStatBuf status;

    if (g_stat (path, &status) == 0 && status.st_mtime + KEPT_FOR < time (NULL))
      g_remove (path);
  }
}

void
lmp_index_cache_save (const char *location, const LmpIndex *index)
{
  g_autofree char *folder = g_path_get_dirname (location);
  g_autoptr (GVariant) all = g_variant_ref_sink (
      g_variant_new ("(xxb@ay@au)", index->period, index->end, index->cut_short,
                     g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, index->packets->data,
                                                index->packets->len * sizeof (LmpPacket), 1),
                     g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, index->packet_of->data,
                                                index->packet_of->len, sizeof (guint32))));

  g_mkdir_with_parents (folder, 0700);
  remove_unused (folder);
  g_file_set_contents (location, g_variant_get_data (all), g_variant_get_size (all), NULL);
}
