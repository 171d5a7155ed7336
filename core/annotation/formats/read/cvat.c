/* Reads CVAT for video 1.1, a piece at a time, so that a large file is never a tree in memory. */
#include <glib/gi18n.h>
#include <math.h>

#include "core/annotation/formats/read/cvat-meta.h"
#include "core/annotation/formats/text.h"
#include "core/base/error.h"

/* Files round to 0.01 pixel: a box this near the line between two keyframes is on it. */
#define ON_THE_LINE 0.03

/* GMarkup would keep any number of open tags, and a tag of any length. */
#define MAX_DEPTH 32
#define MAX_TAG_KIB 256
#define PIECE_SIZE 4096

/* Who made a track's keyframes, by its attribute "source". */
typedef enum {
  SOURCE_HAND,
  SOURCE_TRACKER,
  SOURCE_UNKNOWN, /* it was uploaded from a file, or partly corrected */
} Source;

typedef struct {
  LmpReader *reader;
  GArray *tasks; /* of LmpCvatTask */
  LmpCvatTask task;
  gboolean has_task; /* it has been chosen */

  gboolean in_track; /* and that track is taken */
  LmpRow track;      /* what each of its boxes starts from */
  Source source;
  GArray *boxes; /* of LmpRow, in this track: ABSENT if outside, INTERPOLATED if no keyframe */
  guint depth;
  gsize pending; /* bytes since a tag was last complete */
} Cvat;

typedef struct {
  const char **names, **values;
} Attributes;

static const char *
get_attribute (const Attributes *self, const char *name, const char *otherwise)
{
  for (guint i = 0; self->names[i] != NULL; i++) {
    if (g_str_equal (self->names[i], name))
      return self->values[i];
  }
  return otherwise;
}

static gboolean
get_flag (const Attributes *self, const char *name, const char *otherwise)
{
  const char *value = get_attribute (self, name, otherwise);

  return g_str_equal (value, "1") || g_ascii_strcasecmp (value, "true") == 0;
}

static gboolean
get_number (const Cvat *self, const Attributes *attributes, const char *name, double *number)
{
  const char *value = get_attribute (attributes, name, NULL);

  if (value == NULL)
    return lmp_reader_reject (self->reader, _ ("The attribute “%s” is missing"), name);
  return lmp_reader_get_number (self->reader, value, number);
}

/* Notes @what if the attribute @name is there, and is not 0. */
static void
note_unless_zero (Cvat *self, const Attributes *attributes, const char *name, const char *what)
{
  double value = 1;

  lmp_text_to_number (get_attribute (attributes, name, "0"), &value);
  if (value != 0)
    lmp_reader_note (self->reader, what, NULL);
}

static gboolean
choose_task (Cvat *self, GError **error)
{
  self->has_task =
      self->has_task || lmp_cvat_meta_choose (self->reader, self->tasks, &self->task, error);
  return self->has_task;
}

static void
start_track (Cvat *self, const Attributes *attributes, GError **error)
{
  LmpReader *reader = self->reader;
  const char *source = get_attribute (attributes, "source", "manual");
  double task = LMP_CVAT_UNSAID;

  if (!choose_task (self, error))
    return;
  lmp_text_to_number (get_attribute (attributes, "task_id", "-1"), &task);
  if (self->tasks->len > 1 && task != self->task.id) {
    lmp_reader_note (reader, N_ ("A track of another task is left out"), NULL);
    return;
  }
  self->source = g_str_equal (source, "manual") ? SOURCE_HAND
                 : g_str_equal (source, "auto") ? SOURCE_TRACKER
                                                : SOURCE_UNKNOWN;
  self->track.name =
      g_string_chunk_insert (reader->strings, get_attribute (attributes, "name", ""));
  self->in_track =
      lmp_reader_add_class (reader, get_attribute (attributes, "label", ""),
                            &self->track.class_index, error) &&
      lmp_reader_get_whole (reader, get_attribute (attributes, "id", ""), 0, &self->track.id);
  note_unless_zero (self, attributes, "group_id", N_ ("The group of a track is not kept"));
}

