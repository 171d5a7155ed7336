/* Moves the rows of a dataset from their pictures to the video's frames, and settles what only all
 * of them together tell. */
#include <glib/gi18n.h>
#include <math.h>

#include "core/annotation/attribute.h"
#include "core/annotation/formats/read/datasets/pictures.h"
#include "core/annotation/kept.h"

#define ROW(reader, index) (&g_array_index ((reader)->rows, LmpRow, index))

/* Scalers round a side, some of them to an even number. */
#define ROUNDED_PIXELS 2
/* So many attributes of a class are looked for on each of its boxes. */
#define MOST_COMPLETED 64

/* By how much the video is wider and higher than @picture. */
static gboolean
find_scale (LmpPictures *self, const LmpPicture *picture, double *across, double *down,
            GError **error)
{
  const LmpClip *clip = self->options->clip;
  int width, height;

  *across = *down = 1;
  if (clip == NULL || clip->width == 0 || picture->width == 0 ||
      (picture->width == clip->width && picture->height == clip->height))
    return TRUE;
  if (!lmp_pictures_measure_frame (self, picture->frame, &width, &height, error))
    return FALSE;
  *across = (double) width / picture->width;
  *down = (double) height / picture->height;
  if (*across == 1 && *down == 1)
    return TRUE;

  self->reader->line = picture->line;
  if (fabs (*across / *down - 1) * MIN (picture->width, picture->height) > ROUNDED_PIXELS &&
      self->resize != LMP_RESIZE_STRETCHED)
    return lmp_reader_fail (self->reader, error,
                            _ ("The boxes are for a picture of %lld×%lld, and the video is %d×%d"),
                            (long long) picture->width, (long long) picture->height, width, height);
  g_autofree char *size = g_strdup_printf ("%d×%d", picture->width, picture->height);
  lmp_reader_note (self->reader, N_ ("The boxes are scaled to the video from this size"), size);
  return TRUE;
}

/* A turned box that is stretched is no rectangle, so its sides keep their new lengths. */
static void
scale_mark (LmpMark *mark, double across, double down)
{
  double cosine = cos (mark->angle * G_PI / 180), sine = sin (mark->angle * G_PI / 180);
  const LmpBox *box = &mark->box;

  if (across == 1 && down == 1)
    return;
  mark->box = lmp_box_around (lmp_box_centre_x (box) * across, lmp_box_centre_y (box) * down,
                              box->w * hypot (cosine * across, sine * down),
                              box->h * hypot (sine * across, cosine * down));
  mark->angle = atan2 (sine * down, cosine * across) * 180 / G_PI;
}

static int
compare_pictures (gconstpointer first, gconstpointer second)
{
  gint64 a = ((const LmpRow *) first)->mark.frame, b = ((const LmpRow *) second)->mark.frame;

  return (a > b) - (a < b);
}

/* The rows that a frame has been given. */
typedef struct {
  const LmpPicture *picture;
  guint start, count;
} Share;

static gboolean
has_same_rows (const GArray *placed, const Share *share, guint start)
{
  gboolean same = placed->len - start == share->count;

  for (guint i = 0; same && i < share->count; i++) {
    const LmpRow *a = &g_array_index (placed, LmpRow, share->start + i),
                 *b = &g_array_index (placed, LmpRow, start + i);

    same = a->class_index == b->class_index && lmp_box_equal (&a->mark.box, &b->mark.box);
  }
  return same;
}

/* Appends the @count rows of one picture to @placed. One that two subsets list counts once. */
static gboolean
place_picture (LmpPictures *self, const LmpRow *rows, guint count, GArray *placed,
               GHashTable *shares, GError **error)
{
  const LmpPicture *picture = lmp_pictures_get (self, rows->mark.frame);
  guint start = placed->len;
  double across, down;

  if (picture->frame == LMP_NO_FRAME)
    return TRUE;
  if (!find_scale (self, picture, &across, &down, error))
    return FALSE;
  for (guint i = 0; i < count; i++) {
    LmpRow row = rows[i];

    row.mark.frame = picture->frame;
    scale_mark (&row.mark, across, down);
    self->reader->line = row.line;
    if (lmp_mark_has_box (&row.mark) && lmp_reader_check_box (self->reader, &row.mark.box))
      g_array_append_val (placed, row);
  }

  const Share *earlier = g_hash_table_lookup (shares, &picture->frame);
  if (earlier == NULL) {
    g_hash_table_insert (
        shares, (gpointer) &picture->frame,
        g_memdup2 (&(Share){ picture, start, placed->len - start }, sizeof (Share)));
    return TRUE;
  }
  gboolean same = has_same_rows (placed, earlier, start);
  g_array_set_size (placed, start);
  self->reader->line = picture->line;
  return same ||
         lmp_reader_fail (self->reader, error,
                          _ ("“%s” and “%s” are the same frame with different boxes; import "
                             "a dataset without augmented copies, or one part of it"),
                          earlier->picture->name, picture->name);
}

