#include "core/base/reals.h"

#include <math.h>

gboolean
lmp_reals_read (const char *text, double *numbers, guint count)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text));
  g_auto (GStrv) parts = g_regex_split_simple ("\\s*[,;]\\s*|\\s+", trimmed, G_REGEX_RAW, 0);
  gboolean valid = g_strv_length (parts) == count;

  for (guint i = 0; valid && i < count; i++) {
    char *end;

    numbers[i] = g_ascii_strtod (parts[i], &end);
    valid = end != parts[i] && *end == '\0' && isfinite (numbers[i]);
  }
  return valid;
}