static LmpMarkKind
get_kind (const Cvat *self, const Attributes *attributes)
{
  const char *state = get_attribute (attributes, "state", "");

  if (get_flag (attributes, "outside", "0"))
    return LMP_MARK_ABSENT;
  if (!get_flag (attributes, "keyframe", "1"))
    return LMP_MARK_INTERPOLATED;
  if (g_str_equal (state, lmp_state_to_string (LMP_STATE_DOUBTFUL)))
    return LMP_MARK_DOUBTFUL;
  return self->source == SOURCE_TRACKER && !g_str_equal (state, "placed") ? LMP_MARK_TRACKED
                                                                          : LMP_MARK_PLACED;
}

/* The upright box around one that is turned about its centre. */
static LmpBox
enclose_turned (const LmpBox *box, double degrees)
{
  double sine = fabs (sin (degrees * G_PI / 180)), cosine = fabs (cos (degrees * G_PI / 180));

  return lmp_box_around (box->x + box->w / 2, box->y + box->h / 2, box->w * cosine + box->h * sine,
                         box->w * sine + box->h * cosine);
}

static void
take_box (Cvat *self, const Attributes *attributes)
{
  static const char *const names[] = { "xtl", "ytl", "xbr", "ybr" };
  double c[G_N_ELEMENTS (names)] = { 0 }, degrees = 0;
  LmpRow row = self->track;

  row.line = self->reader->line;
  row.mark.kind = get_kind (self, attributes);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    /* An outside box ends its track, with or without a place. */
    if (row.mark.kind == LMP_MARK_ABSENT)
      lmp_text_to_number (get_attribute (attributes, names[i], ""), &c[i]);
    else if (!get_number (self, attributes, names[i], &c[i]))
      return;
  }
  if (!lmp_reader_get_whole (self->reader, get_attribute (attributes, "frame", ""),
                             self->task.offset, &row.mark.frame) ||
      !lmp_reader_get_number (self->reader, get_attribute (attributes, "rotation", "0"), &degrees))
    return;

  row.mark.frame -= self->task.offset;
  row.mark.occluded = get_flag (attributes, "occluded", "0");
  row.mark.confidence = 1;
  row.mark.box = (LmpBox){ c[0], c[1], c[2] - c[0], c[3] - c[1] };
  if (row.mark.kind != LMP_MARK_ABSENT && !(row.mark.box.w > 0 && row.mark.box.h > 0)) {
    lmp_reader_reject (self->reader, _ ("The box’s width and height must be above 0"));
    return;
  }
  if (degrees != 0) {
    lmp_reader_note (self->reader, N_ ("A box with a rotation becomes the upright box around it"),
                     NULL);
    row.mark.box = enclose_turned (&row.mark.box, degrees);
  }
  note_unless_zero (self, attributes, "z_order", N_ ("The layer (z_order) of a box is not kept"));
  g_array_append_val (self->boxes, row);
}

static gboolean
is_on_line (const LmpMark *before, const LmpMark *mark, const LmpMark *after)
{
  LmpBox line = lmp_mark_interpolate (before, after, mark->frame).box;

  return mark->occluded == before->occluded && fabs (line.x - mark->box.x) < ON_THE_LINE &&
         fabs (line.y - mark->box.y) < ON_THE_LINE && fabs (line.w - mark->box.w) < ON_THE_LINE &&
         fabs (line.h - mark->box.h) < ON_THE_LINE;
}

/* Boxes that are no keyframes are left to interpolation where that gives them back. A run of them
 * that it does not, such as one that leads to an outside box, is kept as tracked. */
static void
keep_irregular_runs (LmpRow *rows, guint count)
{
  for (guint start = 0, end; start < count; start = end + 1) {
    for (end = start; end < count && rows[end].mark.kind == LMP_MARK_INTERPOLATED;)
      end++;

    gboolean regular = start > 0 && end < count && lmp_mark_has_box (&rows[start - 1].mark) &&
                       lmp_mark_has_box (&rows[end].mark);
    for (guint i = start; regular && i < end; i++)
      regular = is_on_line (&rows[start - 1].mark, &rows[i].mark, &rows[end].mark);
    for (guint i = start; !regular && i < end; i++)
      rows[i].mark.kind = LMP_MARK_TRACKED;
  }
}

