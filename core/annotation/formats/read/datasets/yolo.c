/* Reads YOLO's label files, one for each picture. A row is a class and a shape in shares of the
 * picture: a box by its centre, a box with keypoints, or a polygon, which may be a turned box. A
 * detector adds a score, and a tracker or CVAT an id. Only all rows together tell which they are.
 */
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/annotation/formats/corners.h"
#include "core/annotation/formats/read/datasets/formats.h"
#include "core/annotation/formats/text.h"
#include "core/annotation/formats/yolo-description.h"
#include "core/base/input.h"

#define BOX_FIELDS 4
#define TURNED_FIELDS 8
#define KEYPOINT_FIELDS 3
#define HUMAN_POSE_FIELDS (BOX_FIELDS + 17 * KEYPOINT_FIELDS)
/* A corner may lie outside the picture by so much of its size. */
#define OVERHANG 1
/* Six decimals leave a corner nearer than this to its place, in pixels. */
#define ROUNDING 0.02
/* The opposite sides of a turned box differ by less than this share of the picture. */
#define SKEW 1e-3
#define SNIFFED_BYTES 65536

typedef struct {
  guint line, picture, class_number;
  guint start, count; /* of the numbers after the class */
} Label;

typedef struct {
  LmpPictures *pictures;
  LmpReader *reader;
  GArray *labels, *numbers;
  GPtrArray *names; /* of the classes */
  gboolean is_pose;
  gboolean has_both; /* rows end in a score and an id */
  gboolean has_ids;  /* a single number after the shape is an id, and no score */
} Yolo;

static void
clear_yolo (Yolo *self)
{
  g_array_unref (self->labels);
  g_array_unref (self->numbers);
  g_ptr_array_unref (self->names);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Yolo, clear_yolo)

/* A comma is a decimal mark where something else parts the fields, and there is no point. */
static const char *
choose_separators (const char *line)
{
  gboolean is_decimal =
      strchr (line, '.') == NULL && strpbrk (line, " \t;") != NULL && strstr (line, ", ") == NULL;

  return is_decimal ? " \t;|\"" : " \t;|\",";
}

/* Appends the numbers of @line, and returns the first field that is none, or NULL. */
static const char *
split_line (char *line, GArray *numbers)
{
  const char *separators = choose_separators (g_strstrip (line));
  char *rest;

  for (char *field = strtok_r (line, separators, &rest); field != NULL && *field != '#';
       field = strtok_r (NULL, separators, &rest)) {
    double number;

    if (!lmp_text_to_number (field, &number) || isnan (number))
      return field;
    g_array_append_val (numbers, number);
  }
  return NULL;
}

static gboolean
is_whole (double number)
{
  return number == floor (number);
}

static gboolean
are_shares (const double *v, guint count)
{
  for (guint i = 0; i < count; i++) {
    if (v[i] < -OVERHANG || v[i] > 1 + OVERHANG)
      return FALSE;
  }
  return TRUE;
}

/* Other tables have a whole number, the id, in their second column, or have a header. */
gboolean
lmp_text_is_yolo (const char *text)
{
  g_autofree char *sample = g_utf8_make_valid (text, strnlen (text, SNIFFED_BYTES));
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));
  gboolean has_fraction = FALSE;
  int votes = 0;

  for (char *cursor = sample, *line; (line = lmp_text_next_line (&cursor)) != NULL;) {
    g_autofree char *lower = g_ascii_strdown (line, -1);

    g_array_set_size (numbers, 0);
    if (strstr (lower, "frame") != NULL)
      return FALSE;
    if (split_line (line, numbers) != NULL || numbers->len == 0)
      continue;
    const double *v = (const double *) numbers->data;
    gboolean fits = numbers->len > BOX_FIELDS && is_whole (v[0]) && are_shares (v + 1, BOX_FIELDS);

    votes += fits ? 1 : -1;
    has_fraction |= fits && !is_whole (v[1]);
  }
  return has_fraction && votes > 0;
}

