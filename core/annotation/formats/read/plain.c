/* Reads files with a line for each frame of one object: plain boxes, OTB and VOT. A line's place is
 * its frame, so whether an empty or a damaged line counts decides about all that follow. */
#include <glib/gi18n.h>
#include <math.h>

#include "core/annotation/formats/corners.h"
#include "core/annotation/formats/read/table.h"

#define MIN_POLYGON_FIELDS 6
#define LAST_VOT_CODE 2

typedef enum {
  LINE_BOX,      /* it is in the reader's rows */
  LINE_REJECTED, /* a frame whose box cannot be used */
  LINE_STRAY,    /* words, or the wrong number of fields: it may be no frame, or several */
  LINE_NO_CELLS, /* such as ",,,", which is how a table's frame without a box is saved */
  LINE_BLANK,
  N_LINE_KINDS
} LineKind;

typedef struct {
  guint number;
  LineKind kind;
} Line;

static gboolean
read_polygon (const LmpTable *self, LmpMark *mark)
{
  const GArray *rows = self->reader->rows;
  double near = rows->len > 0 ? g_array_index (rows, LmpRow, rows->len - 1).mark.angle : 0;
  double low[] = { INFINITY, INFINITY }, high[] = { -INFINITY, -INFINITY }, v[LMP_MAX_FIELDS];
  gboolean upright = self->row.count == 2 * LMP_BOX_FIELDS;

  for (guint i = 0; i < self->row.count; i++) {
    if (!lmp_reader_get_number (self->reader, self->row.fields[i], &v[i]))
      return FALSE;
    low[i % 2] = fmin (low[i % 2], v[i]);
    high[i % 2] = fmax (high[i % 2], v[i]);
  }
  for (guint i = 0; i < self->row.count; i++)
    upright = upright && (v[i] == low[i % 2] || v[i] == high[i % 2]);
  mark->box = lmp_box_from_corners (low[0], low[1], high[0], high[1]);
  if (upright)
    return TRUE;
  if (self->row.count == 2 * LMP_CORNERS && lmp_mark_fit_corners (mark, v, near))
    lmp_reader_note (self->reader, N_ ("A polygon of four corners becomes a turned box"), NULL);
  else
    lmp_reader_note (self->reader, N_ ("A polygon becomes the upright box around it"), NULL);
  return TRUE;
}

/* A rectangle, or VOT's polygon, mask or code for a frame without a box. */
static LineKind
read_region (LmpTable *self, LmpMark *mark)
{
  const char *first = self->row.fields[0];
  guint count = self->row.count;
  gboolean mask = lmp_table_is_mask (self);
  gboolean polygon = count >= MIN_POLYGON_FIELDS && count % 2 == 0 && !mask;

  if (count == 1 && (lmp_text_is_blank (first) ||
                     (first[0] >= '0' && first[0] <= '0' + LAST_VOT_CODE && first[1] == '\0'))) {
    mark->kind = LMP_MARK_ABSENT;
    return LINE_BOX;
  }
  if (mask) {
    self->row.fields[0]++;
    lmp_reader_note (self->reader, N_ ("A mask becomes the upright box around it"), NULL);
  } else if (self->width == 0) {
    self->width = polygon ? count : LMP_BOX_FIELDS;
  }
  /* Among rectangles, a longer row is more likely a slip than a polygon. */
  if (polygon && !lmp_text_is_blank (first) &&
      (self->width != LMP_BOX_FIELDS || self->reader->syntax == LMP_SYNTAX_VOT))
    return read_polygon (self, mark) ? LINE_BOX : LINE_REJECTED;
  if (!mask && count != LMP_BOX_FIELDS && !(polygon && lmp_text_is_blank (first)) &&
      !lmp_table_check_width (self, self->width))
    return LINE_STRAY;
  return lmp_table_read_box (self, LMP_MARK_ABSENT, mark) ? LINE_BOX : LINE_REJECTED;
}

static LineKind
read_line (LmpTable *self, GError **error)
{
  LmpRow row = { self->reader->line, 1, LMP_NO_CLASS,
                 .mark = { .kind = LMP_MARK_PLACED, .confidence = 1 }, .class_number = -1 };
  LmpMark *mark = &row.mark;
  LineKind kind = LINE_BOX;

  if (self->row.count == 0)
    return self->row.has_separator ? LINE_NO_CELLS : LINE_BLANK;
  if (self->header.count == 0)
    kind = read_region (self, mark);
  else if (!lmp_table_read_details (self, &row, error) ||
           (lmp_mark_has_box (mark) && !lmp_table_read_box (self, LMP_MARK_ABSENT, mark)))
    kind = LINE_REJECTED;
  if (kind != LINE_BOX)
    return kind;

  /* Some sets say "absent" with zeros, or with -1 throughout. */
  if (mark->kind != LMP_MARK_LOST && mark->box.w == mark->box.h &&
      (mark->box.w == 0 || mark->box.w == -1))
    *mark = (LmpMark){ .kind = LMP_MARK_ABSENT, .confidence = 1 };
  return lmp_reader_add (self->reader, &row) ? LINE_BOX : LINE_REJECTED;
}

void
lmp_table_read_plain_row (LmpTable *self, gboolean is_words, GError **error)
{
  Line line = { self->reader->line, read_line (self, error) };

  if (self->lines == NULL)
    self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  if (line.kind == LINE_REJECTED && is_words)
    line.kind = LINE_STRAY;
  g_array_append_val (self->lines, line);
}

/* Whether the empty lines up to @end are only spacing: the others are as many as the video's
 * frames, or a blank line follows each of them. */
static gboolean
is_spaced (const LmpReader *reader, const GArray *array, guint end)
{
  const Line *lines = (const Line *) array->data;
  guint rows = 0, spaced = 0;

  for (guint i = 0; i < end; i++) {
    rows += lines[i].kind < LINE_STRAY;
    spaced += lines[i].kind < LINE_STRAY && i + 1 < array->len && lines[i + 1].kind == LINE_BLANK;
  }
  return (reader->clip != NULL && rows == reader->clip->frames) ||
         spaced >= (rows > 2 ? rows - 1 : rows);
}

gboolean
lmp_table_number_plain_rows (LmpTable *self, GError **error)
{
  LmpReader *reader = self->reader;
  guint end = self->lines != NULL ? self->lines->len : 0, next = 0;

  reader->content = LMP_CONTENT_LINES;
  while (end > 0 && g_array_index (self->lines, Line, end - 1).kind >= LINE_STRAY)
    end--;
  if (end == 0)
    return TRUE;
  gboolean spaced = is_spaced (reader, self->lines, end);

  for (guint i = 0; i < self->lines->len; i++) {
    const Line *line = &g_array_index (self->lines, Line, i);

    reader->line = line->number;
    if (line->kind == LINE_STRAY && i < end)
      return lmp_reader_fail (
          reader, error,
          _ ("This is not one box, so the frames of the lines after it are in doubt"));
    if (line->kind == LINE_BLANK && i < end && !spaced && reader->frames > 0)
      return lmp_reader_fail (reader, error,
                              _ ("Empty rows may be frames without a box; write “nan” in each, or "
                                 "remove them"));
    if (line->kind == LINE_BOX)
      g_array_index (reader->rows, LmpRow, next++).mark.frame = reader->frames;
    reader->frames += line->kind < LINE_STRAY || (line->kind == LINE_NO_CELLS && !spaced);
  }
  return TRUE;
}
