/* Text files as people and their programs save them: lines, and the fields of a table. */
#pragma once

#include <glib.h>

#define LMP_MAX_TEXT_FILE_MIB 1000
#define LMP_MAX_FIELDS 64
#define LMP_ANY_MARGIN (-1)

/* The UTF-8 text at @path, without a byte-order mark. Any other content is refused. */
char *lmp_text_read (const char *path, GError **error);
/* The same for the @contents of that file, which it frees. */
char *lmp_text_take (GString *contents, const char *path, GError **error);
/* Cuts the next line out of the text at @cursor, whichever way it ends. NULL after the last. */
char *lmp_text_next_line (char **cursor);
/* The lines of a file, trimmed, but for the empty ones. */
GStrv lmp_text_read_names (const char *path, GError **error);
/* The same of a @text. */
GStrv lmp_text_split_names (const char *text);

typedef struct {
  int margin;             /* the columns at the left that were passed over */
  gboolean has_separator; /* even if it has no field, as ",,," has not */
  guint count;            /* without empty ones at the end, and at most LMP_MAX_FIELDS */
  char *fields[LMP_MAX_FIELDS];
} LmpFields;

/* What parts the fields of the table @text: a semicolon, a bar, a comma, a tab, or a space for any
 * run of spaces and tabs. It is the one that leaves the most numbers in the first lines. */
char lmp_text_choose_separator (const char *text);

/* Cuts @line into fields, which lose their quotes and padding. It passes over @margin columns, or
 * with LMP_ANY_MARGIN the empty ones at the left. FALSE if there are more fields than fit. */
gboolean lmp_fields_split (LmpFields *self, char *line, char separator, int margin);
/* A number with a decimal point or comma. "nan" counts as one. */
gboolean lmp_text_to_number (const char *text, double *number);
gboolean lmp_text_is_number (const char *text);
/* Empty, or a word for that, such as "nan" or "null". */
gboolean lmp_text_is_blank (const char *text);
/* Whether @field is a spreadsheet's error, such as "#DIV/0!", in any language. */
gboolean lmp_text_is_cell_error (const char *field);

/* Watches a table for numbers such as "1,227", which a spreadsheet may have meant as 1227. They are
 * in doubt until another number shows that their point or comma is a decimal mark. Start it zeroed.
 */
typedef struct {
  struct {
    gboolean is_decimal;
    const char *first; /* that is in doubt; it points into the text */
    guint line;
  } marks[2];
} LmpThousands;

void lmp_thousands_watch (LmpThousands *self, const LmpFields *row, char separator, guint line);
/* A number that is still in doubt, and its @line; or NULL. */
const char *lmp_thousands_get_doubt (const LmpThousands *self, guint *line);