/* CVAT forgets who placed an uploaded box, and a tracker makes every frame a keyframe. So of
 * keyframes that follow each other, only the first counts as hand-placed. */
static void
release_dense_runs (LmpRow *rows, guint count, gint64 step)
{
  for (guint i = count; i-- > 1;) {
    if (rows[i].mark.kind == LMP_MARK_PLACED && rows[i - 1].mark.kind == LMP_MARK_PLACED &&
        rows[i].mark.frame - rows[i - 1].mark.frame <= step)
      rows[i].mark.kind = LMP_MARK_TRACKED;
  }
}

/* The last frame that the file speaks of, or LMP_CVAT_UNSAID. */
static gint64
get_last_frame (const Cvat *self)
{
  const LmpClip *clip = self->reader->clip;
  gint64 last = lmp_cvat_task_get_last (&self->task);

  return clip != NULL && (last == LMP_CVAT_UNSAID || last >= clip->frames) ? clip->frames - 1
                                                                           : last;
}

/* A track lasts until an outside box, @next, or else to the end of its task or job: @row's box goes
 * on so far. */
static void
add_remainder (Cvat *self, const LmpRow *row, const LmpRow *next)
{
  LmpRow last = *row;

  last.mark.frame = next != NULL ? next->mark.frame - self->task.step : get_last_frame (self);
  if (last.mark.frame <= row->mark.frame)
    return;
  if (next != NULL)
    last.mark.box = lmp_mark_interpolate (&row->mark, &next->mark, last.mark.frame).box;
  last.mark.kind = LMP_MARK_TRACKED;
  lmp_reader_add (self->reader, &last);
}

static int
compare_frames (gconstpointer first, gconstpointer second)
{
  gint64 a = ((const LmpRow *) first)->mark.frame, b = ((const LmpRow *) second)->mark.frame;

  return (a > b) - (a < b);
}

static void
end_track (Cvat *self)
{
  LmpRow *rows = (LmpRow *) self->boxes->data;
  guint count = self->boxes->len, line = self->reader->line;
  gint64 last = get_last_frame (self);

  g_array_sort (self->boxes, compare_frames);
  if (self->source == SOURCE_UNKNOWN)
    release_dense_runs (rows, count, self->task.step);
  keep_irregular_runs (rows, count);
  for (guint i = 0; i < count; i++) {
    const LmpRow *next = i + 1 < count ? &rows[i + 1] : NULL;
    LmpRow row = rows[i];

    self->reader->line = row.line;
    if (row.mark.kind == LMP_MARK_ABSENT) {
      row.mark = (LmpMark){ row.mark.frame, LMP_MARK_ABSENT };
      /* Some writers close a track just past the end. */
      if (last != LMP_CVAT_UNSAID && row.mark.frame > last &&
          row.mark.frame - last <= self->task.step)
        continue;
    }
    if (row.mark.kind != LMP_MARK_INTERPOLATED && !lmp_reader_add (self->reader, &row))
      continue;
    if (lmp_mark_has_box (&row.mark) && (next == NULL || !lmp_mark_has_box (&next->mark)))
      add_remainder (self, &row, next);
  }
  g_array_set_size (self->boxes, 0);
  self->reader->line = line;
  self->in_track = FALSE;
}

static const char *
get_parent (GMarkupParseContext *context)
{
  const GSList *stack = g_markup_parse_context_get_element_stack (context);

  return stack != NULL && stack->next != NULL ? stack->next->data : "";
}

static gboolean
is_in_meta (GMarkupParseContext *context)
{
  const GSList *stack = g_markup_parse_context_get_element_stack (context);

  return g_slist_find_custom ((GSList *) stack, "meta", (GCompareFunc) strcmp) != NULL;
}

