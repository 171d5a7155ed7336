/* Reads the formats that are rows of numbers: Limpet's CSV, MOT, and plain boxes. */
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/annotation/formats/reader.h"
#include "core/annotation/formats/text.h"
#include "core/compute/error.h"

#define BOX_FIELDS 4
#define MIN_POLYGON_FIELDS 6
#define QUADRANGLE_FIELDS 8
#define MAX_SKEW 0.1 /* as a share of the diagonal */
#define LAST_VOT_CODE 2
#define NO_COLUMN (-1)

/* In the order in which `track` prints them. */
typedef enum {
  FRAME,
  TIME,
  ID,
  X,
  Y,
  W,
  H,
  CONFIDENCE,
  STATE,
  N_COLUMNS
} Column;

enum {
  MOT_FRAME,
  MOT_ID,
  MOT_BOX,
  MOT_CONFIDENCE = MOT_BOX + BOX_FIELDS, /* in ground truth, 0 for a box to ignore */
  MOT_CLASS,
  MOT_VISIBILITY,
  MOT_TRUTH_FIELDS,
  MOT_RESULT_FIELDS,
};

typedef struct {
  LmpReader *reader;
  LmpFields row;
  gboolean has_header;
  int columns[N_COLUMNS]; /* where each is in a row */
  guint width;            /* of the first row of MOT */
  gint64 lines;           /* of plain boxes, so far */
  GArray *classes;        /* the annotation's index for each MOT class from 1 */
} Table;

static const char *
get_field (const Table *self, int index)
{
  return index >= 0 && (guint) index < self->row.count ? self->row.fields[index] : "";
}

static gboolean
is_number (const char *text)
{
  double number;

  return lmp_text_to_number (text, &number);
}

/* VOT's masks begin with their bounds: "mX,Y,W,H". */
static gboolean
is_mask (const Table *self)
{
  return self->row.fields[0][0] == 'm' && is_number (self->row.fields[0] + 1);
}

/* Mostly words, and so no row of boxes, not even a damaged one. */
static gboolean
is_title (const Table *self)
{
  guint numbers = 0, words = 0;

  for (guint i = 0; i < self->row.count; i++) {
    gboolean numeric = is_number (self->row.fields[i]);
    numbers += numeric;
    words += !numeric && *self->row.fields[i] != '\0';
  }
  if (is_number (self->row.fields[0]))
    return numbers < BOX_FIELDS - 1 && words > numbers;
  return numbers < BOX_FIELDS - 1 || (words >= numbers && self->row.count != BOX_FIELDS);
}

static int
find_column (const Table *self, const char *const *names)
{
  for (guint i = 0; i < self->row.count; i++) {
    g_autofree char *name = g_ascii_strdown (self->row.fields[i], -1);
    if (g_strv_contains (names, name + strspn (name, "# ")))
      return i;
  }
  return NO_COLUMN;
}

/* Notes the columns, if this title names them. */
static gboolean
take_title (Table *self, GError **error)
{
  static const char *const names[N_COLUMNS][3] = {
    { "frame" },      { "time" },        { "id", "track" }, { "x", "left" }, { "y", "top" },
    { "w", "width" }, { "h", "height" }, { "confidence" },  { "state" },
  };
  int columns[N_COLUMNS];

  if (find_column (self, (const char *[]){ "x2", "xmax", "xbr", "right", NULL }) != NO_COLUMN &&
      find_column (self, (const char *[]){ "y2", "ymax", "ybr", "bottom", NULL }) != NO_COLUMN &&
      self->reader->syntax != LMP_SYNTAX_VOT)
    return lmp_reader_fail (self->reader, error,
                            _ ("These are corners; boxes must be x, y, w and h"));

  for (Column c = 0; c < N_COLUMNS; c++)
    columns[c] = find_column (self, names[c]);
  if (MIN (MIN (columns[X], columns[Y]), MIN (columns[W], columns[H])) == NO_COLUMN)
    return TRUE;
  /* MOT with a header of someone's own making. */
  if (self->row.count >= MOT_TRUTH_FIELDS && columns[X] == MOT_BOX && columns[STATE] == NO_COLUMN &&
      self->reader->syntax != LMP_SYNTAX_CSV)
    return TRUE;

  self->has_header = TRUE;
  memcpy (self->columns, columns, sizeof columns);
  if (self->reader->syntax == LMP_SYNTAX_UNKNOWN)
    self->reader->syntax = columns[FRAME] != NO_COLUMN ? LMP_SYNTAX_CSV : LMP_SYNTAX_BOXES;
  if (self->reader->syntax == LMP_SYNTAX_CSV)
    self->reader->content = columns[ID] != NO_COLUMN ? LMP_CONTENT_RESULTS : LMP_CONTENT_DETECTIONS;
  return TRUE;
}

