#include "tests/api/samples.h"

#include <glib/gstdio.h>

#define BLOCK 4

LimpetFrame *
sample_frame (int left)
{
  guint8 pixels[SAMPLE_HEIGHT][SAMPLE_WIDTH];
  guint8 blocks[SAMPLE_SIDE / BLOCK][SAMPLE_SIDE / BLOCK];
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gsize i = 0; i < sizeof blocks; i++)
    ((guint8 *) blocks)[i] = g_rand_int (random);
  memset (pixels, 100, sizeof pixels);
  for (int y = 0; left != SAMPLE_NOWHERE && y < SAMPLE_SIDE; y++)
    for (int x = 0; x < SAMPLE_SIDE; x++)
      pixels[SAMPLE_TOP + y][left + x] = blocks[y / BLOCK][x / BLOCK];
  return limpet_frame_new (LIMPET_PIXEL_FORMAT_GRAY8, SAMPLE_WIDTH, SAMPLE_HEIGHT, 0,
                           (guint8 *) pixels, sizeof pixels, NULL);
}

static void
remove_path (gpointer path)
{
  g_remove (path);
  g_free (path);
}

char *
sample_path (const char *name)
{
  char *folder = g_dir_make_tmp ("limpet-api-XXXXXX", NULL);
  char *path = g_build_filename (folder, name, NULL);

  g_test_queue_destroy (remove_path, folder);
  g_test_queue_destroy (remove_path, path);
  return g_strdup (path);
}

char *
sample_video (int frames)
{
  g_autoptr (GString) file = g_string_new ("YUV4MPEG2 W16 H8 F25:1 Ip A1:1 Cmono\n");
  char *path = sample_path ("clip.y4m");

  for (int number = 0; number < frames; number++) {
    g_string_append (file, "FRAME\n");
    for (int i = 0; i < 16 * 8; i++)
      g_string_append_c (file, 10 * number);
  }
  g_assert_true (g_file_set_contents (path, file->str, file->len, NULL));
  return path;
}
