#include "core/annotation/formats/table.h"

#include <glib/gi18n.h>

const char *
lmp_table_get_field (const LmpTable *self, int index)
{
  return index >= 0 && (guint) index < self->row.count ? self->row.fields[index] : "";
}

gboolean
lmp_table_is_mask (const LmpTable *self)
{
  return self->row.fields[0][0] == 'm' && lmp_text_is_number (self->row.fields[0] + 1);
}

gboolean
lmp_table_fail_on_width (const LmpTable *self, guint expected, GError **error)
{
  return lmp_reader_fail (
      self->reader, error,
      ngettext ("Expected %u field, and found %u", "Expected %u fields, and found %u", expected),
      expected, self->row.count);
}

gboolean
lmp_table_read_box (const LmpTable *self, const int *columns, LmpMarkKind otherwise, LmpMark *mark,
                    GError **error)
{
  double *values[] = { &mark->box.x, &mark->box.y, &mark->box.w, &mark->box.h };
  guint blanks = 0;

  while (blanks < LMP_BOX_FIELDS && lmp_text_is_blank (lmp_table_get_field (self, columns[blanks])))
    blanks++;
  if (blanks == LMP_BOX_FIELDS) {
    mark->kind = otherwise;
    return TRUE;
  }
  for (guint i = 0; i < LMP_BOX_FIELDS; i++) {
    if (!lmp_reader_get_number (self->reader, lmp_table_get_field (self, columns[i]), values[i],
                                error))
      return FALSE;
  }
  return TRUE;
}