static void
read_line (Yolo *self, guint picture, char *line)
{
  guint start = self->numbers->len;
  const char *word = split_line (line, self->numbers);
  guint count = self->numbers->len - start;
  const double *v = count > 0 ? &g_array_index (self->numbers, double, start) : NULL;

  if (word != NULL)
    lmp_reader_reject (self->reader, _ ("“%s” is not a number"), word);
  else if (count == 0)
    return;
  else if (count <= BOX_FIELDS)
    lmp_reader_reject (self->reader, _ ("Expected a class, and four numbers or more"));
  else if (!is_whole (v[0]) || v[0] < 0 || v[0] >= LMP_MAX_CLASSES)
    lmp_reader_reject (self->reader, _ ("The class should be a whole number from 0 to %d"),
                       LMP_MAX_CLASSES - 1);
  else if (!are_shares (v + 1, BOX_FIELDS))
    lmp_reader_reject (self->reader, _ ("These numbers are not shares of the picture"));
  else
    g_array_append_vals (self->labels,
                         &(Label){ self->reader->line, picture, v[0], start + 1, count - 1 }, 1);
}

static const double *
get_numbers (const Yolo *self, const Label *label)
{
  return &g_array_index (self->numbers, double, label->start);
}

/* Each of its keypoints is hidden (0), covered (1) or in sight (2). */
static gboolean
looks_like_pose (const double *v, guint count, gboolean *has_two)
{
  for (guint i = BOX_FIELDS + KEYPOINT_FIELDS - 1; i < count; i += KEYPOINT_FIELDS) {
    if (v[i] != 0 && v[i] != 1 && v[i] != 2)
      return FALSE;
    *has_two |= v[i] == 2;
  }
  return count >= BOX_FIELDS + KEYPOINT_FIELDS;
}

/* A box, upright or by its four corners, with room for no more than a score and an id after it. */
static gboolean
looks_like_box (const double *v, guint count)
{
  if (count < TURNED_FIELDS || count > TURNED_FIELDS + 2)
    return count <= BOX_FIELDS + 2;
  return hypot (v[0] + v[4] - v[2] - v[6], v[1] + v[5] - v[3] - v[7]) < SKEW;
}

/* Where there are both, the id comes last. A box that is not tracked yet has only its score. */
static void
settle_columns (Yolo *self)
{
  gboolean are_poses = TRUE, has_two = FALSE, are_human = self->labels->len > 1;
  gboolean even_end_whole = TRUE, has_high_id = FALSE, are_boxes = TRUE;

  for (guint i = 0; i < self->labels->len; i++) {
    const Label *label = &g_array_index (self->labels, Label, i);
    const double *v = get_numbers (self, label), last = v[label->count - 1];

    are_poses = are_poses && looks_like_pose (v, label->count, &has_two);
    are_human &= label->count >= HUMAN_POSE_FIELDS && label->count <= HUMAN_POSE_FIELDS + 2;
    are_boxes &= looks_like_box (v, label->count);
    if (label->count % 2 == 0 && label->count > BOX_FIELDS) {
      even_end_whole &= is_whole (last);
      has_high_id |= last > 1;
    }
  }
  self->is_pose |= (are_poses && has_two) || are_human;
  self->has_both = even_end_whole && (has_high_id || are_boxes);

  /* Scores of 1 are whole too, but two boxes of a picture may share one. */
  self->has_ids = TRUE;
  has_high_id = FALSE;
  gboolean repeats = FALSE;
  for (guint i = 0; i < self->labels->len; i++) {
    const Label *label = &g_array_index (self->labels, Label, i);
    double last = get_numbers (self, label)[label->count - 1];

    if (label->count % 2 == 0)
      continue;
    self->has_ids &= is_whole (last);
    has_high_id |= last > 1;
    repeats |= i > 0 && label[-1].picture == label->picture &&
               get_numbers (self, &label[-1])[label[-1].count - 1] == last;
  }
  self->has_ids &= has_high_id || !repeats;
}

/* The first side of a turned box is its top, if its corners go round clockwise. */
static gboolean
read_turned (Yolo *self, const double *v, int width, int height, LmpMark *mark)
{
  double c[TURNED_FIELDS];

  for (guint i = 0; i < TURNED_FIELDS; i++)
    c[i] = v[i] * (i % 2 == 0 ? width : height);
  double dx = c[2] - c[0], dy = c[3] - c[1];
  gboolean is_upright = fmin (fabs (dx), fabs (dy)) < ROUNDING;
  gboolean has_top = dx * (c[7] - c[1]) > dy * (c[6] - c[0]) && !is_upright;

  if (!lmp_mark_fit_corners (mark, c, has_top ? atan2 (dy, dx) * 180 / G_PI : 0))
    return FALSE;
  if (fabs (mark->angle) * G_PI / 180 * fmin (mark->box.w, mark->box.h) < ROUNDING)
    mark->angle = 0;
  if (hypot (c[0] + c[4] - c[2] - c[6], c[1] + c[5] - c[3] - c[7]) > 1 ||
      fabs (hypot (c[0] - c[4], c[1] - c[5]) - hypot (c[2] - c[6], c[3] - c[7])) > 1)
    lmp_reader_note (self->reader,
                     N_ ("Four corners that are no rectangle get the least one around them"), NULL);
  return TRUE;
}

