/* Reads files with a line for each frame of one object: plain boxes, OTB and VOT. */
#include <math.h>

#include "core/annotation/formats/table.h"

#define MIN_POLYGON_FIELDS 6
#define LAST_VOT_CODE 2

static gboolean
read_polygon (const LmpTable *self, LmpBox *box, GError **error)
{
  double low[] = { INFINITY, INFINITY }, high[] = { -INFINITY, -INFINITY }, value = 0;

  for (guint i = 0; i < self->row.count; i++) {
    if (!lmp_reader_get_number (self->reader, self->row.fields[i], &value, error))
      return FALSE;
    low[i % 2] = fmin (low[i % 2], value);
    high[i % 2] = fmax (high[i % 2], value);
  }
  *box = lmp_box_from_corners (low[0], low[1], high[0], high[1]);
  return TRUE;
}

/* A rectangle, or VOT's polygon, mask or code for a frame without a box. */
static gboolean
read_region (LmpTable *self, LmpMark *mark, GError **error)
{
  static const int in_order[LMP_BOX_FIELDS] = { 0, 1, 2, 3 };
  const char *first = self->row.fields[0];
  guint count = self->row.count;
  gboolean polygon = count >= MIN_POLYGON_FIELDS && count % 2 == 0 && !lmp_table_is_mask (self);

  if (self->has_header)
    return lmp_table_read_box (self, &self->columns[LMP_COLUMN_X], LMP_MARK_ABSENT, mark, error);
  if (count == 1 && (lmp_text_is_blank (first) ||
                     (first[0] >= '0' && first[0] <= '0' + LAST_VOT_CODE && first[1] == '\0'))) {
    mark->kind = LMP_MARK_ABSENT;
    return TRUE;
  }
  if (lmp_table_is_mask (self)) {
    self->row.fields[0]++;
    return lmp_table_read_box (self, in_order, LMP_MARK_ABSENT, mark, error);
  }
  /* Among rectangles, a longer row is more likely a slip than a polygon. */
  if (self->width == 0)
    self->width = polygon ? count : LMP_BOX_FIELDS;
  if (polygon && !lmp_text_is_blank (first) &&
      (self->width != LMP_BOX_FIELDS || self->reader->syntax == LMP_SYNTAX_VOT))
    return read_polygon (self, &mark->box, error);
  if (count != LMP_BOX_FIELDS && !(polygon && lmp_text_is_blank (first)))
    return lmp_table_fail_on_width (self, self->width, error);
  return lmp_table_read_box (self, in_order, LMP_MARK_ABSENT, mark, error);
}

gboolean
lmp_table_read_plain_row (LmpTable *self, LmpRow *row, GError **error)
{
  LmpMark *mark = &row->mark;

  self->reader->content = LMP_CONTENT_LINES;
  row->id = 1;
  mark->frame = self->lines++;
  if (!read_region (self, mark, error))
    return FALSE;
  /* Some sets say "absent" with zeros, or with -1 throughout. */
  if (mark->box.w == mark->box.h && (mark->box.w == 0 || mark->box.w == -1))
    *mark = (LmpMark){ mark->frame, LMP_MARK_ABSENT };
  if (lmp_mark_has_box (mark) && self->reader->syntax == LMP_SYNTAX_OTB) {
    mark->box.x--;
    mark->box.y--;
  }
  return lmp_reader_add (self->reader, row, error);
}
