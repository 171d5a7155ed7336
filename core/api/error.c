#include "core/base/error.h"

#include "core/api/private.h"

/* The errors of the code below pass through as they are. */
G_STATIC_ASSERT ((int) LIMPET_ERROR_INVALID == LMP_ERROR_INVALID &&
                 (int) LIMPET_ERROR_FORMAT == LMP_ERROR_FORMAT &&
                 (int) LIMPET_ERROR_UNAVAILABLE == LMP_ERROR_UNAVAILABLE &&
                 (int) LIMPET_ERROR_DEVICE == LMP_ERROR_DEVICE &&
                 (int) LIMPET_ERROR_FAILED == LMP_ERROR_FAILED);

GQuark
limpet_error_quark (void)
{
  return LMP_ERROR;
}

gboolean
lmp_api_refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error,
                     g_error_new_valist (LIMPET_ERROR, LIMPET_ERROR_INVALID, format, arguments));
  va_end (arguments);
  return FALSE;
}
