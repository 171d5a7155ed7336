/* YUV4MPEG2 video. */
#include "core/media/y4m.h"

#include "tests/annotation/samples.h"
#include "tests/fuzz/fuzz.h"

#define SEED_BYTES 96 /* more than a frame of any of them */

void
fuzz_add_seeds (GPtrArray *seeds)
{
  static const char *const formats[] = {
    "420jpeg", "411", "422", "444", "mono", "mono16", "444p10"
  };

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    GString *file = g_string_new (NULL);

    g_string_printf (file, "YUV4MPEG2 W4 H2 F30000:1001 Ip A1:1 C%s XCOLORRANGE=FULL\nFRAME\n",
                     formats[i]);
    for (int n = 0; n < SEED_BYTES; n++)
      g_string_append_c (file, n % 4);
    g_ptr_array_add (seeds, g_string_free_to_bytes (file));
  }
}

gboolean
fuzz_run (GBytes *input)
{
  const char *path = sample_memory_file (g_bytes_get_data (input, NULL), g_bytes_get_size (input));
  g_autoptr (GError) error = NULL;
  LmpVideoInfo info = { 0 };

  if (!lmp_y4m_probe (path))
    return FALSE;
  g_autoptr (LmpY4m) video = lmp_y4m_open (path, &error);
  if (video == NULL)
    return fuzz_check_refusal (error);
  lmp_y4m_measure (video, &info);
  g_assert_true (info.frames > 0 && info.rate > 0);

  g_autoptr (LmpFrame) last = lmp_y4m_read (video, info.frames - 1, NULL);
  g_autoptr (LmpFrame) frame = lmp_y4m_read (video, 0, &error);
  if (frame == NULL)
    return fuzz_check_refusal (error);
  /* A sanitizer sees a plane that is shorter than the frame says. */
  for (int i = 0; i < lmp_frame_count_planes (frame); i++)
    g_free (g_memdup2 (frame->planes[i], lmp_frame_get_plane_size (frame, i)));
  return TRUE;
}
