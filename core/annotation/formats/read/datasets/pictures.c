#include "core/annotation/formats/read/datasets/pictures.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/annotation/formats/text.h"

static void
clear_kept (gpointer kept)
{
  lmp_element_unref (((LmpKeptShape *) kept)->element);
}

void
lmp_pictures_init (LmpPictures *self, LmpReader *reader, const LmpImportOptions *options)
{
  *self = (LmpPictures){ reader,
                         options,
                         g_array_new (FALSE, FALSE, sizeof (LmpPicture)),
                         .kept = g_array_new (FALSE, FALSE, sizeof (LmpKeptShape)),
                         .values = g_ptr_array_new_with_free_func (g_free),
                         .ids = g_hash_table_new (NULL, NULL) };
  g_array_set_clear_func (self->kept, clear_kept);
}

void
lmp_pictures_clear (LmpPictures *self)
{
  g_array_unref (self->all);
  g_array_unref (self->kept);
  g_ptr_array_unref (self->values);
  g_hash_table_unref (self->ids);
}

guint
lmp_pictures_add (LmpPictures *self, const char *name, double width, double height, gint64 id)
{
  gboolean has_size = width >= 1 && height >= 1 && fmax (width, height) <= LMP_MAX_COORDINATE;
  LmpPicture picture = { g_string_chunk_insert (self->reader->strings, name),
                         self->reader->line,
                         has_size ? width : 0,
                         has_size ? height : 0,
                         id,
                         .frame = LMP_NO_FRAME };

  g_array_append_val (self->all, picture);
  return self->all->len - 1;
}

LmpRow
lmp_pictures_begin_row (LmpPictures *self, guint picture)
{
  g_ptr_array_set_size (self->values, 0);
  return (LmpRow){ self->reader->line, LMP_NO_ID, LMP_NO_CLASS,
                   .mark = { picture, LMP_MARK_PLACED, .confidence = 1 }, .class_number = -1 };
}

void
lmp_pictures_add_value (LmpPictures *self, const char *name, const char *value)
{
  g_ptr_array_add (self->values, g_strdup (name));
  g_ptr_array_add (self->values, g_strdup (value));
}

void
lmp_pictures_add_row (LmpPictures *self, LmpRow *row)
{
  row->values = self->latest = lmp_reader_keep_pairs (
      self->reader, (const char *const *) self->values->pdata, self->values->len, self->latest);
  lmp_reader_add (self->reader, row);
}

void
lmp_pictures_keep (LmpPictures *self, guint picture, LmpElement *element)
{
  g_array_append_vals (self->kept, &(LmpKeptShape){ picture, lmp_element_ref (element) }, 1);
}

static gboolean
take_id (LmpPictures *self, LmpRow *row, const char *text)
{
  if (lmp_text_is_blank (text))
    return TRUE;
  if (lmp_text_is_number (text))
    return lmp_reader_get_whole (self->reader, text, LMP_NO_ID, &row->id);

  char *name = g_string_chunk_insert_const (self->reader->strings, text);
  if (!g_hash_table_contains (self->ids, name))
    g_hash_table_insert (self->ids, name, GUINT_TO_POINTER (g_hash_table_size (self->ids)));
  row->id = LMP_FIRST_TEXT_ID - (gint64) GPOINTER_TO_UINT (g_hash_table_lookup (self->ids, name));
  row->name = name;
  return TRUE;
}

static gboolean
take_score (LmpReader *reader, LmpMark *mark, double score)
{
  mark->confidence = CLAMP (score, 0, 1);
  if (mark->confidence != score)
    lmp_reader_note (reader, N_ ("A score is brought into the range from 0 to 1"), NULL);
  if (mark->kind == LMP_MARK_PLACED)
    mark->kind = LMP_MARK_TRACKED;
  return TRUE;
}

static gboolean
is (const char *name, const char *known)
{
  return g_ascii_strcasecmp (name, known) == 0;
}

gboolean
lmp_pictures_take_value (LmpPictures *self, LmpRow *row, const char *name, const char *value)
{
  gboolean yes = is (value, "true") || is (value, "1"), no = is (value, "false") || is (value, "0");
  double number = NAN;
  gboolean is_number = lmp_text_to_number (value, &number) && !isnan (number);

  if (is (name, "track_id") || is (name, "tracker_id") || is (name, "instance_id"))
    return take_id (self, row, value);
  if ((is (name, "score") || is (name, "confidence")) && is_number)
    return take_score (self->reader, &row->mark, number);

  if (is (name, "rotation") && is_number) {
    row->mark.angle = remainder (number, 360);
  } else if (is (name, "occluded") && (yes || no)) {
    row->mark.occluded = yes;
  } else if (is (name, "outside") && (yes || no)) {
    row->mark.kind = yes ? LMP_MARK_ABSENT : row->mark.kind;
  } else if (is (name, "keyframe") && (yes || no)) {
    row->mark.kind = no && row->mark.kind == LMP_MARK_PLACED ? LMP_MARK_TRACKED : row->mark.kind;
  } else {
    /* Python spells them with a capital. */
    lmp_pictures_add_value (self, name,
                            g_str_equal (value, "True")    ? "true"
                            : g_str_equal (value, "False") ? "false"
                                                           : value);
  }
  return TRUE;
}

gboolean
lmp_pictures_measure_frame (const LmpPictures *self, gint64 frame, int *width, int *height,
                            GError **error)
{
  const LmpImportOptions *options = self->options;

  *width = options->clip->width;
  *height = options->clip->height;
  return options->get_size == NULL || frame >= options->clip->frames ||
         options->get_size (frame, width, height, options->data, error);
}
