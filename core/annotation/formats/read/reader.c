#include "core/annotation/formats/read/reader.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/annotation/attribute.h"
#include "core/annotation/formats/text.h"
#include "core/annotation/kept.h"
#include "core/base/error.h"
#include "core/base/input.h"

#define STRING_CHUNK_SIZE 1024
#define NAMED_REJECTIONS 10
#define NAMED_NOTES 40
#define NAME_LENGTH 60

typedef struct {
  const char *what, *name;
  gboolean is_shape;
  guint count, first_line;
} Note;

typedef struct {
  const char *path;
  guint before; /* the lines of the earlier files */
} File;

G_DEFINE_QUARK (LmpImportError, lmp_import_error)

void
lmp_reader_init (LmpReader *self, const char *path, LmpSyntax syntax, const LmpClip *clip,
                 LmpAnnotation *annotation)
{
  *self = (LmpReader){
    path,
    clip,
    syntax,
    .annotation = annotation,
    .rows = g_array_new (FALSE, FALSE, sizeof (LmpRow)),
    .ignored = g_array_new (FALSE, FALSE, sizeof (LmpRow)),
    .strings = g_string_chunk_new (STRING_CHUNK_SIZE),
    .rejections = g_ptr_array_new_with_free_func (g_free),
    .files = g_array_new (FALSE, FALSE, sizeof (File)),
    .notes = g_array_new (FALSE, FALSE, sizeof (Note)),
    .pairs = g_ptr_array_new_with_free_func (g_free),
  };
}

void
lmp_reader_clear (LmpReader *self)
{
  g_array_unref (self->rows);
  g_array_unref (self->ignored);
  g_string_chunk_free (self->strings);
  g_ptr_array_unref (self->rejections);
  g_array_unref (self->files);
  g_clear_pointer (&self->pictured, g_array_unref);
  g_array_unref (self->notes);
  g_ptr_array_unref (self->pairs);
}

void
lmp_reader_begin_file (LmpReader *self, const char *path, const char *text)
{
  File file = { g_string_chunk_insert (self->strings, path), self->lines };

  g_array_append_val (self->files, file);
  self->line = self->lines++;
  for (; *text != '\0'; text++)
    self->lines += *text == '\n' || *text == '\r';
}

/* The file that @line is in, and its number there. */
static const char *
locate (const LmpReader *self, guint *line)
{
  for (guint i = self->files->len; i-- > 0;) {
    const File *file = &g_array_index (self->files, File, i);

    if (*line > file->before || i == 0) {
      *line = MAX (*line - file->before, 1);
      return file->path;
    }
  }
  return self->path;
}

gboolean
lmp_reader_refuse (const LmpReader *self, GError **error, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *cause = g_strdup_vprintf (format, args);
  va_end (args);
  g_autofree char *line = lmp_input_quote (cause);
  g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT, "%s: %s", self->path, line);
  return FALSE;
}

static char *describe (const LmpReader *self, const char *format, va_list args)
    G_GNUC_PRINTF (2, 0);

static char *
describe (const LmpReader *self, const char *format, va_list args)
{
  g_autofree char *cause = g_strdup_vprintf (format, args);
  g_autofree char *line = lmp_input_quote (cause);

  guint number = self->line;
  const char *path = locate (self, &number);
  g_autofree char *place = g_strdup_printf (_ ("line %u: %s"), number, line);

  return g_strconcat (path, ": ", place, NULL);
}

gboolean
lmp_reader_fail (const LmpReader *self, GError **error, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *cause = describe (self, format, args);
  va_end (args);
  g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FORMAT, cause);
  return FALSE;
}

gboolean
lmp_reader_reject (LmpReader *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  if (self->rejected++ < NAMED_REJECTIONS)
    g_ptr_array_add (self->rejections, describe (self, format, args));
  va_end (args);
  return FALSE;
}

static void
add_note (LmpReader *self, const char *what, const char *name, gboolean is_shape)
{
  for (guint i = 0; i < self->notes->len; i++) {
    Note *note = &g_array_index (self->notes, Note, i);

    if (note->what == what && g_strcmp0 (note->name, name) == 0) {
      note->count++;
      note->first_line = MIN (note->first_line, self->line);
      return;
    }
  }
  /* Past so many, the names are counted together. */
  if (name != NULL && self->notes->len >= NAMED_NOTES && !g_str_equal (name, "…")) {
    add_note (self, what, "…", is_shape);
    return;
  }
  Note note = { what, name != NULL ? g_string_chunk_insert (self->strings, name) : NULL, is_shape,
                1, self->line };
  g_array_append_val (self->notes, note);
}

void
lmp_reader_note (LmpReader *self, const char *what, const char *name)
{
  add_note (self, what, name, FALSE);
}

void
lmp_reader_note_shape (LmpReader *self, const char *what, const char *name)
{
  add_note (self, what, name, TRUE);
}

static char *
describe_note (const LmpReader *self, const Note *note)
{
  g_autofree char *name = lmp_input_fit (note->name != NULL ? note->name : "", NAME_LENGTH);
  g_autofree char *what = note->name != NULL
                              ? g_strdup_printf (_ ("%s: “%s”"), _ (note->what), name)
                              : g_strdup (_ (note->what));

  guint line = note->first_line;
  const char *path = locate (self, &line);

  if (note->count == 1)
    return g_strdup_printf (_ ("%s: %s (on line %u)"), path, what, line);
  return g_strdup_printf (
      ngettext ("%s: %s (%u time, from line %u)", "%s: %s (%u times, from line %u)", note->count),
      path, what, note->count, line);
}

