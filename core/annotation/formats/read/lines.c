/* Goes through a table's lines, and tells titles from its header and one format from another. */
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/annotation/formats/read/table.h"
#include "core/base/error.h"

#define QUADRANGLE_FIELDS 8
#define MAX_SKEW 0.1 /* as a share of the diagonal */
#define MOT_LEAST_FIELDS 6
#define MOT_DETECTION_FIELDS 7
#define MOT_TRUTH_FIELDS 9
#define CSV_STATE_FIELD 8

/* What comes before the first row. */
typedef struct {
  gboolean begun;
  guint header_line;
  gboolean has_room; /* an empty line has followed the words that may be the header */
  guint empty_rows;  /* such as ",,,", since the header or the file's start */
  gboolean has_title;
  LmpThousands thousands;
} Progress;

/* To skip such a row as a comment would move every later box by a frame. */
static gboolean
starts_with_cell_error (const LmpTable *self)
{
  const char *second = lmp_table_get_field (self, 1);

  return lmp_text_is_cell_error (self->row.fields[0]) &&
         (lmp_text_is_number (second) || lmp_text_is_cell_error (second));
}

/* Mostly words, and so no row of boxes, not even a damaged one. */
static gboolean
is_words (const LmpTable *self)
{
  guint numbers = 0, words = 0;

  if (lmp_text_is_blank (self->row.fields[0]) || starts_with_cell_error (self))
    return FALSE;
  for (guint i = 0; i < self->row.count; i++) {
    gboolean numeric = lmp_text_is_number (self->row.fields[i]);

    numbers += numeric;
    words += !numeric && *self->row.fields[i] != '\0';
  }
  if (lmp_text_is_number (self->row.fields[0]))
    return numbers < LMP_BOX_FIELDS - 1 && words > numbers;
  return numbers < LMP_BOX_FIELDS - 1 || (words >= numbers && self->row.count != LMP_BOX_FIELDS);
}

static gboolean
is_comment (const LmpTable *self)
{
  return self->row.fields[0][0] == '#' && !starts_with_cell_error (self);
}

/* A header that was typed by hand may have another separator than the rows below it. */
static void
split_again (LmpTable *self)
{
  for (const char *separator = ",;|\t "; self->row.count == 1 && *separator != '\0'; separator++) {
    LmpFields names;

    lmp_fields_split (&names, g_string_chunk_insert (self->reader->strings, self->row.fields[0]),
                      *separator, 0);
    if (names.count >= LMP_BOX_FIELDS &&
        (*separator != ' ' || 2 * lmp_columns_for_header (&names).known > names.count)) {
      names.margin = self->row.margin;
      self->row = names;
    }
  }
}

/* As in "# a,b,c,d", which is more likely a header than a remark. */
static gboolean
is_list_of_names (const LmpTable *self)
{
  for (guint i = 1; i < self->row.count; i++)
    if (strchr (self->row.fields[i], ' ') != NULL || lmp_text_is_number (self->row.fields[i]))
      return FALSE;
  return self->separator != ' ' && self->row.count >= LMP_BOX_FIELDS;
}

/* Keeps these words as the header, until a later line is more likely to be it. */
static void
take_words (LmpTable *self, Progress *progress)
{
  gboolean comment = is_comment (self);
  LmpFields *row = &self->row;

  /* In "# x y w h", as NumPy writes it, the sign is no column. */
  if (self->separator == ' ' && g_str_equal (row->fields[0], "#"))
    memmove (row->fields, row->fields + 1, --row->count * sizeof *row->fields);
  split_again (self);
  LmpColumns columns = lmp_columns_for_header (row);

  if ((comment && columns.known < 2 && !is_list_of_names (self)) ||
      (self->header.count > 0 && columns.known < self->columns.known)) {
    progress->has_title |= !comment;
    return;
  }
  self->header = *row;
  self->columns = columns;
  *progress = (Progress){ .header_line = self->reader->line, .has_title = TRUE };
}

static gboolean
refuse_header (LmpTable *self, const Progress *progress, const char *lack, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  guint64 wanted = self->columns.unknown != 0 ? self->columns.unknown : G_MAXUINT64;

  for (guint i = 0; i < self->header.count; i++) {
    if ((wanted >> i & 1) != 0)
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", self->header.fields[i]);
  }
  self->reader->line = progress->header_line;
  if (self->columns.unknown == 0)
    return lmp_reader_fail (self->reader, error, _ ("The header “%s” has no column for %s"),
                            names->str, lack);
  return lmp_reader_fail (self->reader, error,
                          _ ("The header has no column for %s, and these are not understood: %s"),
                          lack, names->str);
}

