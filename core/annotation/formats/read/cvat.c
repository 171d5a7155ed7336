/* Reads CVAT 1.1, for video or for images, a piece at a time, so that its boxes are never a tree in
 * memory. What is not a box of a track is kept as it is. */
#include <glib/gi18n.h>
#include <string.h>

#include "core/annotation/formats/cvat-rules.h"
#include "core/annotation/formats/read/cvat-track.h"
#include "core/annotation/formats/read/datasets/formats.h"
#include "core/annotation/formats/text.h"
#include "core/annotation/kept.h"
#include "core/base/error.h"

/* GMarkup would keep a tag of any length. */
#define MAX_TAG_KIB 256
#define PIECE_SIZE 4096

/* The ids of boxes that are in no track count down from here until the others are all known. */
#define FIRST_SINGLE_ID (LMP_NO_ID - 1)

/* How many elements are open, with that one, inside each of these. */
enum {
  IN_ROOT = 1,
  IN_TRACK,
  IN_BOX,
  IN_VALUE
};

typedef struct {
  LmpReader *reader;
  LmpPictures *pictures; /* for images; NULL for video */
  LmpElement *meta;      /* nullable */
  LmpCvatTask task;
  gboolean has_task;   /* it has been chosen */
  gboolean skips_step; /* a shape is on a frame that the task does not show */

  gint64 singles; /* how many boxes were in no track */

  guint depth;
  /* By depth: the open elements, of which the one in the root is owned. NULL if it is not kept. */
  LmpElement *open[LMP_MAX_XML_DEPTH + 1];
  guint line; /* where the one in the root began */

  GArray *boxes;    /* of LmpCvatBox, in this track */
  gboolean in_box;  /* that is the last of the boxes */
  GPtrArray *pairs; /* the names and values of its attributes so far */
  GString *value;   /* of the attribute that is open */
  gboolean in_value;
  gsize pending; /* bytes since a tag was last complete */
} Cvat;

static gboolean
get_flag (const LmpElement *element, const char *name, const char *otherwise)
{
  const char *value = lmp_element_get (element, name, otherwise);

  return g_str_equal (value, "1") || g_ascii_strcasecmp (value, "true") == 0;
}

static gboolean
choose_task (Cvat *self, GError **error)
{
  const LmpClip *clip = self->reader->clip;

  if (self->has_task)
    return TRUE;
  /* A task of pictures has no video to compare, and each picture finds its own frame. */
  if (self->pictures != NULL && lmp_element_find (self->meta, "project") == NULL &&
      lmp_cvat_meta_get_task (self->meta).width == LMP_CVAT_UNSAID)
    self->reader->clip = NULL;
  self->has_task = lmp_cvat_meta_read (self->reader, self->meta, &self->task, error);
  self->reader->clip = clip;
  return self->has_task;
}

static void
watch_step (Cvat *self, gint64 frame)
{
  self->skips_step |= (frame - self->task.start) % self->task.step != 0;
}

static LmpMarkKind
get_kind (const LmpElement *box, gboolean is_keyframe)
{
  const char *state = lmp_element_get (box, "state", "");

  if (get_flag (box, "outside", "0"))
    return LMP_MARK_ABSENT;
  for (LmpMarkKind kind = LMP_MARK_PLACED; is_keyframe && kind <= LMP_MARK_INTERPOLATED; kind++) {
    if (g_strcmp0 (state, lmp_cvat_name_kind (kind)) == 0)
      return kind;
  }
  return is_keyframe ? LMP_MARK_NONE : LMP_MARK_INTERPOLATED;
}

/* An outside box ends its track, with or without a place. */
static gboolean
read_place (LmpReader *reader, const LmpElement *box, LmpMark *mark)
{
  static const char *const names[] = { "xtl", "ytl", "xbr", "ybr" };
  double c[G_N_ELEMENTS (names)] = { 0 };
  gboolean is_near = TRUE;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    const char *text = lmp_element_get (box, names[i], NULL);

    if (mark->kind == LMP_MARK_ABSENT)
      is_near &=
          text != NULL && lmp_text_to_number (text, &c[i]) && fabs (c[i]) < LMP_MAX_COORDINATE / 2;
    else if (text == NULL)
      return lmp_reader_reject (reader, _ ("The attribute “%s” is missing"), names[i]);
    else if (!lmp_reader_get_number (reader, text, &c[i]))
      return FALSE;
  }
  if (is_near && c[2] > c[0] && c[3] > c[1])
    mark->box = (LmpBox){ c[0], c[1], c[2] - c[0], c[3] - c[1] };
  else if (mark->kind != LMP_MARK_ABSENT)
    return lmp_reader_reject (reader, _ ("The box’s width and height must be above 0"));
  return TRUE;
}