static gint64 *
make_key (gint64 high, gint64 low)
{
  return g_memdup2 (&(gint64){ high << 32 | (guint32) low }, sizeof (gint64));
}

/* GLib's own hash leaves out the upper half. */
static guint
hash_key (gconstpointer key)
{
  return (guint64) * (const gint64 *) key * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> 32;
}

/* Some tools count the ids of each class apart, which shows where two share one on a frame. */
static void
separate_classes (LmpReader *reader)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (hash_key, g_int64_equal, g_free, NULL);
  gboolean shared = FALSE;

  for (guint i = 0; i < reader->rows->len && !shared; i++) {
    LmpRow *row = ROW (reader, i);
    gint64 *key = make_key (row->mark.frame, row->id);
    const LmpRow *other = g_hash_table_lookup (seen, key);

    shared = row->id != LMP_NO_ID && other != NULL && other->class_index != row->class_index;
    g_hash_table_insert (seen, key, row);
  }
  g_hash_table_remove_all (seen);
  for (guint i = 0; shared && i < reader->rows->len; i++) {
    LmpRow *row = ROW (reader, i);

    if (row->id == LMP_NO_ID)
      continue;
    gint64 *key = make_key (row->class_index & G_MAXINT, row->id);
    guint id = GPOINTER_TO_UINT (g_hash_table_lookup (seen, key));

    row->id = id != 0 ? id : g_hash_table_size (seen) + 1;
    g_hash_table_insert (seen, key, GUINT_TO_POINTER (row->id));
    reader->line = row->line;
    lmp_reader_note (reader, N_ ("Each class counts its own ids, so the tracks get new ones"),
                     NULL);
  }
}

/* A second box with an id on one frame is kept, as one without an id. */
static void
settle_ids (LmpReader *reader)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (hash_key, g_int64_equal, g_free, NULL);
  gint64 highest = 0;

  for (guint i = 0; i < reader->rows->len; i++)
    highest = MAX (highest, ROW (reader, i)->id);
  for (guint i = 0; i < reader->rows->len; i++) {
    if (ROW (reader, i)->id <= LMP_FIRST_TEXT_ID)
      ROW (reader, i)->id = highest + 1 + LMP_FIRST_TEXT_ID - ROW (reader, i)->id;
  }
  separate_classes (reader);
  for (guint i = 0; i < reader->rows->len; i++) {
    LmpRow *row = ROW (reader, i);

    if (row->id == LMP_NO_ID || g_hash_table_add (seen, make_key (row->mark.frame, row->id)))
      continue;
    row->id = LMP_NO_ID;
    reader->line = row->line;
    lmp_reader_note (reader, N_ ("Another box on its frame has this box’s id, so it loses it"),
                     NULL);
  }
}

static const char *
find_value (const char *const *pairs, const char *name)
{
  for (; pairs != NULL && pairs[0] != NULL; pairs += 2) {
    if (g_str_equal (pairs[0], name))
      return pairs[1];
  }
  return NULL;
}

/* Adds to @defaults, which has names and values in turn and then NULL, the attributes of @row. */
static void
add_defaults (const LmpAnnotation *annotation, const LmpRow *row, GPtrArray *defaults)
{
  for (const char *const *pair = row->values; pair[0] != NULL; pair += 2) {
    if (defaults->len > 2 * MOST_COMPLETED ||
        find_value ((const char *const *) defaults->pdata, pair[0]) != NULL)
      continue;
    int index = row->class_index != LMP_NO_CLASS
                    ? lmp_annotation_find_attribute (annotation, row->class_index, pair[0])
                    : -1;
    gboolean is_flag = g_str_equal (pair[1], "true") || g_str_equal (pair[1], "false");
    const char *value =
        index >= 0
            ? lmp_annotation_get_attribute (annotation, row->class_index, index)->default_value
        : is_flag ? "false"
                  : "";

    g_ptr_array_insert (defaults, defaults->len - 1, (gpointer) pair[0]);
    g_ptr_array_insert (defaults, defaults->len - 1, (gpointer) value);
  }
}

/* Each box of a dataset speaks for itself. So one that lacks an attribute gets the default, and not
 * the value of the box before it in its track. */
