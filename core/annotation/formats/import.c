#include "core/annotation/formats/import.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/annotation/formats/reader.h"
#include "core/annotation/formats/text.h"
#include "core/annotation/project.h"
#include "core/compute/error.h"
#include "core/compute/input.h"

#define STRING_CHUNK_SIZE 1024

/* In the order of LmpSyntax, after the unknown one. */
static const char *const format_names[] = { "csv", "mot", "cvat", "boxes", "otb", "vot", NULL };

static LmpSyntax
find_syntax (const char *name)
{
  for (guint i = 0; name != NULL && format_names[i] != NULL; i++) {
    if (g_ascii_strcasecmp (name, format_names[i]) == 0)
      return i + 1;
  }
  return g_strcmp0 (name, "mot-gt") == 0 ? LMP_SYNTAX_MOT : LMP_SYNTAX_UNKNOWN;
}

gboolean
lmp_import_check_format (const char *name, GError **error)
{
  if (find_syntax (name) != LMP_SYNTAX_UNKNOWN)
    return TRUE;

  g_autofree char *names = g_strjoinv (", ", (char **) format_names);
  g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
               _ ("The format “%s” cannot be imported; choose from %s"), name, names);
  return FALSE;
}

gboolean
lmp_reader_fail (const LmpReader *self, GError **error, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *cause = g_strdup_vprintf (format, args);
  va_end (args);

  g_autofree char *line = lmp_input_quote (cause);
  g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT, _ ("%s: line %u: %s"), self->path, self->line,
               line);
  return FALSE;
}

gboolean
lmp_reader_get_number (const LmpReader *self, const char *text, double *number, GError **error)
{
  if (*text == '\0')
    return lmp_reader_fail (self, error, _ ("A number is missing"));
  return (lmp_text_to_number (text, number) && !isnan (*number)) ||
         lmp_reader_fail (self, error, _ ("“%s” is not a number"), text);
}

gboolean
lmp_reader_get_whole (const LmpReader *self, const char *text, gint64 least, gint64 *number,
                      GError **error)
{
  double value = 0;

  if (!lmp_reader_get_number (self, text, &value, error))
    return FALSE;
  if (value != floor (value) || value < least || value > LMP_MAX_TRACK_ID) {
    return lmp_reader_fail (self, error, _ ("“%s” should be a whole number from %d to %d"), text,
                            (int) least, LMP_MAX_TRACK_ID);
  }
  *number = value;
  return TRUE;
}

gboolean
lmp_reader_add_class (const LmpReader *self, const char *name, guint *index, GError **error)
{
  *index = lmp_annotation_add_class (self->annotation, name);
  return *index < LMP_MAX_CLASSES ||
         lmp_reader_fail (self, error, _ ("There can be at most %d classes"), LMP_MAX_CLASSES);
}

gboolean
lmp_reader_add (LmpReader *self, const LmpRow *row, GError **error)
{
  const LmpBox *box = &row->mark.box;

  self->line = row->line;
  if (self->clip != NULL && row->mark.frame >= self->clip->frames) {
    return lmp_reader_fail (self, error,
                            ngettext ("This is beyond the end of the video, which has %lld frame",
                                      "This is beyond the end of the video, which has %lld frames",
                                      self->clip->frames),
                            (long long) self->clip->frames);
  }
  if (row->mark.frame > LMP_LAST_FRAME)
    return lmp_reader_fail (self, error, _ ("There can be at most %d frames"), LMP_MAX_FRAMES);
  if (lmp_mark_has_box (&row->mark) && !(box->w > 0 && box->h > 0))
    return lmp_reader_fail (self, error, _ ("The box’s width and height must be above 0"));
  if (fmax (fmax (fabs (box->x), fabs (box->y)), fmax (box->w, box->h)) > LMP_MAX_COORDINATE)
    return lmp_reader_fail (self, error, _ ("The box is far outside the picture"));
  g_array_append_vals (self->rows, row, 1);
  self->frames = MAX (self->frames, row->mark.frame + 1);
  return TRUE;
}

static int
compare_rows (gconstpointer first, gconstpointer second)
{
  const LmpRow *a = first, *b = second;

  if (a->id != b->id)
    return a->id < b->id ? -1 : 1;
  return (a->mark.frame > b->mark.frame) - (a->mark.frame < b->mark.frame);
}