static void
start_box (Cvat *self, const LmpElement *element, LmpElement *track)
{
  LmpReader *reader = self->reader;
  const char *layer = lmp_element_get (element, LMP_DETAIL_LAYER, "0");
  const char *group = lmp_element_get (element, LMP_DETAIL_GROUP, NULL);
  LmpCvatBox box = { { reader->line },
                     get_flag (element, "keyframe", "1"),
                     g_string_chunk_insert_const (reader->strings,
                                                  g_str_equal (layer, "0") ? "" : layer) };
  LmpMark *mark = &box.row.mark;

  mark->kind = get_kind (element, box.is_keyframe);
  if (!read_place (reader, element, mark) ||
      !lmp_reader_get_whole (reader, lmp_element_get (element, "frame", ""), self->task.offset,
                             &mark->frame) ||
      !lmp_reader_get_angle (reader, lmp_element_get (element, "rotation", "0"), &mark->angle))
    return;
  mark->frame -= self->task.offset;
  mark->occluded = get_flag (element, "occluded", "0");
  mark->confidence = 1;
  watch_step (self, mark->frame);
  if (group != NULL && lmp_element_get (track, LMP_DETAIL_GROUP, NULL) == NULL)
    lmp_element_set (track, LMP_DETAIL_GROUP, group);
  g_array_append_val (self->boxes, box);
  self->in_box = TRUE;
}

static void
end_box (Cvat *self)
{
  LmpCvatBox *box = &g_array_index (self->boxes, LmpCvatBox, self->boxes->len - 1);

  box->row.values =
      lmp_reader_keep_pairs (self->reader, (const char *const *) self->pairs->pdata,
                             self->pairs->len, self->boxes->len > 1 ? box[-1].row.values : NULL);
  g_ptr_array_set_size (self->pairs, 0);
  self->in_box = FALSE;
}

/* Attributes of a track itself hold from its first box on. */
static void
add_track_values (Cvat *self, const LmpElement *track, LmpRow *first)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new ();

  for (guint i = 0; i < track->children->len; i++) {
    const LmpElement *child = lmp_element_get_child (track, i);

    if (lmp_element_is (child, "attribute")) {
      g_ptr_array_add (texts, (gpointer) lmp_element_get (child, "name", ""));
      g_ptr_array_add (texts, child->text);
    }
  }
  for (guint i = 0; first->values != NULL && first->values[i] != NULL; i++)
    g_ptr_array_add (texts, (gpointer) first->values[i]);
  first->values = lmp_reader_keep_pairs (self->reader, (const char *const *) texts->pdata,
                                         texts->len, first->values);
}

static gboolean
add_boxes (Cvat *self, const LmpElement *track, gint64 id, GError **error)
{
  LmpReader *reader = self->reader;
  LmpCvatBox *boxes = (LmpCvatBox *) self->boxes->data;
  const char *name = g_string_chunk_insert (reader->strings, lmp_element_get (track, "name", ""));
  guint class_index;

  if (!lmp_reader_add_class (reader, lmp_element_get (track, "label", ""), &class_index, error))
    return FALSE;
  for (guint i = 0; i < self->boxes->len; i++) {
    boxes[i].row.id = id;
    boxes[i].row.class_index = class_index;
    boxes[i].row.name = name;
  }
  add_track_values (self, track, &boxes->row);
  lmp_cvat_track_add (reader, &self->task, track, self->boxes);
  g_array_set_size (self->boxes, 0);
  return TRUE;
}

/* A box of an <image> becomes a track of one frame, as in CVAT's own export of a video. */
static gboolean
add_single_box (Cvat *self, LmpElement *box, const char *frame, GError **error)
{
  lmp_element_set (box, "frame", frame);
  lmp_element_set (box, "id", NULL);
  start_box (self, box, box);
  if (!self->in_box)
    return TRUE;
  end_box (self);

  LmpCvatBox outside = g_array_index (self->boxes, LmpCvatBox, 0);
  outside.row.mark.kind = LMP_MARK_ABSENT;
  outside.row.mark.frame += self->task.step;
  g_array_append_val (self->boxes, outside);
  return add_boxes (self, box, FIRST_SINGLE_ID - self->singles++, error);
}

static void
number_single_boxes (LmpReader *reader)
{
  LmpRow *rows = (LmpRow *) reader->rows->data;
  gint64 highest = 0;

  for (guint i = 0; i < reader->rows->len; i++)
    highest = MAX (highest, rows[i].id);
  for (guint i = 0; i < reader->rows->len; i++) {
    if (rows[i].id <= FIRST_SINGLE_ID)
      rows[i].id = highest + 1 + FIRST_SINGLE_ID - rows[i].id;
  }
}

