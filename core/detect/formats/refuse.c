#include "core/detect/formats/refuse.h"

#include <glib/gi18n-lib.h>

#include "core/base/input.h"

gboolean
lmp_refuse (GError **error, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *cause = g_strdup_vprintf (format, args);
  va_end (args);

  g_autofree char *line = lmp_input_quote (cause);
  g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FORMAT, line);
  return FALSE;
}

gboolean
lmp_refuse_in_tree (GError **error, int stage, int tree)
{
  g_prefix_error (error, _ ("stage %d, tree %d: "), stage, tree);
  return FALSE;
}
