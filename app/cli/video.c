#include "app/cli/video.h"

#include "app/cli/progress.h"
#include "core/annotation/output.h"

gboolean
lmp_cli_fit_range (const LmpVideo *video, gint64 *from, gint64 *to, GError **error)
{
  gint64 last = lmp_video_get_info (video)->frames - 1;

  *from = MAX (*from, 0);
  *to = *to < 0 ? last : MIN (*to, last);
  return lmp_video_check_frame (video, *from, error);
}

void
lmp_cli_warn_of_damage (const LmpVideo *video)
{
  g_autofree char *damage = lmp_video_describe_damage (video);

  if (damage != NULL)
    lmp_cli_tell (damage);
}

gboolean
lmp_cli_check_writable (const char *path, GError **error)
{
  /* Opening and closing a pipe would send its reader away. */
  if (path == NULL || (g_file_test (path, G_FILE_TEST_EXISTS) &&
                       !g_file_test (path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR)))
    return TRUE;

  g_autoptr (LmpOutput) trial = lmp_output_open (path, LMP_OUTPUT_ATOMIC, error);
  return trial != NULL;
}