/* Gives @shape the video's frame for the one in the attribute @key of @source. */
static void
place_shape (Cvat *self, LmpElement *shape, const LmpElement *source, const char *key)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  gint64 frame;

  if (!g_ascii_string_to_signed (lmp_element_get (source, key, ""), 10, self->task.offset,
                                 G_MAXINT32, &frame, NULL))
    return;
  frame -= self->task.offset;
  watch_step (self, frame);
  g_snprintf (text, sizeof text, "%" G_GINT64_FORMAT, frame);
  lmp_element_set (shape, "frame", text);
}

static void
keep (Cvat *self, const LmpElement *element, const char *kind)
{
  lmp_reader_note (self->reader,
                   N_ ("This cannot be shown or edited, and is kept for an export to CVAT"), kind);
  lmp_annotation_keep (self->reader->annotation, element);
}

static gboolean
add_label (Cvat *self, const LmpElement *element, GError **error)
{
  const char *label = lmp_element_get (element, "label", "");
  guint index;

  return *label == '\0' || lmp_reader_add_class (self->reader, label, &index, error);
}

static void
end_track (Cvat *self, LmpElement *track, GError **error)
{
  const char *kind = NULL;
  gint64 id;

  if (self->boxes->len > 0 &&
      lmp_reader_get_whole (self->reader, lmp_element_get (track, "id", ""), 0, &id) &&
      !add_boxes (self, track, id, error))
    return;
  for (guint i = 0; i < track->children->len; i++) {
    LmpElement *shape = lmp_element_edit_child (track, i);

    place_shape (self, shape, shape, "frame");
    if (!lmp_element_is (shape, "attribute"))
      kind = shape->name;
  }
  if (kind != NULL && add_label (self, track, error))
    keep (self, track, kind);
}

/* Beside tracks, an <image> holds the tags and shapes of one frame. */
static void
end_image (Cvat *self, LmpElement *image, GError **error)
{
  place_shape (self, image, image, "id");
  if (lmp_element_get (image, "frame", NULL) == NULL) {
    lmp_reader_reject (self->reader, _ ("The attribute “%s” is missing"), "id");
    return;
  }
  for (guint i = 0; i < image->children->len; i++) {
    LmpElement *shape = lmp_element_edit_child (image, i);

    gboolean is_box = lmp_element_is (shape, "box");

    if (is_box ? !add_single_box (self, shape, lmp_element_get (image, "id", ""), error)
               : !add_label (self, shape, error))
      return;
    if (!is_box) {
      place_shape (self, shape, image, "id");
      keep (self, shape, shape->name);
    }
  }
  g_ptr_array_set_size (image->children, 0);
  lmp_element_set (image, "id", lmp_element_get (image, "frame", NULL));
  lmp_annotation_keep (self->reader->annotation, image);
}

/* Whether an element in the root is of the chosen task. It forgets which that is. */
static gboolean
claim (Cvat *self, LmpElement *element)
{
  double task = LMP_CVAT_UNSAID;

  lmp_text_to_number (lmp_element_get (element, "task_id", "-1"), &task);
  lmp_element_set (element, "task_id", NULL);
  lmp_element_set (element, "subset", NULL);
  if (self->task.has_siblings && task != self->task.id)
    lmp_reader_note (self->reader, N_ ("A track of another task is left out"), NULL);
  return !self->task.has_siblings || task == self->task.id;
}

static void
start_in_root (Cvat *self, const char *name, const char **keys, const char **values, GError **error)
{
  g_autoptr (LmpElement) element = lmp_element_new (name, keys, values);
  gboolean holds_shapes = lmp_element_is (element, "track") || lmp_element_is (element, "image") ||
                          lmp_element_get (element, "label", NULL) != NULL;

  self->line = self->reader->line;
  if (lmp_element_is (element, "meta")
          ? self->meta == NULL && !self->has_task
          : holds_shapes && choose_task (self, error) && claim (self, element))
    self->open[IN_TRACK] = g_steal_pointer (&element);
}

static void
end_in_root (Cvat *self, GError **error)
{
  g_autoptr (LmpElement) element = g_steal_pointer (&self->open[IN_TRACK]);
  guint line = self->reader->line;

  self->reader->line = self->line;
  if (lmp_element_is (element, "meta")) {
    self->meta = g_steal_pointer (&element);
  } else if (lmp_element_is (element, "track")) {
    end_track (self, element, error);
  } else if (lmp_element_is (element, "image") && self->pictures != NULL) {
    lmp_read_cvat_image (self->pictures, element, self->task.offset, error);
  } else if (lmp_element_is (element, "image")) {
    end_image (self, element, error);
  } else if (add_label (self, element, error)) {
    place_shape (self, element, element, "frame");
    lmp_element_set (element, LMP_CVAT_LOOSE, "1");
    keep (self, element, element->name);
  }
  g_array_set_size (self->boxes, 0);
  self->reader->line = line;
}