/* LMP_MARK_NONE for a word that is no state. */
static LmpMarkKind
parse_state (const char *word)
{
  for (LmpState state = LMP_STATE_TRACKED; state <= LMP_STATE_LOST; state++) {
    if (g_ascii_strcasecmp (word, lmp_state_to_string (state)) == 0)
      return lmp_mark_kind_for_state (state);
  }
  return LMP_MARK_NONE;
}

/* VOT's polygons are turned rectangles, which tells them from MOT rows that lack a column. */
static gboolean
is_parallelogram (const Table *self)
{
  double v[QUADRANGLE_FIELDS];

  for (guint i = 0; i < QUADRANGLE_FIELDS; i++) {
    if (!lmp_text_to_number (get_field (self, i), &v[i]))
      return FALSE;
  }
  double skew = hypot (v[0] + v[4] - v[2] - v[6], v[1] + v[5] - v[3] - v[7]);
  return isnan (skew) || skew <= MAX_SKEW * hypot (v[0] - v[4], v[1] - v[5]);
}

static gboolean
choose_syntax (Table *self, GError **error)
{
  guint count = self->row.count;

  if (parse_state (get_field (self, STATE)) != LMP_MARK_NONE)
    self->reader->syntax = LMP_SYNTAX_CSV;
  else if (is_mask (self) || count == 1 || count == BOX_FIELDS ||
           (count == QUADRANGLE_FIELDS && is_parallelogram (self)))
    self->reader->syntax = LMP_SYNTAX_BOXES;
  else if (count == MOT_TRUTH_FIELDS || count == MOT_RESULT_FIELDS)
    self->reader->syntax = LMP_SYNTAX_MOT;
  else
    return lmp_reader_fail (self->reader, error,
                            ngettext ("A row of %u field is neither a box (4) nor MOT (9 or 10); "
                                      "if it is right, name the format",
                                      "A row of %u fields is neither a box (4) nor MOT (9 or 10); "
                                      "if it is right, name the format",
                                      count),
                            count);
  return TRUE;
}

static gboolean
fail_on_width (const Table *self, guint expected, GError **error)
{
  return lmp_reader_fail (
      self->reader, error,
      ngettext ("Expected %u field, and found %u", "Expected %u fields, and found %u", expected),
      expected, self->row.count);
}

static gboolean
is_blank (const char *text)
{
  static const char *const words[] = { "", "nan", "-nan", "na", "n/a", "null", "none" };

  for (guint i = 0; i < G_N_ELEMENTS (words); i++) {
    if (g_ascii_strcasecmp (text, words[i]) == 0)
      return TRUE;
  }
  return FALSE;
}