gboolean
lmp_reader_conclude (LmpReader *self, LmpImport *import, GError **error)
{
  guint taken = self->rows->len + self->ignored->len;

  if (self->rejected > taken && (taken == 0 || self->rejected > NAMED_REJECTIONS)) {
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FORMAT, self->rejections->pdata[0]);
    return FALSE;
  }
  if (self->rejected > 0) {
    g_ptr_array_add (
        import->left_out,
        g_strdup_printf (ngettext ("%s: %u row cannot be used, and is left out",
                                   "%s: %u rows cannot be used, and are left out", self->rejected),
                         self->path, self->rejected));
  }
  for (guint i = 0; i < self->rejections->len; i++)
    g_ptr_array_add (import->left_out, g_strdup (self->rejections->pdata[i]));

  for (guint i = 0; i < self->notes->len; i++) {
    const Note *note = &g_array_index (self->notes, Note, i);
    g_autofree char *line = describe_note (self, note);

    if (note->is_shape && taken == 0) {
      g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT, _ ("%s; and there is no track of boxes"),
                   line);
      return FALSE;
    }
    g_ptr_array_add (note->is_shape ? import->left_out : import->dropped, g_steal_pointer (&line));
  }
  return TRUE;
}

gboolean
lmp_reader_get_number (LmpReader *self, const char *text, double *number)
{
  if (*text == '\0')
    return lmp_reader_reject (self, _ ("A number is missing"));
  return (lmp_text_to_number (text, number) && !isnan (*number)) ||
         lmp_reader_reject (self, _ ("“%s” is not a number"), text);
}

gboolean
lmp_reader_get_whole (LmpReader *self, const char *text, gint64 least, gint64 *number)
{
  double value = 0;

  if (!lmp_reader_get_number (self, text, &value))
    return FALSE;
  if (value != floor (value) || value < least || value > LMP_MAX_TRACK_ID) {
    return lmp_reader_reject (self, _ ("“%s” should be a whole number from %d to %d"), text,
                              (int) least, LMP_MAX_TRACK_ID);
  }
  *number = value;
  return TRUE;
}

gboolean
lmp_reader_get_angle (LmpReader *self, const char *text, double *degrees)
{
  if (!lmp_reader_get_number (self, text, degrees))
    return FALSE;
  *degrees = remainder (*degrees, 360);
  return !isnan (*degrees) || lmp_reader_reject (self, _ ("“%s” is not a number"), text);
}

gboolean
lmp_reader_add_class (const LmpReader *self, const char *name, guint *index, GError **error)
{
  *index = lmp_annotation_add_class (self->annotation, name);
  return *index < LMP_MAX_CLASSES ||
         lmp_reader_fail (self, error, _ ("There can be at most %d classes"), LMP_MAX_CLASSES);
}

const char *const *
lmp_reader_keep_pairs (LmpReader *self, const char *const *texts, guint count,
                       const char *const *earlier)
{
  guint same = 0;

  while (earlier != NULL && same < count && g_strcmp0 (earlier[same], texts[same]) == 0)
    same++;
  if (earlier != NULL && same == count && earlier[count] == NULL)
    return earlier;
  if (count == 0)
    return NULL;

  const char **copy = g_new0 (const char *, count + 1);
  for (guint i = 0; i < count; i++)
    copy[i] = g_string_chunk_insert_const (self->strings, texts[i]);
  g_ptr_array_add (self->pairs, copy);
  return copy;
}

void
lmp_reader_apply_pairs (LmpReader *self, LmpAnnotation *annotation, guint id, const LmpRow *rows,
                        guint count)
{
  for (guint i = 0; i < count; i++) {
    const LmpRow *row = &rows[i];
    const char *const *values = i == 0 || row->values != row[-1].values ? row->values : NULL;
    const char *const *details = i == 0 || row->details != row[-1].details ? row->details : NULL;

    self->line = row->line;
    for (; values != NULL && *values != NULL; values += 2) {
      if (!lmp_annotation_take_value (annotation, id, values[0], row->mark.frame, values[1]))
        lmp_reader_note (
            self, N_ ("This attribute has no name or is past a limit, and is not kept"), values[0]);
    }
    for (; details != NULL && *details != NULL; details += 2)
      lmp_annotation_set_detail (annotation, id, details[0], i > 0 ? row->mark.frame : 0,
                                 *details[1] != '\0' ? details[1] : NULL);
  }
}

static gboolean
check_place (LmpReader *self, const LmpBox *box)
{
  /* MOT's pixels are yet to be lowered by one. */
  return !(fmax (fmax (fabs (box->x), fabs (box->y)) - 1, fmax (box->w, box->h)) >
           LMP_MAX_COORDINATE) ||
         lmp_reader_reject (self, _ ("The box is far outside the picture"));
}

gboolean
lmp_reader_check_box (LmpReader *self, const LmpBox *box)
{
  if (!(box->w > 0 && box->h > 0))
    return lmp_reader_reject (self, _ ("The box’s width and height must be above 0"));
  return check_place (self, box);
}

gboolean
lmp_reader_add (LmpReader *self, const LmpRow *row)
{
  if (!(lmp_mark_has_box (&row->mark) ? lmp_reader_check_box : check_place) (self, &row->mark.box))
    return FALSE;
  g_array_append_vals (self->rows, row, 1);
  return TRUE;
}
