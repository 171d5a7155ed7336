#include "app/cli/video.h"

#include "app/cli/progress.h"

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
lmp_cli_check_output_of (const char *path, LmpOutputKind kind, const char *const *inputs,
                         guint count, GError **error)
{
  g_autoptr (LmpGuard) guard = lmp_guard_new ();

  for (guint i = 0; i < count; i++)
    lmp_guard_add_input (guard, inputs[i]);
  return lmp_guard_check (guard, path, kind, error);
}
