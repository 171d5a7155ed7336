/* Goes through a table's lines, and tells titles from rows and one format from another. */
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/annotation/formats/table.h"
#include "core/compute/error.h"

#define QUADRANGLE_FIELDS 8
#define MAX_SKEW 0.1 /* as a share of the diagonal */
#define NO_COLUMN (-1)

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
is_title (const LmpTable *self)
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

static int
find_column (const LmpTable *self, const char *const *names)
{
  for (guint i = 0; i < self->row.count; i++) {
    g_autofree char *name = g_ascii_strdown (self->row.fields[i], -1);
    if (g_strv_contains (names, name + strspn (name, "# ")))
      return i;
  }
  return NO_COLUMN;
}

/* Notes the columns, if this title names them. */
static gboolean
take_title (LmpTable *self, GError **error)
{
  static const char *const names[LMP_N_COLUMNS][3] = {
    { "frame" },      { "time" },        { "id", "track" }, { "x", "left" }, { "y", "top" },
    { "w", "width" }, { "h", "height" }, { "confidence" },  { "state" },
  };
  int columns[LMP_N_COLUMNS];
  LmpFields *row = &self->row;

  /* In "# x y w h", as NumPy writes it, the sign is no column. */
  if (row->separator == ' ' && g_str_equal (row->fields[0], "#"))
    memmove (row->fields, row->fields + 1, --row->count * sizeof *row->fields);
  if (find_column (self, (const char *[]){ "x2", "xmax", "xbr", "right", NULL }) != NO_COLUMN &&
      find_column (self, (const char *[]){ "y2", "ymax", "ybr", "bottom", NULL }) != NO_COLUMN &&
      self->reader->syntax != LMP_SYNTAX_VOT)
    return lmp_reader_fail (self->reader, error,
                            _ ("These are corners; boxes must be x, y, w and h"));

  for (LmpColumn c = 0; c < LMP_N_COLUMNS; c++)
    columns[c] = find_column (self, names[c]);
  if (MIN (MIN (columns[LMP_COLUMN_X], columns[LMP_COLUMN_Y]),
           MIN (columns[LMP_COLUMN_W], columns[LMP_COLUMN_H])) == NO_COLUMN)
    return TRUE;
  self->margin = row->margin;
  self->named = row->count;
  /* MOT with a header of someone's own making. */
  if (self->row.count >= LMP_MOT_TRUTH_FIELDS && columns[LMP_COLUMN_X] == LMP_MOT_BOX &&
      columns[LMP_COLUMN_STATE] == NO_COLUMN && self->reader->syntax != LMP_SYNTAX_CSV)
    return TRUE;

  self->has_header = TRUE;
  memcpy (self->columns, columns, sizeof columns);
  if (self->reader->syntax == LMP_SYNTAX_UNKNOWN)
    self->reader->syntax =
        columns[LMP_COLUMN_FRAME] != NO_COLUMN ? LMP_SYNTAX_CSV : LMP_SYNTAX_BOXES;
  if (self->reader->syntax == LMP_SYNTAX_CSV)
    self->reader->content =
        columns[LMP_COLUMN_ID] != NO_COLUMN ? LMP_CONTENT_RESULTS : LMP_CONTENT_DETECTIONS;
  return TRUE;
}

