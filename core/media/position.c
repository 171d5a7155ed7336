#include "core/media/position.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/base/error.h"

#define FRAME_PATTERN "^[0-9]+$"
/* A comma is a decimal mark only in what is plainly a time, since "1,200" may be a frame. */
#define TIME_PATTERN                                                                               \
  "^(?=[^,]*$|.*[:s])([0-9]+:([0-5]?[0-9]:)?[0-5]?[0-9]([.,][0-9]*)?|[0-9]*[.,]?[0-9]+) *s?$"

static double
to_milliseconds (double seconds)
{
  return round (1000 * seconds);
}

char *
lmp_position_format_time (double seconds)
{
  gint64 all = (gint64) to_milliseconds (fmax (seconds, 0));
  int whole = (int) (all / 1000), rest = (int) (all % 1000);

  if (whole >= 3600)
    return g_strdup_printf ("%d:%02d:%02d.%03d", whole / 3600, whole / 60 % 60, whole % 60, rest);
  return g_strdup_printf ("%d:%02d.%03d", whole / 60, whole % 60, rest);
}

static double
read_seconds (char *text)
{
  g_auto (GStrv) parts = g_strsplit (g_strdelimit (text, ",", '.'), ":", -1);
  double seconds = 0;

  for (char **part = parts; *part != NULL; part++)
    seconds = 60 * seconds + g_ascii_strtod (*part, NULL);
  return seconds;
}

/* Times are compared as they are shown, so that each frame's own leads back to it. */
static gint64
find_frame (const LmpVideo *video, double seconds)
{
  gint64 low = 0, high = lmp_video_get_info (video)->frames - 1;

  while (low < high) {
    gint64 middle = (low + high + 1) / 2;

    if (to_milliseconds (lmp_video_get_time (video, middle)) <= to_milliseconds (seconds))
      low = middle;
    else
      high = middle - 1;
  }
  return low;
}

gboolean
lmp_position_parse (const LmpVideo *video, const char *text, gint64 *frame, GError **error)
{
  const LmpVideoInfo *info = lmp_video_get_info (video);
  g_autofree char *typed = g_strstrip (g_strdup (text));

  if (g_regex_match_simple (FRAME_PATTERN, typed, G_REGEX_RAW, 0)) {
    *frame = g_ascii_strtoll (typed, NULL, 10);
    if (*frame < info->frames)
      return TRUE;
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("The last frame is %lld"),
                 (long long) info->frames - 1);
    return FALSE;
  }
  if (!g_regex_match_simple (TIME_PATTERN, typed, G_REGEX_RAW, 0)) {
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_INVALID,
                         _ ("That is neither a frame’s number nor a time"));
    return FALSE;
  }

  double seconds = read_seconds (typed);
  if (to_milliseconds (seconds) > to_milliseconds (info->duration)) {
    g_autofree char *end = lmp_position_format_time (info->duration);

    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("The video ends at %s"), end);
    return FALSE;
  }
  *frame = find_frame (video, seconds);
  return TRUE;
}
