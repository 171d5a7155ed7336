#include "core/annotation/formats/text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/base/error.h"
#include "core/base/input.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define ZIP_MAGIC "PK\3\4"
#define MINUS_SIGN "\xe2\x88\x92"
#define MAX_NUMBER_LENGTH 64
#define SAMPLE_BYTES (256 << 10) /* from which the separator is told */

char *
lmp_text_read (const char *path, GError **error)
{
  GString *contents = lmp_input_read (path, LMP_MAX_TEXT_FILE_MIB, error);
  return contents != NULL ? lmp_text_take (contents, path, error) : NULL;
}

char *
lmp_text_take (GString *contents, const char *path, GError **error)
{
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
  return text != NULL ? lmp_text_split_names (text) : NULL;
}

GStrv
lmp_text_split_names (const char *text)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autofree char *copy = g_strdup (text);

  for (char *cursor = copy, *line; (line = lmp_text_next_line (&cursor)) != NULL;) {
    if (*g_strstrip (line) != '\0')
      g_strv_builder_add (names, line);
  }
  return g_strv_builder_end (names);
}

static gboolean
is_padding (const char *c)
{
  return g_unichar_isspace (g_utf8_get_char (c));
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

/* Within quotes, two stand for one. */
static char *
unquote (char *field)
{
  char *to = field;

  if (*field != '"')
    return field;
  for (const char *from = field + 1; *from != '\0'; from++) {
    if (*from != '"')
      *to++ = *from;
    else if (from[1] == '"')
      *to++ = *from++;
  }
  *to = '\0';
  return trim (field);
}

/* Counts the numbers that @separator leaves in @text, and a little for each other field. */
static double
rate_separator (const char *text, gsize size, char separator)
{
  g_autofree char *sample = g_utf8_make_valid (text, size);
  double numbers = 0, fields = 0;
  LmpFields row;

  for (char *cursor = sample, *line; (line = lmp_text_next_line (&cursor)) != NULL;) {
    lmp_fields_split (&row, line, separator, 0);
    fields += row.count > 1 ? row.count : 0;
    for (guint i = 0; row.count > 1 && row.fields[0][0] != '#' && i < row.count; i++)
      numbers += lmp_text_is_number (row.fields[i]);
  }
  return numbers > 0 ? numbers : fields / (size + 2);
}

char
lmp_text_choose_separator (const char *text)
{
  gsize size = strnlen (text, SAMPLE_BYTES);
  char best = ',';
  double most = 0;

  for (const char *separator = ";|,\t "; *separator != '\0'; separator++) {
    /* Spaces also stand in text and as padding, so they need a clear lead. */
    double rating = rate_separator (text, size, *separator) * (*separator == ' ' ? 0.75 : 1);

    if (rating > most) {
      most = rating;
      best = *separator;
    }
  }
  return best;
}

/* Whether @field, which no other field precedes, is in the margin. A comment has none. */
static gboolean
is_in_margin (const LmpFields *self, const char *field, int margin)
{
  return margin == LMP_ANY_MARGIN ? *field == '\0' : self->margin < margin && *field != '#';
}

gboolean
lmp_fields_split (LmpFields *self, char *line, char separator, int margin)
{
  gboolean quoted = FALSE, ended = FALSE, blank = TRUE;
  guint count = 0;

  self->has_separator = FALSE;
  self->margin = 0;
  self->count = 0;
  for (char *c = line, *start = line; !ended; c++) {
    /* A quote in the middle of a field, as in 12" pipe, is only a sign. */
    if (*c == '"' && (blank || *(start + strspn (start, " \t")) == '"'))
      quoted = !quoted;
    blank = blank && (*c == ' ' || *c == '\t');
    ended = *c == '\0';
    if (!ended && (quoted || (*c != separator && (separator != ' ' || *c != '\t'))))
      continue;

    *c = '\0';
    char *field = unquote (trim (start));
    start = c + 1;
    blank = TRUE;
    self->has_separator |= !ended && separator != ' ';
    /* A run of spaces is one separator. */
    if (*field == '\0' && (separator == ' ' || count == LMP_MAX_FIELDS))
      continue;
    if (count == 0 && is_in_margin (self, field, margin)) {
      /* A row with only its number is still a row. */
      self->count |= *field != '\0';
      self->fields[0] = field + strlen (field);
      self->margin++;
      continue;
    }
    if (count == LMP_MAX_FIELDS)
      return FALSE;
    self->fields[count++] = field;
    if (*field != '\0')
      self->count = count;
  }
  return TRUE;
}

gboolean
lmp_text_to_number (const char *text, double *number)
{
  char copy[MAX_NUMBER_LENGTH] = "", *end;

  if (g_str_has_prefix (text, MINUS_SIGN)) {
    copy[0] = '-';
    text += strlen (MINUS_SIGN);
  }
  if (g_strlcat (copy, text, sizeof copy) >= sizeof copy)
    return FALSE;
  if (g_str_has_suffix (copy, ",") || copy[0] == ',')
    return FALSE;
  *number = g_ascii_strtod (g_strdelimit (copy, ",", '.'), &end);
  return end > copy && *end == '\0' && !isinf (*number);
}

gboolean
lmp_text_is_number (const char *text)
{
  double number;

  return lmp_text_to_number (text, &number);
}

gboolean
lmp_text_is_blank (const char *text)
{
  static const char *const words[] = { "", "nan", "-nan", "na", "n/a", "null", "none" };

  for (guint i = 0; i < G_N_ELEMENTS (words); i++) {
    if (g_ascii_strcasecmp (text, words[i]) == 0)
      return TRUE;
  }
  return FALSE;
}

gboolean
lmp_text_is_cell_error (const char *field)
{
  return field[0] == '#' && strpbrk (field, G_CSET_A_2_Z) != NULL &&
         strpbrk (field, G_CSET_a_2_z " ") == NULL;
}

/* One or two digits before @mark and three after it. No picture is 100,000 pixels wide. */
static gboolean
may_be_grouped (const char *number, const char *mark)
{
  const char *digits = number + strcspn (number, G_CSET_DIGITS);

  return digits < mark && mark - digits <= 2 && *digits != '0' &&
         strspn (mark + 1, G_CSET_DIGITS) == 3 && mark[4] == '\0';
}

void
lmp_thousands_watch (LmpThousands *self, const LmpFields *row, char separator, guint line)
{
  for (guint i = 0; i < row->count; i++) {
    const char *field = row->fields[i], *mark = strpbrk (field, ".,");

    if (mark == NULL)
      continue;

    guint kind = *mark == ',';
    if (self->marks[kind].is_decimal || !lmp_text_is_number (field))
      continue;
    /* Where commas part the fields, the point is the decimal mark. */
    if (!may_be_grouped (field, mark) || (separator == ',' && *mark == '.')) {
      self->marks[kind].is_decimal = TRUE;
    } else if (self->marks[kind].first == NULL) {
      self->marks[kind].first = field;
      self->marks[kind].line = line;
    }
  }
}

const char *
lmp_thousands_get_doubt (const LmpThousands *self, guint *line)
{
  for (guint kind = 0; kind < G_N_ELEMENTS (self->marks); kind++) {
    if (!self->marks[kind].is_decimal && self->marks[kind].first != NULL) {
      *line = self->marks[kind].line;
      return self->marks[kind].first;
    }
  }
  return NULL;
}