/* An element outside <meta>. */
static void
take_element (Cvat *self, const char *parent, const char *element, const Attributes *attributes,
              GError **error)
{
  LmpReader *reader = self->reader;
  gboolean in_track = g_str_equal (parent, "track"), in_image = g_str_equal (parent, "image");

  if (g_str_equal (element, "track") && g_str_equal (parent, "annotations"))
    start_track (self, attributes, error);
  else if (in_image && g_str_equal (element, "box"))
    lmp_reader_fail (reader, error, _ ("This is “CVAT for images”; export “CVAT for video”"));
  else if (g_str_equal (element, "tag"))
    lmp_reader_note (reader, N_ ("This tag is not kept"), get_attribute (attributes, "label", ""));
  else if (g_str_equal (element, "attribute") && self->in_track &&
           (in_track || g_str_equal (parent, "box")))
    lmp_reader_note (reader, N_ ("This attribute is not kept"),
                     get_attribute (attributes, "name", ""));
  else if (in_track && self->in_track && g_str_equal (element, "box"))
    take_box (self, attributes);
  else if ((in_track && self->in_track) || in_image ||
           (g_str_equal (parent, "annotations") &&
            get_attribute (attributes, "label", NULL) != NULL))
    lmp_reader_note_shape (
        reader, N_ ("Only boxes of tracks can be imported, so this shape is left out"), element);
}

static void
on_start (GMarkupParseContext *context, const char *element, const char **names,
          const char **values, gpointer data, GError **error)
{
  Cvat *self = data;
  const char *parent = get_parent (context);
  Attributes attributes = { names, values };

  self->pending = 0;
  if (++self->depth > MAX_DEPTH)
    lmp_reader_fail (self->reader, error, _ ("The XML is nested more than %d deep"), MAX_DEPTH);
  else if (*parent == '\0' && !g_str_equal (element, "annotations"))
    lmp_reader_fail (self->reader, error, _ ("This XML is not CVAT’s: it begins with <%s>"),
                     element);
  else if (!is_in_meta (context))
    take_element (self, parent, element, &attributes, error);
  else if (g_str_equal (element, "task") || g_str_equal (element, "job"))
    lmp_cvat_meta_start (self->reader, self->tasks, element);
}

static void
on_end (GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
  Cvat *self = data;

  self->depth--;
  if (g_str_equal (element, "track") && self->depth == 1)
    end_track (self);
  else if (self->depth == 0)
    choose_task (self, error);
}

static void
on_text (GMarkupParseContext *context, const char *start, gsize length, gpointer data,
         GError **error)
{
  Cvat *self = data;
  const char *element = g_markup_parse_context_get_element (context),
             *parent = get_parent (context);
  g_autofree char *text = g_strstrip (g_strndup (start, length));
  if (*text != '\0' && is_in_meta (context))
    lmp_cvat_meta_take (self->reader, self->tasks, parent, element, text, error);
}

static gboolean
feed_line (Cvat *self, GMarkupParseContext *context, const char *line, GError **error)
{
  for (gsize size; (size = strnlen (line, PIECE_SIZE)) > 0; line += size) {
    self->pending += size;
    if (!g_markup_parse_context_parse (context, line, size, error))
      return FALSE;
    if (self->pending > MAX_TAG_KIB << 10)
      return lmp_reader_fail (self->reader, error, _ ("A tag or a text is longer than %d KiB"),
                              MAX_TAG_KIB);
  }
  return g_markup_parse_context_parse (context, "\n", 1, error);
}

gboolean
lmp_read_cvat (LmpReader *reader, char *text, GError **error)
{
  static const GMarkupParser parser = { on_start, on_end, on_text };
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (LmpRow));
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (LmpCvatTask));
  Cvat cvat = { reader, tasks, .boxes = boxes };
  g_autoptr (GMarkupParseContext) context =
      g_markup_parse_context_new (&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &cvat, NULL);
  g_autoptr (GError) fault = NULL;

  for (char *line; fault == NULL && (line = lmp_text_next_line (&text)) != NULL;) {
    reader->line++;
    feed_line (&cvat, context, line, &fault);
  }
  if (fault == NULL && g_markup_parse_context_end_parse (context, &fault))
    return TRUE;
  if (fault->domain == G_MARKUP_ERROR)
    return lmp_reader_fail (reader, error, _ ("The XML is damaged or cut short (%s)"),
                            fault->message);
  g_propagate_error (error, g_steal_pointer (&fault));
  return FALSE;
}
