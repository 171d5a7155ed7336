/* What only a table's rows together tell: whether they are truth or a tracker's results, and what
 * their pixels, scores and classes count from. */
#include <glib/gi18n.h>
#include <math.h>

#include "core/annotation/formats/read/table.h"

#define ROW(reader, index) (&g_array_index ((reader)->rows, LmpRow, index))

/* Boxes that are shares of the picture may reach a little past its edge. */
#define LARGEST_SHARE 1.5
/* Scores that reach past this, and not past 100, are percentages. */
#define SMALLEST_PERCENTAGE 10

static gboolean
is_share (const LmpBox *box)
{
  return fmax (fmax (box->x, box->y), fmax (box->w, box->h)) <= LARGEST_SHARE;
}

/* Most boxes decide, so that one odd row does not change the meaning of the rest. */
static gboolean
are_shares (const LmpReader *reader)
{
  gboolean has_fraction = FALSE;
  int votes = 0;

  for (guint i = 0; i < reader->rows->len; i++) {
    const LmpBox *box = &ROW (reader, i)->mark.box;

    if (!lmp_mark_has_box (&ROW (reader, i)->mark))
      continue;
    votes += is_share (box) ? 1 : -1;
    has_fraction |= is_share (box) && fmin (box->w, box->h) < 1;
  }
  return has_fraction && votes > 0;
}

static gboolean
settle_pixels (LmpTable *self, GError **error)
{
  LmpReader *reader = self->reader;
  gboolean shares = are_shares (reader);
  double origin = !shares && (reader->syntax == LMP_SYNTAX_MOT || reader->syntax == LMP_SYNTAX_OTB);

  if (shares && (self->columns.form == LMP_FORM_UNSAID || reader->clip == NULL)) {
    reader->line = ROW (reader, 0)->line;
    return lmp_reader_fail (reader, error,
                            reader->clip == NULL ? _ ("These boxes are shares of the picture, not "
                                                      "pixels; import them onto their video first")
                                                 : _ ("These boxes are shares of the picture, not "
                                                      "pixels; say with a header whether they "
                                                      "are “cx,cy,w,h” or “left,top,w,h”"));
  }
  double across = shares ? reader->clip->width : 1, down = shares ? reader->clip->height : 1;
  for (guint i = 0; i < reader->rows->len; i++) {
    LmpBox *box = &ROW (reader, i)->mark.box;

    reader->line = ROW (reader, i)->line;
    if (shares && !is_share (box))
      return lmp_reader_fail (reader, error,
                              _ ("This box is in pixels, but most are shares of the picture"));
    if (lmp_mark_has_box (&ROW (reader, i)->mark))
      *box = (LmpBox){ CLAMP (box->x * across - origin, -LMP_MAX_COORDINATE, LMP_MAX_COORDINATE),
                       CLAMP (box->y * down - origin, -LMP_MAX_COORDINATE, LMP_MAX_COORDINATE),
                       box->w * across, box->h * down };
  }
  return TRUE;
}

/* Truth has a flag of 0 or 1 where results have a score, and its boxes have ids. */
static gboolean
is_truth (const LmpTable *self)
{
  const LmpReader *reader = self->reader;
  gboolean has_one = FALSE;

  for (guint i = 0; i < reader->rows->len; i++) {
    const LmpRow *row = ROW (reader, i);

    if (row->id == LMP_NO_ID || (row->mark.confidence != 1 &&
                                 (row->mark.confidence != 0 || reader->syntax != LMP_SYNTAX_MOT)))
      return FALSE;
    has_one |= row->mark.confidence == 1;
  }
  return has_one;
}

/* In MOT16 and later: someone on a vehicle, someone who does not walk, a likeness, a reflection. */
static gboolean
is_distractor (int class_number)
{
  return class_number == 2 || class_number == 7 || class_number == 8 || class_number == 12;
}

