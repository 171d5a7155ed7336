#include "core/media/file/index-cache.h"

#include <glib/gstdio.h>
#include <utime.h>

#include "core/base/input.h"

/* Raise it whenever the same file would get another index. */
#define VERSION 3
#define KEPT_FOR (60 * G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND)

/* A file is this, the packets, and packet_of. */
typedef struct {
  guint8 digest[16]; /* MD5 of all that follows */
  guint32 packets, frames;
  LmpStreamFacts facts;
} Header;

char *
lmp_index_cache_locate (const char *path)
{
  g_autofree char *stamp = lmp_input_stamp (path);
  g_autofree char *key = g_strdup_printf ("%d %s %s", VERSION, av_version_info (), stamp);
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA1, key, -1);

  return g_build_filename (g_get_user_cache_dir (), "limpet", "frames", name, NULL);
}

static void
take_digest (const Header *file, gsize size, guint8 *digest)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_MD5);
  gsize length = sizeof file->digest;

  g_checksum_update (sum, (const guint8 *) file + length, size - length);
  g_checksum_get_digest (sum, digest, &length);
}

gboolean
lmp_index_cache_load (const char *location, LmpIndex *index)
{
  g_autofree Header *file = NULL;
  guint8 digest[sizeof file->digest];
  gsize size;

  if (!g_file_get_contents (location, (char **) &file, &size, NULL) || size < sizeof *file ||
      size != sizeof *file + file->packets * sizeof (LmpPacket) + file->frames * sizeof (guint))
    return FALSE;
  take_digest (file, size, digest);
  if (memcmp (digest, file->digest, sizeof digest) != 0)
    return FALSE;

  const LmpPacket *packets = (const LmpPacket *) (file + 1);
  index->facts = file->facts;
  g_array_append_vals (index->packets, packets, file->packets);
  g_array_append_vals (index->packet_of, packets + file->packets, file->frames);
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
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  Header header = { { 0 }, index->packets->len, index->packet_of->len, index->facts };

  g_byte_array_append (bytes, (guint8 *) &header, sizeof header);
  g_byte_array_append (bytes, (guint8 *) index->packets->data, header.packets * sizeof (LmpPacket));
  g_byte_array_append (bytes, (guint8 *) index->packet_of->data, header.frames * sizeof (guint));
  take_digest ((Header *) bytes->data, bytes->len, bytes->data);
  g_mkdir_with_parents (folder, 0700);
  remove_unused (folder);
  g_file_set_contents (location, (char *) bytes->data, bytes->len, NULL);
}
