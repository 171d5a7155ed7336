#include "app/cli/tracking/video.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/annotation/output.h"

gboolean
lmp_cli_parse_frame (const char *what, const char *text, gint64 *number, GError **error)
{
  *number = -1;
  if (text == NULL || g_ascii_string_to_signed (text, 10, 0, G_MAXINT64, number, NULL))
    return TRUE;
  return lmp_cli_usage_error (error, _ ("%s takes a frame number from 0, not “%s”"), what, text);
}

gboolean
lmp_cli_parse_box (const char *what, const char *text, LmpBox *box, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text));
  g_auto (GStrv) parts = g_regex_split_simple ("\\s*[,;]\\s*|\\s+", trimmed, G_REGEX_RAW, 0);
  gboolean valid = g_strv_length (parts) == 4;
  double numbers[4];

  for (int i = 0; valid && i < 4; i++) {
    char *end;

    numbers[i] = g_ascii_strtod (parts[i], &end);
    valid = end != parts[i] && *end == '\0' && isfinite (numbers[i]);
  }
  if (!valid)
    return lmp_cli_usage_error (error, _ ("%s takes four numbers, X,Y,W,H, not “%s”"), what, text);
  if (numbers[2] <= 0 || numbers[3] <= 0)
    return lmp_cli_usage_error (error, _ ("%s %s has no width or no height"), what, trimmed);
  *box = (LmpBox){ numbers[0], numbers[1], numbers[2], numbers[3] };
  return TRUE;
}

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

  if (damage != NULL) {
    g_autofree char *line = g_utf8_make_valid (damage, -1);

    lmp_cli_end_progress ();
    g_printerr ("limpet-cli: %s\n", line);
  }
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
