/* Text files as people and their programs save them: lines, and the fields of a table. */
#pragma once

#include <glib.h>

#define LMP_MAX_TEXT_FILE_MIB 1000
#define LMP_MAX_FIELDS 64

/* The UTF-8 text at @path, without a byte-order mark. Any other content is refused. */
char *lmp_text_read (const char *path, GError **error);
/* Cuts the next line out of the text at @cursor, whichever way it ends. NULL after the last. */
char *lmp_text_next_line (char **cursor);
/* The lines of a file, trimmed, but for the empty ones. */
GStrv lmp_text_read_names (const char *path, GError **error);

typedef struct {
  guint count; /* without empty ones at the end, and at most LMP_MAX_FIELDS */
  char *fields[LMP_MAX_FIELDS];
} LmpFields;

/* Cuts @line at semicolons, tabs, bars, commas or spaces, whichever it is made with. Fields
 * lose their quotes and padding. */
void lmp_fields_split (LmpFields *self, char *line);
/* A number with a decimal point or comma. "nan" counts as one. */
gboolean lmp_text_to_number (const char *text, double *number);