/* The box in the four fields at @columns. If all are blank, the mark becomes @otherwise. */
static gboolean
read_box (const Table *self, const int *columns, LmpMarkKind otherwise, LmpMark *mark,
          GError **error)
{
  double *values[] = { &mark->box.x, &mark->box.y, &mark->box.w, &mark->box.h };
  guint blanks = 0;

  while (blanks < BOX_FIELDS && is_blank (get_field (self, columns[blanks])))
    blanks++;
  if (blanks == BOX_FIELDS) {
    mark->kind = otherwise;
    return TRUE;
  }
  for (guint i = 0; i < BOX_FIELDS; i++) {
    if (!lmp_reader_get_number (self->reader, get_field (self, columns[i]), values[i], error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
read_csv_row (Table *self, LmpRow *row, GError **error)
{
  LmpReader *reader = self->reader;
  const int *columns = self->columns;
  const char *state = get_field (self, columns[STATE]);
  LmpMark *mark = &row->mark;

  if (columns[STATE] != NO_COLUMN) {
    mark->kind = parse_state (state);
    if (mark->kind == LMP_MARK_NONE)
      return lmp_reader_fail (reader, error, _ ("“%s” is not tracked, doubtful or lost"), state);
  }
  if (!lmp_reader_get_whole (reader, get_field (self, columns[FRAME]), 0, &mark->frame, error) ||
      (columns[ID] != NO_COLUMN &&
       !lmp_reader_get_whole (reader, get_field (self, columns[ID]), 0, &row->id, error)) ||
      (!is_blank (get_field (self, columns[CONFIDENCE])) &&
       !lmp_reader_get_number (reader, get_field (self, columns[CONFIDENCE]), &mark->confidence,
                               error)))
    return FALSE;
  if (row->id != LMP_NO_ID)
    reader->content = LMP_CONTENT_RESULTS;
  mark->confidence = CLAMP (mark->confidence, 0, 1);
  return (mark->kind == LMP_MARK_LOST ||
          read_box (self, &columns[X], LMP_MARK_LOST, mark, error)) &&
         lmp_reader_add (reader, row, error);
}

static gboolean
add_mot_class (Table *self, const char *name, GError **error)
{
  guint index;

  if (!lmp_reader_add_class (self->reader, name, &index, error))
    return FALSE;
  g_array_append_val (self->classes, index);
  return TRUE;
}

/* Class names come from the labels.txt that CVAT puts beside ground truth, where there is one. */
static gboolean
read_mot_labels (Table *self, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (self->reader->path);
  g_autofree char *path = g_build_filename (folder, "labels.txt", NULL);
  g_autoptr (GFile) labels = g_file_new_for_path (path);
  g_autoptr (GFile) own = g_file_new_for_path (self->reader->path);

  if (!g_file_query_exists (labels, NULL) || g_file_equal (labels, own))
    return add_mot_class (self, "pedestrian", error);

  g_auto (GStrv) names = lmp_text_read_names (path, error);
  for (char **name = names; names != NULL && *name != NULL; name++) {
    if (!add_mot_class (self, *name, error))
      return FALSE;
  }
  return names != NULL;
}

static gboolean
get_mot_class (Table *self, gint64 number, guint *index, GError **error)
{
  if (self->classes->len == 0 && !read_mot_labels (self, error))
    return FALSE;
  while (self->classes->len < number) {
    g_autofree char *name = g_strdup_printf ("class %u", self->classes->len + 1);
    if (!add_mot_class (self, name, error))
      return FALSE;
  }
  *index = g_array_index (self->classes, guint, number - 1);
  return TRUE;
}

static gboolean
read_mot_row (Table *self, LmpRow *row, GError **error)
{
  LmpReader *reader = self->reader;
  double v[MOT_RESULT_FIELDS] = { [MOT_CONFIDENCE] = 1 };
  gint64 frame = 0, class_number = 0;

  if (self->width == 0)
    self->width = MAX (self->row.count, MOT_CONFIDENCE);
  if (self->row.count != self->width)
    return fail_on_width (self, self->width, error);
  for (guint i = 0; i < MIN (self->width, MOT_RESULT_FIELDS); i++) {
    if (!lmp_reader_get_number (reader, get_field (self, i), &v[i], error))
      return FALSE;
  }
  if (v[MOT_FRAME] == 0)
    return lmp_reader_fail (reader, error, _ ("This is frame 0, but MOT counts frames from 1"));
  if (!lmp_reader_get_whole (reader, get_field (self, MOT_FRAME), 1, &frame, error) ||
      !lmp_reader_get_whole (reader, get_field (self, MOT_ID), LMP_NO_ID, &row->id, error))
    return FALSE;
  row->mark.frame = frame - 1;
  row->mark.box = (LmpBox){ v[MOT_BOX] - 1, v[MOT_BOX + 1] - 1, v[MOT_BOX + 2], v[MOT_BOX + 3] };

  if (self->width == MOT_TRUTH_FIELDS && (v[MOT_CLASS] != -1 || v[MOT_VISIBILITY] != -1)) {
    if (v[MOT_CONFIDENCE] == 0)
      return TRUE;
    row->mark.occluded = v[MOT_VISIBILITY] == 0;
    if (!lmp_reader_get_whole (reader, get_field (self, MOT_CLASS), -1, &class_number, error) ||
        (class_number > 0 && !get_mot_class (self, class_number, &row->class_index, error)))
      return FALSE;
  } else if (v[MOT_CONFIDENCE] != 1) {
    row->mark.kind = LMP_MARK_TRACKED;
    row->mark.confidence = v[MOT_CONFIDENCE] < 0 ? 1 : MIN (v[MOT_CONFIDENCE], 1);
  }
  return lmp_reader_add (reader, row, error);
}

static gboolean
read_polygon (const Table *self, LmpBox *box, GError **error)
{
  double low[] = { INFINITY, INFINITY }, high[] = { -INFINITY, -INFINITY }, value = 0;

  for (guint i = 0; i < self->row.count; i++) {
    if (!lmp_reader_get_number (self->reader, self->row.fields[i], &value, error))
      return FALSE;
    low[i % 2] = fmin (low[i % 2], value);
    high[i % 2] = fmax (high[i % 2], value);
  }
  *box = lmp_box_from_corners (low[0], low[1], high[0], high[1]);
  return TRUE;
}

/* A rectangle, or VOT's polygon, mask or code for a frame without a box. */
static gboolean
read_region (Table *self, LmpMark *mark, GError **error)
{
  static const int in_order[BOX_FIELDS] = { 0, 1, 2, 3 };
  const char *first = self->row.fields[0];
  guint count = self->row.count;
  gboolean polygon = count >= MIN_POLYGON_FIELDS && count % 2 == 0 && !is_mask (self);

  if (self->has_header)
    return read_box (self, &self->columns[X], LMP_MARK_ABSENT, mark, error);
  if (count == 1 && (is_blank (first) ||
                     (first[0] >= '0' && first[0] <= '0' + LAST_VOT_CODE && first[1] == '\0'))) {
    mark->kind = LMP_MARK_ABSENT;
    return TRUE;
  }
  if (is_mask (self)) {
    self->row.fields[0]++;
    return read_box (self, in_order, LMP_MARK_ABSENT, mark, error);
  }
  /* Among rectangles, a longer row is more likely a slip than a polygon. */
  if (self->width == 0)
    self->width = polygon ? count : BOX_FIELDS;
  if (polygon && !is_blank (first) &&
      (self->width != BOX_FIELDS || self->reader->syntax == LMP_SYNTAX_VOT))
    return read_polygon (self, &mark->box, error);
  if (count != BOX_FIELDS && !(polygon && is_blank (first)))
    return fail_on_width (self, self->width, error);
  return read_box (self, in_order, LMP_MARK_ABSENT, mark, error);
}

static gboolean
read_plain_row (Table *self, LmpRow *row, GError **error)
{
  LmpMark *mark = &row->mark;

  self->reader->content = LMP_CONTENT_LINES;
  row->id = 1;
  mark->frame = self->lines++;
  if (!read_region (self, mark, error))
    return FALSE;
  /* Some sets say "absent" with zeros, or with -1 throughout. */
  if (mark->box.w == mark->box.h && (mark->box.w == 0 || mark->box.w == -1))
    *mark = (LmpMark){ mark->frame, LMP_MARK_ABSENT };
  if (lmp_mark_has_box (mark) && self->reader->syntax == LMP_SYNTAX_OTB) {
    mark->box.x--;
    mark->box.y--;
  }
  return lmp_reader_add (self->reader, row, error);
}

static gboolean
read_row (Table *self, GError **error)
{
  LmpRow row = { self->reader->line, LMP_NO_ID,
                 .mark = { .kind = LMP_MARK_PLACED, .confidence = 1 } };

  if (self->reader->syntax == LMP_SYNTAX_UNKNOWN && !choose_syntax (self, error))
    return FALSE;
  switch (self->reader->syntax) {
  case LMP_SYNTAX_CSV:
    return read_csv_row (self, &row, error);
  case LMP_SYNTAX_MOT:
    return read_mot_row (self, &row, error);
  default:
    return read_plain_row (self, &row, error);
  }
}

gboolean
lmp_read_table (LmpReader *reader, char *text, GError **error)
{
  g_autoptr (GArray) classes = g_array_new (FALSE, FALSE, sizeof (guint));
  Table table = { reader, .classes = classes };
  gboolean begun = FALSE;

  for (Column c = 0; c < N_COLUMNS; c++)
    table.columns[c] = c;
  for (char *line; (line = lmp_text_next_line (&text)) != NULL;) {
    reader->line++;
    lmp_fields_split (&table.row, line);
    if (table.row.count == 0)
      continue;

    gboolean comment = table.row.fields[0][0] == '#';
    if (comment && begun)
      continue;
    begun = begun || (!comment &&
                      (table.has_header || is_blank (table.row.fields[0]) || !is_title (&table)));
    if (!(begun ? read_row (&table, error) : take_title (&table, error)))
      return FALSE;
  }
  if (!begun && !table.has_header) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
                 _ ("%s: There are no boxes here in MOT, CVAT, CSV or plain form"), reader->path);
    return FALSE;
  }
  return TRUE;
}
