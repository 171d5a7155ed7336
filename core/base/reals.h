/* Lists of numbers, as people type them. */
#pragma once

#include <glib.h>

/* Whether @text is @count finite numbers with points, between commas, semicolons or spaces. */
gboolean lmp_reals_read (const char *text, double *numbers, guint count);