/* LMP_MARK_NONE for a word that is no state. */
static LmpMarkKind
parse_state (const char *word)
{
  for (LmpState state = LMP_STATE_TRACKED; state <= LMP_STATE_LOST; state++) {
    if (g_ascii_strcasecmp (word, lmp_state_to_string (state)) == 0)
      return lmp_mark_kind_for_state (state);
  }
  return LMP_MARK_NONE;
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
choose_syntax (LmpTable *self, GError **error)
{
  guint count = self->row.count;

  if (parse_state (lmp_table_get_field (self, LMP_COLUMN_STATE)) != LMP_MARK_NONE)
    self->reader->syntax = LMP_SYNTAX_CSV;
  else if (lmp_table_is_mask (self) || count == 1 || count == LMP_BOX_FIELDS ||
           (count == QUADRANGLE_FIELDS && is_parallelogram (self)))
    self->reader->syntax = LMP_SYNTAX_BOXES;
  else if (count == LMP_MOT_TRUTH_FIELDS || count == LMP_MOT_RESULT_FIELDS)
    self->reader->syntax = LMP_SYNTAX_MOT;
  else
    return lmp_reader_fail (self->reader, error,
                            ngettext ("A row of %u field is neither a box (4) nor MOT (9 or 10); "
                                      "if it is right, name the format",
                                      "A row of %u fields is neither a box (4) nor MOT (9 or 10); "
                                      "if it is right, name the format",
                                      count),
                            count);
  return TRUE;
}

static const char *
get_column (const LmpTable *self, LmpColumn column)
{
  return lmp_table_get_field (self, self->columns[column]);
}

static gboolean
read_csv_row (LmpTable *self, LmpRow *row, GError **error)
{
  LmpReader *reader = self->reader;
  const int *columns = self->columns;
  const char *state = get_column (self, LMP_COLUMN_STATE);
  const char *confidence = get_column (self, LMP_COLUMN_CONFIDENCE);
  LmpMark *mark = &row->mark;

  if (columns[LMP_COLUMN_STATE] != NO_COLUMN) {
    mark->kind = parse_state (state);
    if (mark->kind == LMP_MARK_NONE)
      return lmp_reader_fail (reader, error, _ ("“%s” is not tracked, doubtful or lost"), state);
  }
  if (!lmp_reader_get_whole (reader, get_column (self, LMP_COLUMN_FRAME), 0, &mark->frame, error) ||
      (columns[LMP_COLUMN_ID] != NO_COLUMN &&
       !lmp_reader_get_whole (reader, get_column (self, LMP_COLUMN_ID), 0, &row->id, error)) ||
      (!lmp_text_is_blank (confidence) &&
       !lmp_reader_get_number (reader, confidence, &mark->confidence, error)))
    return FALSE;
  if (row->id != LMP_NO_ID)
    reader->content = LMP_CONTENT_RESULTS;
  mark->confidence = CLAMP (mark->confidence, 0, 1);
  return (mark->kind == LMP_MARK_LOST ||
          lmp_table_read_box (self, &columns[LMP_COLUMN_X], LMP_MARK_LOST, mark, error)) &&
         lmp_reader_add (reader, row, error);
}

static gboolean
read_row (LmpTable *self, GError **error)
{
  LmpRow row = { self->reader->line, LMP_NO_ID,
                 .mark = { .kind = LMP_MARK_PLACED, .confidence = 1 } };

  /* Of a mask, and under a header, only the first fields matter. */
  if (self->is_cut && !self->has_header && !lmp_table_is_mask (self))
    return lmp_reader_fail (self->reader, error, _ ("A row can have at most %d fields"),
                            LMP_MAX_FIELDS);
  if (self->reader->syntax == LMP_SYNTAX_UNKNOWN && !choose_syntax (self, error))
    return FALSE;
  switch (self->reader->syntax) {
  case LMP_SYNTAX_CSV:
    return read_csv_row (self, &row, error);
  case LMP_SYNTAX_MOT:
    return lmp_table_read_mot_row (self, &row, error);
  default:
    return lmp_table_read_plain_row (self, &row, error);
  }
}

static gboolean
is_comment (const LmpTable *self)
{
  return self->row.fields[0][0] == '#' && !starts_with_cell_error (self);
}

/* What reads well, and yet may not be what was meant. */
static gboolean
check_ambiguities (LmpTable *self, GError **error)
{
  LmpReader *reader = self->reader;
  const char *number = lmp_thousands_get_doubt (&self->thousands, &reader->line);

  if (number != NULL)
    return lmp_reader_fail (reader, error,
                            _ ("“%s” may have a thousands separator; save the file without those, "
                               "or with more or fewer than three decimals"),
                            number);
  if (reader->content == LMP_CONTENT_LINES && self->gaps > 0 && reader->clip != NULL &&
      self->lines + self->gaps == reader->clip->frames) {
    reader->line = self->first_gap;
    return lmp_reader_fail (reader, error,
                            _ ("Empty rows may be frames without a box; write “nan” in each, or "
                               "remove them"));
  }
  return TRUE;
}

/* Titles and comments may come before the first row. */
static gboolean
take_line (LmpTable *self, GError **error)
{
  if (is_comment (self))
    return self->begun || take_title (self, error);
  if (!self->begun && !self->has_header && is_title (self))
    return take_title (self, error);
  /* R names no column for its row numbers, so each would be read as its neighbour. */
  if (!self->begun && self->named > 0 && self->row.count == self->named + 1 &&
      lmp_text_is_number (self->row.fields[self->named]))
    return lmp_table_fail_on_width (self, self->named, error);
  self->begun = TRUE;
  self->gaps = self->empty_lines;
  lmp_thousands_watch (&self->thousands, &self->row, self->reader->line);
  return read_row (self, error);
}

gboolean
lmp_read_table (LmpReader *reader, char *text, GError **error)
{
  g_autoptr (GArray) classes = g_array_new (FALSE, FALSE, sizeof (guint));
  LmpTable table = { reader, .margin = LMP_ANY_MARGIN, .classes = classes };

  for (LmpColumn c = 0; c < LMP_N_COLUMNS; c++)
    table.columns[c] = c;
  for (char *line; (line = lmp_text_next_line (&text)) != NULL;) {
    reader->line++;
    table.is_cut = !lmp_fields_split (&table.row, line, table.margin);
    if (table.row.count == 0 && table.begun && table.empty_lines++ == 0)
      table.first_gap = reader->line;
    if (table.row.count > 0 && !take_line (&table, error))
      return FALSE;
  }
  if (!table.begun && !table.has_header) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
                 _ ("%s: There are no boxes here in MOT, CVAT, CSV or plain form"), reader->path);
    return FALSE;
  }
  return check_ambiguities (&table, error);
}
