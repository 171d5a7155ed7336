#include "core/media/file/cut.h"

#include <gst/gst.h>

#define SYNC_BYTE 0x47
#define PACKETS_TO_BE_SURE 8

/* Without its index, an AVI file is given the duration of what is left. Its sizes still tell. */
static gboolean
is_cut_riff (const char *bytes, gsize length)
{
  gsize at = 0;

  while (at + 8 <= length && memcmp (bytes + at, "RIFF", 4) == 0)
    at += 8 + (gsize) GST_READ_UINT32_LE (bytes + at + 4);
  return at > length;
}

/* A transport stream states no length, but all its packets have one size. */
static gboolean
is_cut_transport_stream (const char *bytes, gsize length)
{
  static const struct {
    gsize size, sync_at;
  } kinds[] = { { 188, 0 }, { 192, 4 }, { 204, 0 } };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
    gsize size = kinds[i].size, packets = MIN (length / size, PACKETS_TO_BE_SURE), synced = 0;

    while (synced < packets && bytes[synced * size + kinds[i].sync_at] == SYNC_BYTE)
      synced++;
    if (synced == PACKETS_TO_BE_SURE)
      return length % size != 0;
  }
  return FALSE;
}

gboolean
lmp_file_is_cut (const char *path)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);
  if (file == NULL)
    return FALSE;

  const char *bytes = g_mapped_file_get_contents (file);
  gsize length = g_mapped_file_get_length (file);
  return is_cut_riff (bytes, length) || is_cut_transport_stream (bytes, length);
}