/* A column that is not understood may be the one that is missing, and is then not passed over. */
static gboolean
check_header (LmpTable *self, const Progress *progress, GError **error)
{
  const LmpColumns *columns = &self->columns;
  gboolean has_frame = columns->at[LMP_COLUMN_FRAME] != LMP_NO_COLUMN;
  gboolean has_id = columns->at[LMP_COLUMN_ID] != LMP_NO_COLUMN;

  if (!lmp_columns_have_box (columns))
    return refuse_header (self, progress,
                          _ ("a whole box (“x,y,w,h”, “x1,y1,x2,y2” or “cx,cy,w,h”)"), error);
  if (!has_frame && (columns->unknown != 0 || has_id || self->reader->syntax == LMP_SYNTAX_CSV ||
                     self->reader->syntax == LMP_SYNTAX_MOT))
    return refuse_header (self, progress, _ ("the frame (“frame”)"), error);
  if (has_frame && !has_id && columns->unknown != 0)
    return refuse_header (self, progress, _ ("the track (“id”)"), error);
  return TRUE;
}

/* MOT counts from 1. Its own names tell it, or its order with the -1 that ends its rows. */
static LmpSyntax
choose_syntax_by_header (LmpTable *self)
{
  const int *at = self->columns.at;
  LmpSyntax named = self->reader->syntax;

  if (at[LMP_COLUMN_FRAME] == LMP_NO_COLUMN)
    return named == LMP_SYNTAX_OTB ? named : LMP_SYNTAX_BOXES;
  if (named == LMP_SYNTAX_CSV || named == LMP_SYNTAX_MOT)
    return named;
  self->may_count_from_zero = TRUE;
  gboolean in_order = at[LMP_COLUMN_FRAME] == 0 && at[LMP_COLUMN_ID] == 1 &&
                      at[LMP_COLUMN_BOX] == 2 && at[LMP_COLUMN_STATE] == LMP_NO_COLUMN;
  gboolean padded = self->row.count >= MOT_TRUTH_FIELDS &&
                    g_str_equal (self->row.fields[self->row.count - 1], "-1");
  return in_order && (self->columns.is_of_mot || padded) ? LMP_SYNTAX_MOT : LMP_SYNTAX_CSV;
}

/* VOT's polygons are turned rectangles, which tells them from MOT rows that lack a column. */
static gboolean
is_parallelogram (const LmpTable *self)
{
  double v[QUADRANGLE_FIELDS];

  for (guint i = 0; i < QUADRANGLE_FIELDS; i++) {
    if (!lmp_text_to_number (lmp_table_get_field (self, i), &v[i]))
      return FALSE;
  }
  double skew = hypot (v[0] + v[4] - v[2] - v[6], v[1] + v[5] - v[3] - v[7]);
  return isnan (skew) || skew <= MAX_SKEW * hypot (v[0] - v[4], v[1] - v[5]);
}

static gboolean
choose_syntax_by_row (LmpTable *self, GError **error)
{
  guint count = self->row.count;

  if (lmp_mark_kind_parse_state (lmp_table_get_field (self, CSV_STATE_FIELD)) != LMP_MARK_NONE)
    self->reader->syntax = LMP_SYNTAX_CSV;
  else if (lmp_table_is_mask (self) || count == 1 || count == LMP_BOX_FIELDS ||
           (count == QUADRANGLE_FIELDS && is_parallelogram (self)))
    self->reader->syntax = LMP_SYNTAX_BOXES;
  else if (count == MOT_DETECTION_FIELDS || count == MOT_TRUTH_FIELDS ||
           count == LMP_MOT_RESULT_FIELDS)
    self->reader->syntax = LMP_SYNTAX_MOT;
  else
    return lmp_reader_fail (
        self->reader, error,
        ngettext ("A row of %u field is neither a box (4) nor MOT (7, 9 or 10); "
                  "if it is right, name the format",
                  "A row of %u fields is neither a box (4) nor MOT (7, 9 or 10); "
                  "if it is right, name the format",
                  count),
        count);
  return TRUE;
}

static gboolean
is_framed (const LmpTable *self)
{
  return self->reader->syntax == LMP_SYNTAX_CSV || self->reader->syntax == LMP_SYNTAX_MOT;
}

/* Words are a header if they have known names, or stand right above the rows with a word for each
 * field. Else they are a title. */
static gboolean
has_header (const LmpTable *self, const Progress *progress)
{
  guint count = self->header.count;

  return count > 1 &&
         ((self->columns.known > 1 && 2 * self->columns.known >= count) ||
          lmp_columns_have_box (&self->columns) ||
          (self->separator != ' ' && count == self->row.count) ||
          (!progress->has_room && self->row.count > 0 &&
           (self->separator == ' ' ? count == self->row.count : count >= self->row.count)));
}