static gboolean
read_polygon (Yolo *self, const double *v, guint count, int width, int height, LmpMark *mark)
{
  double low[] = { INFINITY, INFINITY }, high[] = { -INFINITY, -INFINITY };

  if (!are_shares (v, count))
    return lmp_reader_reject (self->reader, _ ("These numbers are not shares of the picture"));
  if (count == TURNED_FIELDS && read_turned (self, v, width, height, mark))
    return TRUE;
  for (guint i = 0; i < count; i++) {
    low[i % 2] = fmin (low[i % 2], v[i]);
    high[i % 2] = fmax (high[i % 2], v[i]);
  }
  mark->box =
      lmp_box_from_corners (low[0] * width, low[1] * height, high[0] * width, high[1] * height);
  lmp_reader_note (self->reader, N_ ("A polygon becomes the upright box around it"), NULL);
  return TRUE;
}

static gboolean
take_number (Yolo *self, LmpRow *row, const char *name, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return lmp_pictures_take_value (self->pictures, row, name,
                                  g_ascii_dtostr (text, sizeof text, number));
}

static void
take_label (Yolo *self, const Label *label, guint class_index, int width, int height)
{
  const double *v = get_numbers (self, label), *last = &v[label->count - 1];
  LmpRow row = lmp_pictures_begin_row (self->pictures, label->picture);
  guint extras = label->count % 2 == 1 ? 1 : self->has_both && label->count > BOX_FIELDS ? 2 : 0;

  if (self->is_pose && label->count > BOX_FIELDS) {
    extras = 0;
    lmp_reader_note (self->reader, N_ ("Keypoints, and all that follows them, are not kept"), NULL);
  }
  row.class_index = class_index;
  row.mark.box = lmp_box_around (v[0] * width, v[1] * height, v[2] * width, v[3] * height);
  if (!self->is_pose && label->count - extras > BOX_FIELDS &&
      !read_polygon (self, v, label->count - extras, width, height, &row.mark))
    return;
  if ((extras == 2 && !take_number (self, &row, "score", last[-1])) ||
      (extras > 0 &&
       !take_number (self, &row, extras == 2 || self->has_ids ? "track_id" : "score", *last)))
    return;
  lmp_pictures_add_row (self->pictures, &row);
}

/* Classes keep their numbers, so every one up to the highest gets a name. */
static gboolean
name_classes (Yolo *self, GArray *indices, GError **error)
{
  guint count = self->names->len;

  for (guint i = 0; i < self->labels->len; i++)
    count = MAX (count, g_array_index (self->labels, Label, i).class_number + 1);
  for (guint i = 0; i < count; i++) {
    g_autofree char *number = g_strdup_printf ("class %u", i);
    guint index;

    if (!lmp_reader_add_class (self->reader, i < self->names->len ? self->names->pdata[i] : number,
                               &index, error))
      return FALSE;
    g_array_append_val (indices, index);
  }
  return TRUE;
}

static gboolean
take_labels (Yolo *self, GError **error)
{
  g_autoptr (GArray) indices = g_array_new (FALSE, FALSE, sizeof (guint));
  int width = 0, height = 0;

  if (!name_classes (self, indices, error))
    return FALSE;
  settle_columns (self);
  for (guint i = 0; i < self->labels->len; i++) {
    const Label *label = &g_array_index (self->labels, Label, i);

    if ((i == 0 || label[-1].picture != label->picture) &&
        !lmp_pictures_measure_frame (self->pictures,
                                     lmp_pictures_get (self->pictures, label->picture)->frame,
                                     &width, &height, error))
      return FALSE;
    self->reader->line = label->line;
    if (self->names->len > 0 && label->class_number >= self->names->len)
      lmp_reader_note (self->reader, N_ ("The list of classes ends before this box’s class"), NULL);
    take_label (self, label, g_array_index (indices, guint, label->class_number), width, height);
  }
  return TRUE;
}

