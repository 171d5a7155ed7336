/* Reads rows that say which frame they are on: CSV, and MOTChallenge's results and ground truth. */
#include <glib/gi18n.h>

#include "core/annotation/formats/read/table.h"

#define ROW(reader, index) (&g_array_index ((reader)->rows, LmpRow, index))

/* Ids that are text, such as "car_7", count down from here until the numbers are all known. */
#define FIRST_TEXT_ID (LMP_NO_ID - 1)

static gboolean
read_id (LmpTable *self, LmpRow *row)
{
  const char *text = lmp_table_get_column (self, LMP_COLUMN_ID);

  if (self->header.count == 0 || lmp_text_is_cell_error (text) ||
      (lmp_text_is_number (text) && !lmp_text_is_blank (text)))
    return lmp_reader_get_whole (self->reader, text, LMP_NO_ID, &row->id);
  if (lmp_text_is_blank (text))
    return TRUE;

  char *name = g_string_chunk_insert_const (self->reader->strings, text);
  if (!g_hash_table_contains (self->ids, name))
    g_hash_table_insert (self->ids, name, GUINT_TO_POINTER (g_hash_table_size (self->ids)));
  row->id = FIRST_TEXT_ID - (gint64) GPOINTER_TO_UINT (g_hash_table_lookup (self->ids, name));
  row->name = name;
  return TRUE;
}

void
lmp_table_read_framed_row (LmpTable *self, GError **error)
{
  LmpReader *reader = self->reader;
  LmpRow row = { reader->line, LMP_NO_ID, LMP_NO_CLASS,
                 .mark = { .kind = LMP_MARK_PLACED, .confidence = 1 }, .class_number = -1 };
  gboolean by_position = self->header.count == 0 && reader->syntax == LMP_SYNTAX_MOT;

  if ((by_position && !lmp_table_check_width (self, self->width)) ||
      !lmp_reader_get_whole (reader, lmp_table_get_column (self, LMP_COLUMN_FRAME), 0,
                             &row.mark.frame) ||
      !read_id (self, &row) || !lmp_table_read_details (self, &row, error))
    return;
  if (!lmp_mark_has_box (&row.mark) || lmp_table_read_box (self, LMP_MARK_LOST, &row.mark))
    lmp_reader_add (reader, &row);
}

gboolean
lmp_table_number_framed_rows (LmpTable *self, GError **error)
{
  LmpReader *reader = self->reader;
  gint64 highest_id = 0;

  for (guint i = 0; i < reader->rows->len; i++) {
    highest_id = MAX (highest_id, ROW (reader, i)->id);
    reader->line = ROW (reader, i)->line;
    if (ROW (reader, i)->mark.frame > 0 || reader->syntax != LMP_SYNTAX_MOT)
      continue;
    if (!self->may_count_from_zero)
      return lmp_reader_fail (reader, error, _ ("This is frame 0, but MOT counts frames from 1"));
    reader->syntax = LMP_SYNTAX_CSV;
  }
  for (guint i = 0; i < reader->rows->len; i++) {
    LmpRow *row = ROW (reader, i);

    row->mark.frame -= reader->syntax == LMP_SYNTAX_MOT;
    if (row->id <= FIRST_TEXT_ID)
      row->id = highest_id + 1 + FIRST_TEXT_ID - row->id;
  }
  if (self->columns.at[LMP_COLUMN_ID] == LMP_NO_COLUMN)
    reader->content = LMP_CONTENT_DETECTIONS;
  else if (self->columns.at[LMP_COLUMN_STATE] != LMP_NO_COLUMN)
    reader->content = LMP_CONTENT_RESULTS;
  return TRUE;
}
