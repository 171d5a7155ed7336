/* Makes a name or a message from outside fit for a label. The result is plain text, not markup. */
#pragma once

#include "core/base/input.h"

/* For lmp_input_fit(). */
#define LMP_NAME_LENGTH 60
#define LMP_MESSAGE_LENGTH 400

/* The name of the file at @path, fitted to LMP_NAME_LENGTH. */
char *lmp_text_for_file (const char *path);
/* Such as "2:05" or "1:02:05". */
char *lmp_format_duration (double seconds);