static gboolean
read_names (Yolo *self, LmpBundle *bundle, const char *file, GError **error)
{
  g_autofree char *text = lmp_bundle_read (bundle, file, error);
  g_autofree char *path = lmp_bundle_get_path (bundle, file);
  g_auto (LmpYoloDescription) description = { 0 };

  if (text == NULL)
    return FALSE;
  if (lmp_name_has_suffix (file, ".txt") || lmp_name_has_suffix (file, ".names")) {
    g_auto (GStrv) lines = lmp_text_split_names (text);

    for (char **line = lines; *line != NULL; line++)
      g_ptr_array_add (self->names, g_strdup (*line));
    return TRUE;
  }
  if (!lmp_yolo_description_read (&description, text, path, error))
    return FALSE;
  if (description.names->len == 0)
    lmp_reader_note (self->reader, N_ ("This file has no “names” for the classes"), file);
  self->is_pose = description.has_keypoints;
  g_ptr_array_extend_and_steal (self->names, g_steal_pointer (&description.names));
  return TRUE;
}

/* In an archive or a folder, the description may have any name. */
static char *
find_names (const LmpBundle *bundle, const char *label)
{
  static const char *const files[] = { "data.yaml",     "dataset.yaml", "data.yml",
                                       "dataset.yml",   "classes.txt",  "obj.names",
                                       "classes.names", "labels.txt",   NULL };
  const GPtrArray *all = lmp_bundle_list (bundle);
  char *near = lmp_bundle_find_near (bundle, label, files);

  for (guint i = 0; near == NULL && i < all->len; i++) {
    const char *name = all->pdata[i];

    if (lmp_name_has_suffix (name, ".names") ||
        (lmp_name_has_suffix (name, ".yaml") && !lmp_name_has_suffix (name, "args.yaml")))
      return g_strdup (name);
  }
  return near;
}

gboolean
lmp_read_yolo (LmpPictures *pictures, LmpBundle *bundle, const GPtrArray *names,
               const char *description, GError **error)
{
  LmpReader *reader = pictures->reader;
  g_auto (Yolo) self = { pictures, reader, g_array_new (FALSE, FALSE, sizeof (Label)),
                         g_array_new (FALSE, FALSE, sizeof (double)),
                         g_ptr_array_new_with_free_func (g_free) };
  g_autofree char *list =
      description != NULL ? g_strdup (description) : find_names (bundle, names->pdata[0]);

  if (reader->clip == NULL || reader->clip->width == 0) {
    g_set_error (error, LMP_IMPORT_ERROR, LMP_IMPORT_ERROR_NEEDS_VIDEO,
                 _ ("%s: These boxes are shares of the picture, not pixels"), reader->path);
    return FALSE;
  }
  if (list != NULL && !read_names (&self, bundle, list, error))
    return FALSE;
  pictures->are_results = self.names->len == 0;
  for (guint i = 0; i < names->len; i++) {
    const char *name = names->pdata[i];
    g_autofree char *text = lmp_bundle_read (bundle, name, error);
    g_autofree char *path = lmp_bundle_get_path (bundle, name);
    g_autofree char *stem = g_strndup (
        name, strlen (name) - (lmp_name_has_suffix (name, ".txt") ? strlen (".txt") : 0));

    if (text == NULL)
      return FALSE;
    lmp_reader_begin_file (reader, path, text);
    reader->line++;
    guint picture = lmp_pictures_add (pictures, stem, 0, 0, LMP_NO_ID);
    for (char *cursor = text, *line; (line = lmp_text_next_line (&cursor)) != NULL; reader->line++)
      read_line (&self, picture, line);
  }
  if (!lmp_pictures_find_frames (pictures, error))
    return FALSE;

  guint kept = 0;
  for (guint i = 0; i < self.labels->len; i++) {
    Label label = g_array_index (self.labels, Label, i);

    if (lmp_pictures_get (pictures, label.picture)->frame != LMP_NO_FRAME)
      g_array_index (self.labels, Label, kept++) = label;
  }
  g_array_set_size (self.labels, kept);
  return take_labels (&self, error);
}