static void
complete_values (LmpReader *reader)
{
  g_autoptr (GHashTable) classes =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GPtrArray) texts = g_ptr_array_new ();
  const char *const *latest = NULL;

  for (guint i = 0; i < reader->rows->len; i++) {
    gpointer key = GUINT_TO_POINTER (ROW (reader, i)->class_index);

    if (ROW (reader, i)->values == NULL)
      continue;
    if (!g_hash_table_contains (classes, key)) {
      g_hash_table_insert (classes, key, g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (classes, key), NULL);
    }
    add_defaults (reader->annotation, ROW (reader, i), g_hash_table_lookup (classes, key));
  }
  for (guint i = 0; i < reader->rows->len; i++) {
    LmpRow *row = ROW (reader, i);
    const GPtrArray *defaults = g_hash_table_lookup (classes, GUINT_TO_POINTER (row->class_index));

    g_ptr_array_set_size (texts, 0);
    for (guint d = 0; defaults != NULL && d + 1 < defaults->len; d += 2) {
      if (find_value (row->values, defaults->pdata[d]) == NULL) {
        g_ptr_array_add (texts, defaults->pdata[d]);
        g_ptr_array_add (texts, defaults->pdata[d + 1]);
      }
    }
    if (texts->len == 0)
      continue;
    for (guint v = 0; row->values != NULL && row->values[v] != NULL; v++)
      g_ptr_array_insert (texts, v, (gpointer) row->values[v]);
    row->values = latest =
        lmp_reader_keep_pairs (reader, (const char *const *) texts->pdata, texts->len, latest);
  }
}

/* Limpet cannot scale what it does not understand. */
static void
place_kept (LmpPictures *self)
{
  const LmpClip *clip = self->options->clip;

  for (guint i = 0; i < self->kept->len; i++) {
    const LmpKeptShape *kept = &g_array_index (self->kept, LmpKeptShape, i);
    const LmpPicture *picture = lmp_pictures_get (self, kept->picture);
    g_autofree char *frame = g_strdup_printf ("%" G_GINT64_FORMAT, picture->frame);
    gboolean is_image = lmp_element_is (kept->element, "image");
    int width = 0, height = 0;

    if (picture->frame == LMP_NO_FRAME)
      continue;
    gboolean fits = picture->frame < (clip != NULL ? clip->frames : LMP_MAX_FRAMES);
    if (fits && clip != NULL && clip->width != 0 && picture->width != 0 &&
        !lmp_element_is (kept->element, "tag") &&
        (picture->width != clip->width || picture->height != clip->height))
      fits = lmp_pictures_measure_frame (self, picture->frame, &width, &height, NULL) &&
             width == picture->width && height == picture->height;

    self->reader->line = picture->line;
    lmp_element_set (kept->element, "frame", frame);
    if (fits)
      lmp_annotation_keep (self->reader->annotation, kept->element);
    if (fits && !is_image)
      lmp_reader_note (self->reader,
                       N_ ("This cannot be shown or edited, and is kept for an export to CVAT"),
                       kept->element->name);
    else if (!is_image)
      lmp_reader_note_shape (self->reader,
                             N_ ("This shape’s picture does not fit the video, so it is left out"),
                             kept->element->name);
  }
}

static int
compare_frames (gconstpointer first, gconstpointer second)
{
  gint64 a = *(const gint64 *) first, b = *(const gint64 *) second;

  return (a > b) - (a < b);
}

static GArray *
list_frames (const LmpPictures *self)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_int64_hash, g_int64_equal);
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (gint64));

  for (guint i = 0; i < self->all->len; i++) {
    gint64 *frame = &lmp_pictures_get (self, i)->frame;

    if (*frame != LMP_NO_FRAME && *frame <= LMP_LAST_FRAME && g_hash_table_add (seen, frame)) {
      g_array_append_vals (frames, frame, 1);
      self->reader->frames = MAX (self->reader->frames, *frame + 1);
    }
  }
  g_array_sort (frames, compare_frames);
  return frames;
}

gboolean
lmp_pictures_place_rows (LmpPictures *self, GError **error)
{
  LmpReader *reader = self->reader;
  g_autoptr (GHashTable) shares = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free);
  g_autoptr (GArray) given = reader->rows;
  const LmpRow *rows = (const LmpRow *) given->data;

  reader->rows = g_array_sized_new (FALSE, FALSE, sizeof (LmpRow), given->len);
  g_array_sort (given, compare_pictures);
  for (guint start = 0, end = 0; start < given->len; start = end) {
    while (end < given->len && rows[end].mark.frame == rows[start].mark.frame)
      end++;
    if (!place_picture (self, &rows[start], end - start, reader->rows, shares, error))
      return FALSE;
  }
  reader->pictured = list_frames (self);
  settle_ids (reader);
  complete_values (reader);
  place_kept (self);
  return TRUE;
}
