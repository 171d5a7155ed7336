/* What every reader of files needs: bytes within a limit, and text that is fit to show. */
#pragma once

#include <glib.h>

/* The contents of a file, pipe or device, which may hold NULs. LMP_ERROR_FORMAT if they are more
 * than @most_mib MiB. Errors name the file. */
GString *lmp_input_read (const char *path, guint most_mib, GError **error);

/* A text that stays the same for as long as @path is the same, unchanged file; "" if it is no file.
 * Free it with g_free(). */
char *lmp_input_stamp (const char *path);

/* Whether @name ends in @suffix, in any case. */
gboolean lmp_name_has_suffix (const char *name, const char *suffix);

/* @text as one trimmed line of UTF-8, which XML, JSON, YAML and lists can all hold. Line breaks and
 * other control characters become spaces. Free it with g_free(). */
char *lmp_input_make_line (const char *text);
/* The same, but past @most characters it loses its middle: the end of a name holds its type, and
 * the end of a message its cause. */
char *lmp_input_fit (const char *text, glong most);
/* Fitted for a message that quotes a file. */
char *lmp_input_quote (const char *text);
