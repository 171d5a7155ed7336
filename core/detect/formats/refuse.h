/* How a bad cascade is refused. Both return FALSE. */
#pragma once

#include "core/base/error.h"

/* Sets LMP_ERROR_FORMAT. The arguments may be any text from the file. */
gboolean lmp_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Puts the place before the error that is set. */
gboolean lmp_refuse_in_tree (GError **error, int stage, int tree);