/* Ids are kept, or all raised by one if they count from 0. Boxes with none get the next ones. */
static void
number_rows (LmpReader *self)
{
  LmpRow *rows = (LmpRow *) self->rows->data;
  guint count = self->rows->len, unnumbered = 0;

  g_array_sort (self->rows, compare_rows);
  while (unnumbered < count && rows[unnumbered].id == LMP_NO_ID)
    unnumbered++;
  int shift = unnumbered < count && rows[unnumbered].id == 0;
  for (guint i = unnumbered; i < count; i++)
    rows[i].id += shift;
  if (unnumbered == 0)
    return;

  gint64 first_free = unnumbered < count ? rows[count - 1].id + 1 : 1;
  for (guint i = 0; i < unnumbered; i++) {
    gboolean same_frame = i > 0 && rows[i].mark.frame == rows[i - 1].mark.frame;
    rows[i].id = same_frame ? rows[i - 1].id + 1 : first_free;
  }
  if (unnumbered == count)
    self->content = LMP_CONTENT_DETECTIONS;
  g_array_sort (self->rows, compare_rows);
}

/* A gap in a track is absent; only CVAT means it to be interpolated. */
static gboolean
build_tracks (LmpReader *self, GError **error)
{
  for (guint i = 0; i < self->rows->len; i++) {
    const LmpRow *row = &g_array_index (self->rows, LmpRow, i);
    const LmpRow *previous = i > 0 && row[-1].id == row->id ? &row[-1] : NULL;

    self->line = row->line;
    if (row->id > LMP_MAX_TRACK_ID)
      return lmp_reader_fail (self, error, _ ("No id is left for this box"));
    if (previous == NULL) {
      lmp_annotation_add_track (self->annotation, row->id);
      lmp_annotation_set_class (self->annotation, row->id, row->class_index);
      lmp_annotation_set_name (self->annotation, row->id, row->name != NULL ? row->name : "");
    } else if (previous->mark.frame == row->mark.frame) {
      return lmp_reader_fail (self, error, _ ("Line %u has the same track on the same frame"),
                              previous->line);
    } else if (previous->mark.kind == LMP_MARK_ABSENT && row->mark.kind == LMP_MARK_ABSENT) {
      continue;
    } else if (previous->mark.frame + 1 < row->mark.frame && self->syntax != LMP_SYNTAX_CVAT) {
      lmp_annotation_set_mark (self->annotation, row->id,
                               &(LmpMark){ previous->mark.frame + 1, LMP_MARK_ABSENT });
    }
    lmp_annotation_set_mark (self->annotation, row->id, &row->mark);
  }
  return TRUE;
}

static LmpAnnotation *
import_project (const char *path, const LmpClip *clip, GError **error)
{
  g_autoptr (LmpAnnotation) annotation = lmp_project_read (path, error);

  if (annotation == NULL || clip == NULL)
    return g_steal_pointer (&annotation);

  const LmpClip *own = lmp_annotation_get_clip (annotation);
  if (own->frames > clip->frames || own->width != clip->width || own->height != clip->height) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
                 _ ("%s: The project is of a video with another length or size"), path);
    return NULL;
  }
  lmp_annotation_set_clip (annotation, clip);
  return g_steal_pointer (&annotation);
}

static LmpAnnotation *
import_text (const char *path, LmpSyntax syntax, const LmpClip *clip, LmpContent *content,
             GError **error)
{
  g_autofree char *text = lmp_text_read (path, error);
  if (text == NULL)
    return NULL;

  g_autoptr (LmpClip) unknown = lmp_clip_new (NULL, 0, 0, 0, 0);
  g_autoptr (LmpAnnotation) annotation = lmp_annotation_new (clip != NULL ? clip : unknown);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (LmpRow));
  g_autoptr (GStringChunk) strings = g_string_chunk_new (STRING_CHUNK_SIZE);
  LmpReader reader = { path,         clip,
                       syntax,       .annotation = annotation,
                       .rows = rows, .strings = strings };

  if (syntax == LMP_SYNTAX_UNKNOWN && text[strspn (text, " \t\r\n")] == '<')
    reader.syntax = LMP_SYNTAX_CVAT;
  if (!(reader.syntax == LMP_SYNTAX_CVAT ? lmp_read_cvat : lmp_read_table) (&reader, text, error))
    return NULL;
  number_rows (&reader);
  if (!build_tracks (&reader, error))
    return NULL;

  unknown->frames = reader.frames;
  *content = reader.content;
  return g_steal_pointer (&annotation);
}

LmpAnnotation *
lmp_import (const char *path, const char *format, const LmpClip *clip, LmpContent *content,
            GError **error)
{
  LmpContent found = LMP_CONTENT_TRACKS;

  if (format != NULL && !lmp_import_check_format (format, error))
    return NULL;
  LmpAnnotation *annotation = lmp_path_is_project (path)
                                  ? import_project (path, clip, error)
                                  : import_text (path, find_syntax (format), clip, &found, error);
  if (content != NULL)
    *content = found;
  return annotation;
}
