#include "core/detect/formats/refuse.h"

#include <glib/gi18n.h>

gboolean
lmp_refuse (GError **error, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (LMP_ERROR, LMP_ERROR_FORMAT, format, args));
  va_end (args);
  return FALSE;
}

gboolean
lmp_refuse_in_tree (GError **error, int stage, int tree)
{
  g_prefix_error (error, _ ("stage %d, tree %d: "), stage, tree);
  return FALSE;
}
