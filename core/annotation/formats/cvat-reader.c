/* Reads CVAT for video 1.1, a piece at a time, so that a large file is never a tree in memory. */
#include <glib/gi18n.h>
#include <math.h>

#include "core/annotation/formats/reader.h"
#include "core/annotation/formats/text.h"
#include "core/compute/error.h"

/* Files round to 0.01 pixel: a box this near the line between two keyframes is on it. */
#define ON_THE_LINE 0.03

/* GMarkup would keep any number of open tags, and a tag of any length. */
#define MAX_DEPTH 32
#define MAX_TAG_KIB 256
#define PIECE_SIZE 4096

typedef struct {
  LmpReader *reader;
  gint64 size;        /* in frames, by the file's own account; 0 if it gives none */
  LmpRow track;       /* what each box of this track starts from */
  gboolean automatic; /* made by a tracker */
  GArray *boxes;      /* of LmpRow, in this track: ABSENT if outside, INTERPOLATED if no keyframe */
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
get_number (const Cvat *self, const Attributes *attributes, const char *name, double *number,
            GError **error)
{
  const char *value = get_attribute (attributes, name, NULL);

  if (value == NULL)
    return lmp_reader_fail (self->reader, error, _ ("The attribute “%s” is missing"), name);
  return lmp_reader_get_number (self->reader, value, number, error);
}

static gboolean
start_track (Cvat *self, const Attributes *attributes, GError **error)
{
  LmpReader *reader = self->reader;

  self->automatic = g_str_equal (get_attribute (attributes, "source", ""), "auto");
  self->track.name =
      g_string_chunk_insert (reader->strings, get_attribute (attributes, "name", ""));
  return lmp_reader_add_class (reader, get_attribute (attributes, "label", ""),
                               &self->track.class_index, error) &&
         lmp_reader_get_whole (reader, get_attribute (attributes, "id", ""), 0, &self->track.id,
                               error);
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
  return self->automatic && !g_str_equal (state, "placed") ? LMP_MARK_TRACKED : LMP_MARK_PLACED;
}

/* The upright box around one that is turned about its centre. */
static LmpBox
enclose_turned (const LmpBox *box, double degrees)
{
  double sine = fabs (sin (degrees * G_PI / 180)), cosine = fabs (cos (degrees * G_PI / 180));

  return lmp_box_around (box->x + box->w / 2, box->y + box->h / 2, box->w * cosine + box->h * sine,
                         box->w * sine + box->h * cosine);
}

static gboolean
take_box (Cvat *self, const Attributes *attributes, GError **error)
{
  static const char *const names[] = { "xtl", "ytl", "xbr", "ybr" };
  double c[G_N_ELEMENTS (names)] = { 0 }, degrees = 0;
  LmpRow row = self->track;

  row.line = self->reader->line;
  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    if (!get_number (self, attributes, names[i], &c[i], error))
      return FALSE;
  }
  if (!lmp_reader_get_whole (self->reader, get_attribute (attributes, "frame", ""), 0,
                             &row.mark.frame, error) ||
      !lmp_reader_get_number (self->reader, get_attribute (attributes, "rotation", "0"), &degrees,
                              error))
    return FALSE;
  row.mark.kind = get_kind (self, attributes);
  row.mark.occluded = get_flag (attributes, "occluded", "0");
  row.mark.confidence = 1;
  row.mark.box = (LmpBox){ c[0], c[1], c[2] - c[0], c[3] - c[1] };
  if (degrees != 0)
    row.mark.box = enclose_turned (&row.mark.box, degrees);
  g_array_append_val (self->boxes, row);
  return TRUE;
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

/* A track lasts until an outside box, @next, or else to the end: @row's box goes on so far. */
static gboolean
add_remainder (Cvat *self, const LmpRow *row, const LmpRow *next, GError **error)
{
  const LmpClip *clip = self->reader->clip;
  gint64 end = clip != NULL ? clip->frames : self->size;
  LmpRow last = *row;

  if (self->size > 0)
    end = MIN (end, self->size);
  last.mark.frame = (next != NULL ? next->mark.frame : end) - 1;
  if (last.mark.frame <= row->mark.frame)
    return TRUE;
  if (next != NULL)
    last.mark.box = lmp_mark_interpolate (&row->mark, &next->mark, last.mark.frame).box;
  last.mark.kind = LMP_MARK_TRACKED;
  return lmp_reader_add (self->reader, &last, error);
}

static int
compare_frames (gconstpointer first, gconstpointer second)
{
  gint64 a = ((const LmpRow *) first)->mark.frame, b = ((const LmpRow *) second)->mark.frame;

  return (a > b) - (a < b);
}

static gboolean
end_track (Cvat *self, GError **error)
{
  LmpRow *rows = (LmpRow *) self->boxes->data;
  const LmpClip *clip = self->reader->clip;
  guint count = self->boxes->len, line = self->reader->line;

  g_array_sort (self->boxes, compare_frames);
  keep_irregular_runs (rows, count);
  for (guint i = 0; i < count; i++) {
    const LmpRow *next = i + 1 < count ? &rows[i + 1] : NULL;
    LmpRow row = rows[i];

    if (row.mark.kind == LMP_MARK_ABSENT) {
      row.mark = (LmpMark){ row.mark.frame, LMP_MARK_ABSENT };
      /* Some writers close a track just past the end. */
      if (row.mark.frame == (clip != NULL ? clip->frames : self->size))
        continue;
    }
    if (row.mark.kind != LMP_MARK_INTERPOLATED && !lmp_reader_add (self->reader, &row, error))
      return FALSE;
    if (lmp_mark_has_box (&row.mark) && (next == NULL || !lmp_mark_has_box (&next->mark)) &&
        !add_remainder (self, &row, next, error))
      return FALSE;
  }
  g_array_set_size (self->boxes, 0);
  self->reader->line = line;
  return TRUE;
}

static const char *
get_parent (GMarkupParseContext *context)
{
  const GSList *stack = g_markup_parse_context_get_element_stack (context);

  return stack != NULL && stack->next != NULL ? stack->next->data : "";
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
  else if (g_str_equal (parent, "image") && g_str_equal (element, "box"))
    lmp_reader_fail (self->reader, error, _ ("This is “CVAT for images”; export “CVAT for video”"));
  else if (g_str_equal (element, "track"))
    start_track (self, &attributes, error);
  else if (g_str_equal (parent, "track") && g_str_equal (element, "box"))
    take_box (self, &attributes, error);
  else if (g_str_equal (parent, "track") && !g_str_equal (element, "attribute"))
    lmp_reader_fail (self->reader, error, _ ("Only boxes can be imported, not <%s>"), element);
}

static void
on_end (GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
  Cvat *self = data;

  self->depth--;
  if (g_str_equal (element, "track"))
    end_track (self, error);
}

static void
check_side (const Cvat *self, const char *element, const char *text, GError **error)
{
  const LmpClip *clip = self->reader->clip;
  double side;

  if (clip != NULL && lmp_text_to_number (text, &side) &&
      side != (g_str_equal (element, "width") ? clip->width : clip->height)) {
    lmp_reader_fail (self->reader, error,
                     _ ("The boxes are for a picture whose %s is %s, and the video is %d×%d"),
                     element, text, clip->width, clip->height);
  }
}

static void
on_text (GMarkupParseContext *context, const char *start, gsize length, gpointer data,
         GError **error)
{
  Cvat *self = data;
  const char *element = g_markup_parse_context_get_element (context),
             *parent = get_parent (context);
  g_autofree char *text = g_strstrip (g_strndup (start, length));
  guint index;

  if (*text == '\0')
    return;
  if (g_str_equal (parent, "label") && g_str_equal (element, "name"))
    lmp_reader_add_class (self->reader, text, &index, error);
  else if (g_str_equal (parent, "task") && g_str_equal (element, "size"))
    lmp_reader_get_whole (self->reader, text, 0, &self->size, error);
  else if (g_str_equal (parent, "original_size"))
    check_side (self, element, text, error);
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
  Cvat cvat = { reader, .boxes = boxes };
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