static void
on_start (GMarkupParseContext *context, const char *name, const char **keys, const char **values,
          gpointer data, GError **error)
{
  Cvat *self = data;
  LmpElement *parent = self->open[self->depth];
  const LmpElement tag = { .keys = (GStrv) keys, .values = (GStrv) values };

  self->pending = 0;
  if (self->depth == LMP_MAX_XML_DEPTH) {
    lmp_reader_fail (self->reader, error, _ ("The XML is nested more than %d deep"),
                     LMP_MAX_XML_DEPTH);
    return;
  }
  self->open[++self->depth] = NULL;
  gboolean is_box = self->depth == IN_BOX && parent != NULL && g_str_equal (name, "box");

  if (self->depth == IN_ROOT && !g_str_equal (name, "annotations")) {
    lmp_reader_fail (self->reader, error, _ ("This XML is not CVAT’s: it begins with <%s>"), name);
  } else if (self->depth == IN_TRACK) {
    start_in_root (self, name, keys, values, error);
  } else if (is_box && lmp_element_is (parent, "track") && self->pictures != NULL) {
    lmp_reader_fail (self->reader, error, _ ("This is “CVAT for video”, and not for images"));
  } else if (is_box && lmp_element_is (parent, "track")) {
    start_box (self, &tag, parent);
  } else if (self->in_box && self->depth == IN_VALUE && g_str_equal (name, "attribute")) {
    g_ptr_array_add (self->pairs, g_strdup (lmp_element_get (&tag, "name", "")));
    g_string_truncate (self->value, 0);
    self->in_value = TRUE;
  } else if (parent != NULL) {
    self->open[self->depth] = lmp_element_add (parent, name, keys, values);
  }
}

static void
on_end (GMarkupParseContext *context, const char *name, gpointer data, GError **error)
{
  Cvat *self = data;
  LmpElement *element = self->open[self->depth];

  /* Only a value can be white space. */
  if (element != NULL && !lmp_element_is (element, "attribute") &&
      element->text[strspn (element->text, " \t\n")] == '\0')
    lmp_element_set_text (element, "");

  if (self->depth == IN_VALUE && self->in_value) {
    g_ptr_array_add (self->pairs, g_strdup (self->value->str));
    self->in_value = FALSE;
  } else if (self->depth == IN_BOX && self->in_box) {
    end_box (self);
  } else if (self->depth == IN_TRACK && element != NULL) {
    end_in_root (self, error);
  } else if (self->depth == IN_ROOT) {
    choose_task (self, error);
  }
  self->depth--;
}

static void
on_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data,
         GError **error)
{
  Cvat *self = data;
  LmpElement *element = self->open[self->depth];

  if (self->in_value)
    g_string_append_len (self->value, text, length);
  else if (element != NULL && self->depth > IN_TRACK)
    lmp_element_add_text (element, text, length);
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

static void
clear_cvat (Cvat *self)
{
  g_clear_pointer (&self->open[IN_TRACK], lmp_element_unref);
  g_clear_pointer (&self->meta, lmp_element_unref);
  g_array_unref (self->boxes);
  g_ptr_array_unref (self->pairs);
  g_string_free (self->value, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Cvat, clear_cvat)

static gboolean
read_file (LmpReader *reader, LmpPictures *pictures, char *text, GError **error)
{
  static const GMarkupParser parser = { on_start, on_end, on_text };
  g_auto (Cvat)
      cvat = { reader, pictures, .boxes = g_array_new (FALSE, FALSE, sizeof (LmpCvatBox)),
               .pairs = g_ptr_array_new_with_free_func (g_free), .value = g_string_new (NULL) };
  g_autoptr (GMarkupParseContext) context =
      g_markup_parse_context_new (&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &cvat, NULL);
  g_autoptr (GError) fault = NULL;

  for (char *line; fault == NULL && (line = lmp_text_next_line (&text)) != NULL;) {
    reader->line++;
    feed_line (&cvat, context, line, &fault);
  }
  if (fault == NULL && g_markup_parse_context_end_parse (context, &fault)) {
    number_single_boxes (reader);
    if (cvat.skips_step)
      cvat.task.step = 1;
    lmp_cvat_meta_keep (reader, cvat.meta, &cvat.task);
    return TRUE;
  }
  if (fault->domain == G_MARKUP_ERROR)
    return lmp_reader_fail (reader, error, _ ("The XML is damaged or cut short (%s)"),
                            fault->message);
  g_propagate_error (error, g_steal_pointer (&fault));
  return FALSE;
}

gboolean
lmp_read_cvat (LmpReader *reader, char *text, GError **error)
{
  return read_file (reader, NULL, text, error);
}

gboolean
lmp_read_cvat_images (LmpPictures *pictures, char *text, GError **error)
{
  return read_file (pictures->reader, pictures, text, error);
}
