/* What every reader of files needs: bytes within a limit, and text that is fit to show. */
#pragma once

#include <glib.h>

/* The contents of a file, pipe or device, which may hold NULs. LMP_ERROR_FORMAT if they are more
 * than @most_mib MiB. Errors name the file. */
GString *lmp_input_read (const char *path, guint most_mib, GError **error);

/* @text as one trimmed line of UTF-8, which XML, JSON, YAML and lists can all hold. Line breaks and
 * other control characters become spaces. Free it with g_free(). */
char *lmp_input_make_line (const char *text);
/* The same without the middle of a long text, for a message that quotes a file. */
char *lmp_input_quote (const char *text);
