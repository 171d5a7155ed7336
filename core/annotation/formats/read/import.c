#include "core/annotation/formats/read/import.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/annotation/formats/read/dispatch.h"
#include "core/annotation/project/project.h"
#include "core/base/error.h"

#define MOST_REPEATS 10 /* one row in so many */

/* In the order of LmpSyntax, after the unknown one. */
static const char *const format_names[] = { "csv", "mot",    "cvat",        "boxes", "otb",
                                            "vot", "jsonl",  "mlt",         "coco",  "yolo",
                                            "voc", "opencv", "cvat-images", NULL };

static LmpSyntax
find_syntax (const char *name)
{
  for (guint i = 0; name != NULL && format_names[i] != NULL; i++) {
    if (g_ascii_strcasecmp (name, format_names[i]) == 0)
      return i + 1;
  }
  return g_strcmp0 (name, "mot-gt") == 0     ? LMP_SYNTAX_MOT
         : g_strcmp0 (name, "yolo-obb") == 0 ? LMP_SYNTAX_YOLO
                                             : LMP_SYNTAX_UNKNOWN;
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

void
lmp_import_free (LmpImport *self)
{
  g_clear_pointer (&self->annotation, lmp_annotation_free);
  g_clear_pointer (&self->ignored, lmp_annotation_free);
  g_ptr_array_unref (self->left_out);
  g_ptr_array_unref (self->dropped);
  g_ptr_array_unref (self->sources);
  g_clear_pointer (&self->pictured, g_array_unref);
  g_free (self);
}

/* A box past the end tells of another video, or of frames that are counted in another way. Then the
 * other boxes are in doubt too, so the whole file is refused. */
static gboolean
check_frames (LmpReader *self, GError **error)
{
  for (guint i = 0; i < self->rows->len; i++) {
    const LmpRow *row = &g_array_index (self->rows, LmpRow, i);

    self->line = row->line;
    if (self->clip != NULL && row->mark.frame >= self->clip->frames) {
      return lmp_reader_fail (
          self, error,
          ngettext ("This is beyond the end of the video, which has %lld frame",
                    "This is beyond the end of the video, which has %lld frames",
                    self->clip->frames),
          (long long) self->clip->frames);
    }
    if (row->mark.frame > LMP_LAST_FRAME)
      return lmp_reader_fail (self, error, _ ("There can be at most %d frames"), LMP_MAX_FRAMES);
    self->frames = MAX (self->frames, row->mark.frame + 1);
  }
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

/* Gives @count rows, which are in the order of their frames, ids from @first_id on. */
static void
link_rows (LmpRow *rows, guint count, gint64 first_id, LmpLinkFunc link, const LmpClip *clip)
{
  g_autofree LmpLooseBox *boxes = g_new (LmpLooseBox, count);

  for (guint i = 0; i < count; i++) {
    gboolean same_frame = i > 0 && rows[i].mark.frame == rows[i - 1].mark.frame;
    boxes[i] =
        (LmpLooseBox){ rows[i].mark, rows[i].class_index, same_frame ? boxes[i - 1].track + 1 : 0 };
  }
  if (link != NULL)
    link (boxes, count, clip);
  for (guint i = 0; i < count; i++)
    rows[i].id = first_id + boxes[i].track;
}

/* Ids are kept, or all raised by one if they count from 0. Boxes with none get the next ones.
 * Sorts the rows by id and frame, and tells how many had none. */
static guint
number_rows (GArray *array, LmpLinkFunc link, const LmpClip *clip)
{
  LmpRow *rows = (LmpRow *) array->data;
  guint count = array->len, unnumbered = 0;

  g_array_sort (array, compare_rows);
  while (unnumbered < count && rows[unnumbered].id == LMP_NO_ID)
    unnumbered++;
  int shift = unnumbered < count && rows[unnumbered].id == 0;
  for (guint i = unnumbered; i < count; i++)
    rows[i].id += shift;
  if (unnumbered == 0)
    return 0;

  link_rows (rows, unnumbered, unnumbered < count ? rows[count - 1].id + 1 : 1, link, clip);
  g_array_sort (array, compare_rows);
  return unnumbered;
}

/* A track has one class: the one that most of its @count rows give. */
static guint
choose_class (LmpReader *self, const LmpRow *rows, guint count)
{
  g_autoptr (GHashTable) votes = g_hash_table_new (NULL, NULL);
  guint best = 0, most = 0;

  for (guint i = 0; i < count; i++) {
    gpointer key = GUINT_TO_POINTER (rows[i].class_index);
    guint tally = GPOINTER_TO_UINT (g_hash_table_lookup (votes, key)) + 1;

    g_hash_table_insert (votes, key, GUINT_TO_POINTER (tally));
    if (tally > most && rows[i].class_index != LMP_NO_CLASS) {
      most = tally;
      best = rows[i].class_index;
    }
  }
  for (guint i = 0; i < count; i++) {
    self->line = rows[i].line;
    if (rows[i].class_index != best && rows[i].class_index != LMP_NO_CLASS)
      lmp_reader_note (self, N_ ("A box of another class takes the commonest class of its track"),
                       NULL);
  }
  return best;
}

/* Makes a track of @count rows with one id. A gap in it is absent; only keyframes mean it to be
 * interpolated. */
static void
build_track (LmpReader *self, LmpAnnotation *annotation, const LmpRow *rows, guint count)
{
  const LmpRow *previous = NULL;
  guint id = rows->id;

  lmp_annotation_add_track (annotation, id);
  lmp_annotation_set_class (annotation, id, choose_class (self, rows, count));
  lmp_annotation_set_name (annotation, id, rows->name != NULL ? rows->name : "");
  for (const LmpRow *row = rows; row < rows + count; row++) {
    gboolean was_absent = previous != NULL && previous->mark.kind == LMP_MARK_ABSENT;

    self->line = row->line;
    if (previous != NULL && previous->mark.frame == row->mark.frame) {
      lmp_reader_reject (self, _ ("Line %u has the same track on the same frame"), previous->line);
      continue;
    }
    if (previous != NULL && previous->mark.frame + 1 < row->mark.frame && !was_absent &&
        self->syntax != LMP_SYNTAX_CVAT && !self->interpolates)
      lmp_annotation_set_mark (annotation, id,
                               &(LmpMark){ previous->mark.frame + 1, LMP_MARK_ABSENT });
    /* An interpolated row is there for its values. */
    if (row->mark.kind != LMP_MARK_INTERPOLATED &&
        (!was_absent || row->mark.kind != LMP_MARK_ABSENT || row->mark.box.w > 0))
      lmp_annotation_set_mark (annotation, id, &row->mark);
    if (row->mark.angle != 0)
      lmp_annotation_set_turns (annotation, id, TRUE);
    previous = row;
  }
  lmp_reader_apply_pairs (self, annotation, id, rows, count);
}

/* @array has been numbered. */
static gboolean
build_tracks (LmpReader *self, const GArray *array, LmpAnnotation *annotation, GError **error)
{
  const LmpRow *rows = (const LmpRow *) array->data;

  for (guint start = 0, end = 0; start < array->len; start = end) {
    while (end < array->len && rows[end].id == rows[start].id)
      end++;
    self->line = rows[start].line;
    if (rows[start].id > LMP_MAX_TRACK_ID)
      return lmp_reader_fail (self, error, _ ("No id is left for this box"));
    build_track (self, annotation, &rows[start], end - start);
  }
  return TRUE;
}

/* Two boxes of a track on one frame now and then are a slip. Many mean that the ids are none. */
static gboolean
check_repeats (LmpReader *self, GError **error)
{
  const LmpRow *rows = (const LmpRow *) self->rows->data, *first = NULL;
  guint repeats = 0;

  for (guint i = 1; i < self->rows->len; i++) {
    if (compare_rows (&rows[i - 1], &rows[i]) == 0 && repeats++ == 0)
      first = &rows[i];
  }
  if (first == NULL || repeats <= 1 + self->rows->len / MOST_REPEATS)
    return TRUE;
  self->line = first->line;
  return lmp_reader_fail (self, error, _ ("Line %u has the same track on the same frame"),
                          first[-1].line);
}

static gboolean
build (LmpReader *reader, LmpLinkFunc link, LmpImport *import, GError **error)
{
  guint unnumbered = number_rows (reader->rows, link, reader->clip);

  if (unnumbered > 0 && unnumbered == reader->rows->len)
    reader->content = LMP_CONTENT_DETECTIONS;
  if (unnumbered > 0 && link != NULL) {
    g_ptr_array_add (
        import->dropped,
        g_strdup_printf (ngettext ("%s: %u box has no id, and gets a track of its own",
                                   "%s: %u boxes have no id, and were linked by their motion",
                                   unnumbered),
                         reader->path, unnumbered));
  }
  if (!check_repeats (reader, error) ||
      !build_tracks (reader, reader->rows, import->annotation, error))
    return FALSE;
  if (reader->ignored->len == 0)
    return TRUE;
  import->ignored = lmp_annotation_new (lmp_annotation_get_clip (import->annotation));
  lmp_annotation_add_class (import->ignored, "ignored");
  lmp_annotation_add_class (import->ignored, "distractor");
  number_rows (reader->ignored, NULL, NULL);
  return build_tracks (reader, reader->ignored, import->ignored, error);
}

static gboolean
import_boxes (LmpImport *self, const char *path, const LmpImportOptions *options, GError **error)
{
  const LmpClip *clip = options->clip;
  g_autoptr (LmpClip) unknown = lmp_clip_new (NULL, 0, 0, 0, 0);
  g_auto (LmpReader) reader;

  self->annotation = lmp_annotation_new (clip != NULL ? clip : unknown);
  lmp_reader_init (&reader, path, find_syntax (options->format), clip, self->annotation);
  if (!lmp_read_any (&reader, options, self->sources, error) || !check_frames (&reader, error) ||
      !build (&reader, options->link, self, error))
    return FALSE;
  unknown->frames = reader.frames;
  if (reader.clip == NULL) {
    lmp_annotation_set_clip (self->annotation, unknown);
    if (self->ignored != NULL)
      lmp_annotation_set_clip (self->ignored, unknown);
  }
  self->content = reader.content;
  self->pictured = g_steal_pointer (&reader.pictured);
  return lmp_reader_conclude (&reader, self, error);
}

LmpImport *
lmp_import (const char *path, const char *format, const LmpClip *clip, GError **error)
{
  return lmp_import_with (path, &(LmpImportOptions){ format, clip }, error);
}

LmpImport *
lmp_import_with (const char *path, const LmpImportOptions *options, GError **error)
{
  g_autoptr (LmpImport) self = g_new0 (LmpImport, 1);
  const char *format = options->format;

  self->left_out = g_ptr_array_new_with_free_func (g_free);
  self->dropped = g_ptr_array_new_with_free_func (g_free);
  self->sources = g_ptr_array_new_with_free_func (g_free);
  if (format != NULL && !lmp_import_check_format (format, error))
    return NULL;
  gboolean read = lmp_path_is_project (path)
                      ? (self->annotation = lmp_project_read (path, error)) != NULL
                      : import_boxes (self, path, options, error);
  return read ? g_steal_pointer (&self) : NULL;
}
