#include "core/base/error.h"

GQuark
lmp_error_quark (void)
{
  return g_quark_from_static_string ("limpet-error-quark");
}
