#include "core/annotation/formats/text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/compute/error.h"
#include "core/compute/input.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define ZIP_MAGIC "PK\3\4"
#define MAX_NUMBER_LENGTH 64

char *
lmp_text_read (const char *path, GError **error)
{
  GString *contents = lmp_input_read (path, LMP_MAX_TEXT_FILE_MIB, error);
  if (contents == NULL)
    return NULL;

  gsize size = contents->len;
  g_autofree char *text = g_string_free (contents, FALSE);
  const char *end;
  if (g_str_has_prefix (text, ZIP_MAGIC)) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
                 _ ("%s: This is a zip archive or a spreadsheet; unpack it, or save it as text"),
                 path);
    return NULL;
  }
  if (!g_utf8_validate_len (text, size, &end)) {
    guint line = 1;
    for (const char *c = text; c < end; c++)
      line += *c == '\n';
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
                 _ ("%s: line %u: This is not UTF-8 text; save the file with that encoding"), path,
                 line);
    return NULL;
  }
  if (g_str_has_prefix (text, BYTE_ORDER_MARK))
    memmove (text, text + strlen (BYTE_ORDER_MARK), size - strlen (BYTE_ORDER_MARK) + 1);
  return g_steal_pointer (&text);
}

char *
lmp_text_next_line (char **cursor)
{
  char *line = *cursor, *end = line + strcspn (line, "\r\n");

  if (*line == '\0')
    return NULL;
  *cursor = end + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
  *end = '\0';
  return line;
}

GStrv
lmp_text_read_names (const char *path, GError **error)
{
  g_autofree char *text = lmp_text_read (path, error);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  if (text == NULL)
    return NULL;
  for (char *cursor = text, *line; (line = lmp_text_next_line (&cursor)) != NULL;) {
    if (*g_strstrip (line) != '\0')
      g_strv_builder_add (names, line);
  }
  return g_strv_builder_end (names);
}

static gboolean
is_padding (const char *c)
{
  return *c == '"' || g_unichar_isspace (g_utf8_get_char (c));
}

static char *
trim (char *field)
{
  char *end = field + strlen (field);

  while (field < end && is_padding (field))
    field = g_utf8_next_char (field);
  while (end > field && is_padding (g_utf8_prev_char (end)))
    end = g_utf8_prev_char (end);
  *end = '\0';
  return field;
}

/* A comma may be a decimal mark, so it separates only if it is twice as common as another. */
static char
choose_separator (const char *line)
{
  guint commas = 0, semicolons = 0, tabs = 0, bars = 0;
  const char *end = line + strlen (line);

  line += strspn (line, " \t");
  while (end > line && g_ascii_isspace (end[-1]))
    end--;
  for (const char *c = line; c < end; c++) {
    commas += *c == ',';
    semicolons += *c == ';';
    bars += *c == '|';
    /* Beside a comma, a tab is mere padding. */
    tabs += *c == '\t' && c[-1] != ',' && c[1] != ',';
  }
  guint most = MAX (semicolons, MAX (tabs, bars));
  if (commas >= 2 * most)
    return commas > 0 ? ',' : ' ';
  return most == semicolons ? ';' : most == tabs ? '\t' : '|';
}

void
lmp_fields_split (LmpFields *self, char *line)
{
  char separator = choose_separator (line);
  gboolean quoted = FALSE, ended = FALSE;
  guint count = 0;

  self->count = 0;
  for (char *c = line, *start = line; !ended && count < LMP_MAX_FIELDS; c++) {
    quoted ^= *c == '"';
    ended = *c == '\0';
    if (!ended && (quoted || *c != separator))
      continue;
    *c = '\0';
    char *field = trim (start);
    start = c + 1;
    /* Empty columns at the left are a margin, and a run of spaces is one separator. */
    if (*field == '\0' && (count == 0 || separator == ' '))
      continue;
    self->fields[count++] = field;
    if (*field != '\0')
      self->count = count;
  }
}

gboolean
lmp_text_to_number (const char *text, double *number)
{
  char copy[MAX_NUMBER_LENGTH], *end;

  if (g_strlcpy (copy, text, sizeof copy) >= sizeof copy)
    return FALSE;
  *number = g_ascii_strtod (g_strdelimit (copy, ",", '.'), &end);
  return end > copy && *end == '\0' && !isinf (*number);
}
