#include "core/network/refuse.h"

#include <glib/gi18n-lib.h>

#define MOST_SHOWN 60 /* bytes of a name */

static char *
show (const char *name)
{
  g_autofree char *start = g_strndup (name != NULL ? name : "", MOST_SHOWN);

  return g_strescape (start, NULL);
}

gboolean
lmp_network_refuse_damaged (GError **error)
{
  g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FORMAT,
                       _ ("This is not an ONNX or Core ML network, or it is damaged"));
  return FALSE;
}

gboolean
lmp_network_refuse_size (GError **error)
{
  g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FORMAT, _ ("The network is too large"));
  return FALSE;
}

gboolean
lmp_network_refuse_operator (const char *op, GError **error)
{
  g_autofree char *shown = show (op);

  g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
               _ ("The network uses the operator “%s”, which is not supported"), shown);
  return FALSE;
}

gboolean
lmp_network_refuse_use (const char *op, const char *layer, GError **error)
{
  g_autofree char *shown_op = show (op);
  g_autofree char *shown_layer = show (layer);

  g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
               _ ("The network uses the operator “%s” in a way that is not supported, at “%s”"),
               shown_op, shown_layer);
  return FALSE;
}

gboolean
lmp_network_refuse_value (const char *name, GError **error)
{
  g_autofree char *shown = show (name);

  g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
               _ ("The network’s tensor “%s” is missing, damaged or of an unsupported kind"),
               shown);
  return FALSE;
}