static void
set_ignored_aside (LmpReader *reader)
{
  guint kept = 0;

  for (guint i = 0; i < reader->rows->len; i++) {
    LmpRow row = *ROW (reader, i);

    reader->line = row.line;
    if (row.mark.confidence != 0) {
      *ROW (reader, kept++) = row;
    } else if (row.mark.frame <= LMP_LAST_FRAME) {
      lmp_reader_note (reader, N_ ("A box with the flag 0 is to be ignored, and is left out"),
                       NULL);
      row.class_index = is_distractor (row.class_number);
      g_array_append_val (reader->ignored, row);
    }
  }
  g_array_set_size (reader->rows, kept);
}

static void
settle_scores (LmpTable *self)
{
  LmpReader *reader = self->reader;
  double highest = 0;
  guint above_one = 0;

  for (guint i = 0; i < reader->rows->len; i++) {
    highest = fmax (highest, ROW (reader, i)->mark.confidence);
    above_one += ROW (reader, i)->mark.confidence > 1;
  }
  double unit =
      highest > SMALLEST_PERCENTAGE && 2 * above_one > reader->rows->len ? fmax (highest, 100) : 1;

  for (guint i = 0; i < reader->rows->len; i++) {
    LmpMark *mark = &ROW (reader, i)->mark;
    double score = CLAMP (mark->confidence / unit, 0, 1);

    reader->line = ROW (reader, i)->line;
    /* MOT writes -1 for no score. */
    if (score != mark->confidence && mark->confidence != -1)
      lmp_reader_note (reader, N_ ("A score is brought into the range from 0 to 1"), NULL);
    mark->confidence = score;
    if (mark->kind == LMP_MARK_PLACED)
      mark->kind = LMP_MARK_TRACKED;
  }
}

/* The names in the labels.txt that CVAT puts beside ground truth, where there is one. */
static GStrv
read_labels (const LmpReader *reader, gboolean from_one, GError **error)
{
  if (reader->syntax == LMP_SYNTAX_MOT && reader->labels_fault != NULL) {
    g_propagate_error (error, g_error_copy (reader->labels_fault));
    return NULL;
  }
  if (reader->syntax == LMP_SYNTAX_MOT && reader->labels != NULL)
    return lmp_text_split_names (reader->labels);
  return g_strdupv ((char *[]){ from_one ? "pedestrian" : NULL, NULL });
}

/* Classes keep their order, so every number up to the highest gets one. */
static gboolean
name_classes (LmpReader *reader, gboolean from_one, GError **error)
{
  int highest = -1;

  for (guint i = 0; i < reader->rows->len; i++) {
    if (ROW (reader, i)->class_number > highest)
      reader->line = ROW (reader, i)->line;
    highest = MAX (highest, ROW (reader, i)->class_number);
    from_one = from_one && ROW (reader, i)->class_number != 0;
  }
  if (highest < 0)
    return TRUE;
  g_auto (GStrv) labels = read_labels (reader, from_one, error);
  g_autoptr (GArray) indices = g_array_new (FALSE, FALSE, sizeof (guint));
  if (labels == NULL)
    return FALSE;

  guint named = g_strv_length (labels);
  for (guint i = 0; i < named || i + from_one <= (guint) highest; i++) {
    g_autofree char *name =
        i < named ? g_strdup (labels[i]) : g_strdup_printf ("class %u", i + from_one);
    guint index;

    if (!lmp_reader_add_class (reader, name, &index, error))
      return FALSE;
    g_array_append_val (indices, index);
  }
  for (guint i = 0; i < reader->rows->len; i++) {
    LmpRow *row = ROW (reader, i);

    if (row->class_number >= 0)
      row->class_index = g_array_index (indices, guint, row->class_number - from_one);
  }
  return TRUE;
}

gboolean
lmp_table_settle (LmpTable *self, GError **error)
{
  LmpReader *reader = self->reader;
  gboolean truth = is_truth (self);

  if (!settle_pixels (self, error))
    return FALSE;
  if (truth)
    set_ignored_aside (reader);
  else if (self->columns.at[LMP_COLUMN_CONFIDENCE] != LMP_NO_COLUMN)
    settle_scores (self);
  return name_classes (reader, truth && reader->syntax == LMP_SYNTAX_MOT, error);
}