/* Settles the format and the columns, at the first row or at the end of a file without one. */
static gboolean
begin (LmpTable *self, Progress *progress, GError **error)
{
  LmpReader *reader = self->reader;

  progress->begun = TRUE;
  if (self->columns.form == LMP_FORM_POLYGON)
    reader->syntax = LMP_SYNTAX_VOT;
  if (self->columns.form != LMP_FORM_POLYGON && has_header (self, progress)) {
    if (!check_header (self, progress, error))
      return FALSE;
    reader->syntax = choose_syntax_by_header (self);
    return TRUE;
  }
  if (self->row.count == 0) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
                 _ ("%s: There are no boxes here in a format that can be imported"), reader->path);
    return FALSE;
  }
  if (progress->has_title)
    progress->empty_rows = 0;
  self->header.count = 0;
  if (reader->syntax == LMP_SYNTAX_UNKNOWN && !choose_syntax_by_row (self, error))
    return FALSE;
  if (reader->syntax == LMP_SYNTAX_MOT) {
    self->width = MAX (self->row.count, MOT_LEAST_FIELDS);
    self->columns = lmp_columns_for_mot (self->width);
  } else {
    self->columns = is_framed (self) ? lmp_columns_for_csv () : lmp_columns_for_boxes ();
  }
  return TRUE;
}

/* The frames without a box before the first one that has. */
static void
take_empty_rows (LmpTable *self, guint count)
{
  LmpFields first = self->row;

  self->row = (LmpFields){ .has_separator = TRUE };
  for (guint i = 0; i < count && !is_framed (self); i++)
    lmp_table_read_plain_row (self, FALSE, NULL);
  self->row = first;
}

static void
take_row (LmpTable *self, Progress *progress, GError **error)
{
  guint named = self->header.count;

  /* Of a mask, and under a header, only the first fields matter. */
  if (self->is_cut && named == 0 && !lmp_table_is_mask (self)) {
    lmp_reader_fail (self->reader, error, _ ("A row can have at most %d fields"), LMP_MAX_FIELDS);
    return;
  }
  /* R names no column for its row numbers, so each would be read as its neighbour. */
  if (named > 0 && self->row.count > named && lmp_text_is_number (self->row.fields[named])) {
    if (is_framed (self))
      lmp_table_check_width (self, named);
    else
      lmp_reader_fail (
          self->reader, error,
          ngettext ("Expected %u field, and found %u", "Expected %u fields, and found %u", named),
          named, self->row.count);
    return;
  }
  lmp_thousands_watch (&progress->thousands, &self->row, self->separator, self->reader->line);
  if (is_framed (self))
    lmp_table_read_framed_row (self, error);
  else
    lmp_table_read_plain_row (self, is_words (self), error);
}

/* Titles and comments may come before the first row. Sets @error if the file is to fail. */
static void
take_line (LmpTable *self, Progress *progress, GError **error)
{
  gboolean has_box_names = self->header.count > 0 && lmp_columns_have_box (&self->columns);

  if (self->row.count == 0) {
    progress->has_room = TRUE;
    progress->empty_rows += self->row.has_separator;
    if (progress->begun && !is_framed (self))
      lmp_table_read_plain_row (self, FALSE, error);
  } else if (is_comment (self) || (!progress->begun && !has_box_names && is_words (self))) {
    if (!progress->begun)
      take_words (self, progress);
  } else if (progress->begun) {
    take_row (self, progress, error);
  } else if (begin (self, progress, error)) {
    take_empty_rows (self, progress->empty_rows);
    take_row (self, progress, error);
  }
}

static gboolean
read_lines (LmpTable *self, char *text, GError **error)
{
  LmpReader *reader = self->reader;
  Progress progress = { 0 };
  GError *failure = NULL;

  for (char *line; failure == NULL && (line = lmp_text_next_line (&text)) != NULL;) {
    /* pandas numbers its rows in a column that the header leaves empty. */
    gboolean has_names = self->header.count > 0 && (progress.begun || self->columns.known > 1);

    reader->line++;
    self->is_cut = !lmp_fields_split (&self->row, line, self->separator,
                                      has_names ? self->header.margin : LMP_ANY_MARGIN);
    take_line (self, &progress, &failure);
  }
  if (failure != NULL) {
    g_propagate_error (error, failure);
    return FALSE;
  }
  self->row.count = 0;
  if (!progress.begun && !begin (self, &progress, error))
    return FALSE;

  const char *number = lmp_thousands_get_doubt (&progress.thousands, &reader->line);
  return number == NULL ||
         lmp_reader_fail (reader, error,
                          _ ("“%s” may have a thousands separator; save the file without those, "
                             "or with more or fewer than three decimals"),
                          number);
}

gboolean
lmp_read_table (LmpReader *reader, char *text, GError **error)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);
  LmpTable table = { reader, lmp_text_choose_separator (text), .ids = ids };
  gboolean read = read_lines (&table, text, error) &&
                  (is_framed (&table) ? lmp_table_number_framed_rows
                                      : lmp_table_number_plain_rows) (&table, error) &&
                  lmp_table_settle (&table, error);

  g_clear_pointer (&table.lines, g_array_unref);
  return read;
}
