/* Makes a name or a message from outside fit for a label. The result is plain text, not markup. */
#pragma once

#include <glib.h>

#define LMP_NAME_LENGTH 60
#define LMP_MESSAGE_LENGTH 400

/* Valid UTF-8 on one line. Past @most characters it loses its middle, since the end of a name holds
 * its type and the end of a message its cause. */
char *lmp_text_fit (const char *text, glong most);
/* The name of the file at @path, fitted to LMP_NAME_LENGTH. */
char *lmp_text_for_file (const char *path);
