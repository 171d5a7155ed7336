/* The reasons why a network cannot be read or planned. Each function sets an LMP_ERROR_FORMAT and
 * returns FALSE. Names may come from the file, and are made fit to show. */
#pragma once

#include "core/base/error.h"

gboolean lmp_network_refuse_damaged (GError **error);
gboolean lmp_network_refuse_size (GError **error);
gboolean lmp_network_refuse_operator (const char *op, GError **error);
/* For an operator that is known, but not with these attributes, operands or shapes. */
gboolean lmp_network_refuse_use (const char *op, const char *layer, GError **error);
/* For a value that is missing, defined twice, or of a type or rank that is not supported. */
gboolean lmp_network_refuse_value (const char *name, GError **error);
