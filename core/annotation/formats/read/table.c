#include "core/annotation/formats/read/table.h"

#include <glib/gi18n.h>

const char *
lmp_table_get_field (const LmpTable *self, int index)
{
  return index >= 0 && (guint) index < self->row.count ? self->row.fields[index] : "";
}

const char *
lmp_table_get_column (const LmpTable *self, LmpColumn column)
{
  return lmp_table_get_field (self, self->columns.at[column]);
}

gboolean
lmp_table_is_mask (const LmpTable *self)
{
  return self->row.fields[0][0] == 'm' && lmp_text_is_number (self->row.fields[0] + 1);
}

gboolean
lmp_table_check_width (const LmpTable *self, guint expected)
{
  return self->row.count == expected ||
         lmp_reader_reject (self->reader,
                            ngettext ("Expected %u field, and found %u",
                                      "Expected %u fields, and found %u", expected),
                            expected, self->row.count);
}

gboolean
lmp_table_read_box (const LmpTable *self, LmpMarkKind otherwise, LmpMark *mark)
{
  double v[LMP_BOX_FIELDS] = { 0 };
  guint blanks = 0;

  while (blanks < LMP_BOX_FIELDS &&
         lmp_text_is_blank (lmp_table_get_column (self, LMP_COLUMN_BOX + blanks)))
    blanks++;
  if (blanks == LMP_BOX_FIELDS) {
    mark->kind = otherwise;
    return TRUE;
  }
  for (guint i = 0; i < LMP_BOX_FIELDS; i++) {
    if (!lmp_reader_get_number (self->reader, lmp_table_get_column (self, LMP_COLUMN_BOX + i),
                                &v[i]))
      return FALSE;
  }
  if (self->columns.form == LMP_FORM_CORNERS)
    mark->box = (LmpBox){ v[0], v[1], v[2] - v[0], v[3] - v[1] };
  else if (self->columns.form == LMP_FORM_CENTRE)
    mark->box = lmp_box_around (v[0], v[1], v[2], v[3]);
  else
    mark->box = (LmpBox){ v[0], v[1], v[2], v[3] };
  return TRUE;
}

static gboolean
is_yes (const char *text)
{
  double number;

  return lmp_text_to_number (text, &number)
             ? number > 0
             : g_ascii_strcasecmp (text, "true") == 0 || g_ascii_strcasecmp (text, "yes") == 0;
}

static gboolean
read_state (LmpTable *self, LmpMark *mark)
{
  const char *state = lmp_table_get_column (self, LMP_COLUMN_STATE);

  if (self->columns.at[LMP_COLUMN_STATE] == LMP_NO_COLUMN)
    return TRUE;
  mark->kind = lmp_mark_kind_parse_state (state);
  return mark->kind != LMP_MARK_NONE ||
         lmp_reader_reject (self->reader, _ ("“%s” is not tracked, doubtful or lost"), state);
}

static gboolean
read_visibility (LmpTable *self, LmpMark *mark)
{
  const char *text = lmp_table_get_column (self, LMP_COLUMN_VISIBILITY);
  double visibility = 1;

  if (!lmp_text_is_blank (text) && !lmp_reader_get_number (self->reader, text, &visibility))
    return FALSE;
  if (visibility > 0 && visibility < 1)
    mark->covered = (float) (1 - visibility);
  mark->occluded = visibility == 0 || is_yes (lmp_table_get_column (self, LMP_COLUMN_OCCLUDED));
  return TRUE;
}

/* Without a header, MOT's rows of ten end in world coordinates, or in a class and two -1. */
static gboolean
has_world_coordinates (const LmpTable *self)
{
  double value;

  for (guint i = LMP_MOT_WORLD_FIELD + 1;
       self->header.count == 0 && self->width >= LMP_MOT_RESULT_FIELDS && i < self->width; i++) {
    if (!lmp_text_to_number (lmp_table_get_field (self, i), &value) || value != -1)
      return TRUE;
  }
  return FALSE;
}

static gboolean
read_class (LmpTable *self, LmpRow *row, GError **error)
{
  const char *text = lmp_table_get_column (self, LMP_COLUMN_CLASS);
  gint64 number = -1;

  if (self->reader->syntax == LMP_SYNTAX_MOT && has_world_coordinates (self)) {
    lmp_reader_note (self->reader,
                     N_ ("World coordinates, in the columns from the eighth on, are not kept"),
                     NULL);
    return TRUE;
  }
  if (lmp_text_is_blank (text))
    return TRUE;
  if (!lmp_text_is_number (text))
    return lmp_reader_add_class (self->reader, text, &row->class_index, error);
  if (!lmp_reader_get_whole (self->reader, text, -1, &number))
    return FALSE;
  row->class_number = number;
  return TRUE;
}

static void
note_unused (LmpTable *self)
{
  for (guint i = 0; i < self->row.count; i++) {
    const char *field = self->row.fields[i];
    gboolean is_named = i < self->header.count;

    if ((!is_named || (self->columns.unused >> i & 1) != 0) && !lmp_text_is_blank (field) &&
        !g_str_equal (field, "-1"))
      lmp_reader_note (self->reader, N_ ("This column is not kept"),
                       is_named ? self->header.fields[i] : "");
  }
}

gboolean
lmp_table_read_details (LmpTable *self, LmpRow *row, GError **error)
{
  const char *confidence = lmp_table_get_column (self, LMP_COLUMN_CONFIDENCE);
  const char *name = lmp_table_get_column (self, LMP_COLUMN_NAME);
  const char *angle = lmp_table_get_column (self, LMP_COLUMN_ANGLE);

  if (!read_state (self, &row->mark) ||
      (!lmp_text_is_blank (angle) &&
       !lmp_reader_get_angle (self->reader, angle, &row->mark.angle)) ||
      !read_visibility (self, &row->mark) ||
      (!lmp_text_is_blank (confidence) &&
       !lmp_reader_get_number (self->reader, confidence, &row->mark.confidence)) ||
      !read_class (self, row, error))
    return FALSE;
  if (*name != '\0')
    row->name = g_string_chunk_insert_const (self->reader->strings, name);
  if (is_yes (lmp_table_get_column (self, LMP_COLUMN_OUTSIDE)))
    row->mark.kind = LMP_MARK_ABSENT;
  if (self->header.count > 0)
    note_unused (self);
  return TRUE;
}
