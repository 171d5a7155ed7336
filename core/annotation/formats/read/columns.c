#include "core/annotation/formats/read/columns.h"

#include <string.h>

G_STATIC_ASSERT (LMP_MAX_FIELDS <= 64);

/* What a name can mean, beyond the columns that mean the same in every table. */
enum {
  X = LMP_N_COLUMNS,
  Y,
  LEFT,
  TOP,
  RIGHT,
  BOTTOM,
  CENTRE_X,
  CENTRE_Y,
  WIDTH,
  HEIGHT,
  CLASS_NUMBER,
  DERIVED, /* it follows from the rest, so that nothing is lost with it */
  REMARK,  /* it is dropped, but cannot be the frame or the id */
  N_MEANINGS
};

#define OF_BOX "(bb|bbox|box|boundingbox|rect|roi)?"
#define OF_TRACK "(track|tracker|tracking|tracklet|object|obj|target|person|instance|trajectory)"
#define NUMBER "(id|idx|index|number|num|no|nr)"
#define CENTRE "(c|center|centre|centroid|mid)"
#define PIXELS "(px|pixels?)?"

/* Patterns for whole names in lower case, with only their letters and digits. */
static const char *const patterns[N_MEANINGS] = {
  [LMP_COLUMN_FRAME] = "(frame|frames|frm)" NUMBER "?",
  [LMP_COLUMN_ID] = "id|tid|identity|(track|tracklet)|" OF_TRACK NUMBER,
  [LMP_COLUMN_CONFIDENCE] =
      "(det|detection|track)?(conf|confidence|score|prob|probability)(score)?|flag",
  [LMP_COLUMN_STATE] = "state",
  [LMP_COLUMN_CLASS] = "(object)?(class|cls|label|category|type)(name|label)?",
  [LMP_COLUMN_NAME] = OF_TRACK "?name",
  [LMP_COLUMN_VISIBILITY] = "vis|visibility(ratio)?",
  [LMP_COLUMN_OCCLUDED] = "(is)?occluded",
  [LMP_COLUMN_OUTSIDE] = "outside|lost|absent",
  [LMP_COLUMN_ANGLE] = "angle",
  [X] = OF_BOX "x" PIXELS,
  [Y] = OF_BOX "y" PIXELS,
  [LEFT] =
      OF_BOX "(left|l|x0|x1|xmin|minx|xtl|tlx|xleft|leftx|xstart|startx|topleftx|xtopleft)" PIXELS,
  [TOP] = OF_BOX "(top|y0|y1|ymin|miny|ytl|tly|ytop|topy|ystart|starty|toplefty|ytopleft)" PIXELS,
  [RIGHT] = OF_BOX
  "(right|x2|xmax|maxx|xbr|brx|xright|rightx|xend|endx|bottomrightx|xbottomright)" PIXELS,
  [BOTTOM] = OF_BOX
  "(bottom|y2|ymax|maxy|ybr|bry|ybottom|bottomy|yend|endy|bottomrighty|ybottomright)" PIXELS,
  [CENTRE_X] = OF_BOX "(" CENTRE "x|x" CENTRE ")" PIXELS,
  [CENTRE_Y] = OF_BOX "(" CENTRE "y|y" CENTRE ")" PIXELS,
  [WIDTH] = OF_BOX "(w|width)" PIXELS,
  [HEIGHT] = OF_BOX "(h|height)" PIXELS,
  [CLASS_NUMBER] = "(class|cls|label|category|cat)" NUMBER,
  [DERIVED] = "|unnamed\\d*|area|(image|img|frame)(w|h|width|height)",
  [REMARK] = "time(stamp)?(s|ms|sec)?|seconds|neighbou?rs|notes?|comments?|remarks?|description|z|"
             "world[xyz]|[xyz]world|rotation|v[xy]|speed|truncated|difficult|generated|keyframe",
};

static LmpColumns
no_columns (void)
{
  LmpColumns self = { 0 };

  for (LmpColumn column = 0; column < LMP_N_COLUMNS; column++)
    self.at[column] = LMP_NO_COLUMN;
  return self;
}

static LmpColumns
place_box (int first)
{
  LmpColumns self = no_columns ();

  for (int i = 0; i < LMP_BOX_FIELDS; i++)
    self.at[LMP_COLUMN_BOX + i] = first + i;
  return self;
}

LmpColumns
lmp_columns_for_boxes (void)
{
  return place_box (0);
}

/* frame,time,id,x,y,w,h,confidence,state */
LmpColumns
lmp_columns_for_csv (void)
{
  LmpColumns self = place_box (3);

  self.at[LMP_COLUMN_FRAME] = 0;
  self.at[LMP_COLUMN_ID] = 2;
  self.at[LMP_COLUMN_CONFIDENCE] = 7;
  self.at[LMP_COLUMN_STATE] = 8;
  return self;
}

/* frame,id,x,y,w,h,confidence, and then the class and the visibility, or three world coordinates.
 */
LmpColumns
lmp_columns_for_mot (guint width)
{
  LmpColumns self = place_box (2);

  self.at[LMP_COLUMN_FRAME] = 0;
  self.at[LMP_COLUMN_ID] = 1;
  self.at[LMP_COLUMN_CONFIDENCE] = width > 6 ? 6 : LMP_NO_COLUMN;
  self.at[LMP_COLUMN_CLASS] = width > 7 ? 7 : LMP_NO_COLUMN;
  self.at[LMP_COLUMN_VISIBILITY] = width == 9 ? 8 : LMP_NO_COLUMN;
  return self;
}

gboolean
lmp_columns_have_box (const LmpColumns *self)
{
  return self->at[LMP_COLUMN_BOX] != LMP_NO_COLUMN;
}

static char *
normalise (const char *name)
{
  g_autoptr (GRegex) unit =
      g_regex_new ("[([] *(px|pixels?|m?s|sec|seconds|#) *[])]", G_REGEX_CASELESS, 0, NULL);
  g_autofree char *bare = g_regex_replace_literal (unit, name, -1, 0, "", 0, NULL);
  GString *plain = g_string_new (NULL);

  /* "bbox[0]" keeps its digit and "x (%)" its sign, and so they stay unknown. */
  for (const char *c = bare != NULL ? bare : name; *c != '\0'; c++) {
    if (g_ascii_isalnum (*c) || *c == '%' || (*c & 0x80) != 0)
      g_string_append_c (plain, g_ascii_tolower (*c));
  }
  return g_string_free (plain, FALSE);
}

static int
find_meaning (const char *name)
{
  for (int meaning = 0; meaning < N_MEANINGS; meaning++) {
    g_autofree char *whole =
        patterns[meaning] != NULL ? g_strconcat ("^(", patterns[meaning], ")$", NULL) : NULL;

    if (whole != NULL && g_regex_match_simple (whole, name, G_REGEX_RAW, 0))
      return meaning;
  }
  return -1;
}

/* Beside "track_id" or "bbox_w", a bare "id" or "width" is more likely the row's or the picture's.
 */
static gboolean
is_qualified (const char *name)
{
  return g_regex_match_simple ("^(bb|box|bounding|rect|roi|" OF_TRACK ")", name, G_REGEX_RAW, 0);
}

/* Two corners come first, since a width and a height beside them may be the picture's. */
static void
choose_box (LmpColumns *self, const int *found)
{
  static const struct {
    int meanings[LMP_BOX_FIELDS];
    LmpBoxForm form;
  } forms[] = {
    { { LEFT, TOP, RIGHT, BOTTOM }, LMP_FORM_CORNERS },
    { { LEFT, TOP, WIDTH, HEIGHT }, LMP_FORM_CORNER },
    { { X, Y, RIGHT, BOTTOM }, LMP_FORM_CORNERS },
    { { X, Y, WIDTH, HEIGHT }, LMP_FORM_UNSAID },
    { { CENTRE_X, CENTRE_Y, WIDTH, HEIGHT }, LMP_FORM_CENTRE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (forms) && !lmp_columns_have_box (self); i++) {
    int count = 0;

    while (count < LMP_BOX_FIELDS && found[forms[i].meanings[count]] != LMP_NO_COLUMN)
      count++;
    for (int n = 0; count == LMP_BOX_FIELDS && n < LMP_BOX_FIELDS; n++)
      self->at[LMP_COLUMN_BOX + n] = found[forms[i].meanings[n]];
    self->form = forms[i].form;
  }
}

/* A class's name is worth more than its number. Among detections, a name is that of the class. */
static void
choose_class (LmpColumns *self, const int *found)
{
  if (self->at[LMP_COLUMN_ID] == LMP_NO_COLUMN && self->at[LMP_COLUMN_NAME] != LMP_NO_COLUMN) {
    self->at[LMP_COLUMN_CLASS] = self->at[LMP_COLUMN_NAME];
    self->at[LMP_COLUMN_NAME] = LMP_NO_COLUMN;
  }
  if (self->at[LMP_COLUMN_CLASS] == LMP_NO_COLUMN)
    self->at[LMP_COLUMN_CLASS] = found[CLASS_NUMBER];
}

/* Only in Limpet's own rows is an angle known to be the box's, and in degrees clockwise. */
static void
choose_angle (LmpColumns *self)
{
  if (self->at[LMP_COLUMN_ANGLE] != LMP_NO_COLUMN && self->at[LMP_COLUMN_STATE] == LMP_NO_COLUMN) {
    self->unused |= (guint64) 1 << self->at[LMP_COLUMN_ANGLE];
    self->at[LMP_COLUMN_ANGLE] = LMP_NO_COLUMN;
  }
}

LmpColumns
lmp_columns_for_header (const LmpFields *header)
{
  g_autoptr (GString) all = g_string_new (NULL);
  g_auto (GStrv) names = g_new0 (char *, header->count + 1);
  LmpColumns self = no_columns ();
  int found[N_MEANINGS];

  for (int meaning = 0; meaning < N_MEANINGS; meaning++)
    found[meaning] = LMP_NO_COLUMN;
  for (guint i = 0; i < header->count; i++) {
    names[i] = normalise (header->fields[i]);
    g_string_append_printf (all, "%s ", names[i]);
  }
  /* Beside x0, x1 is the right edge. */
  gboolean from_zero = g_regex_match_simple ("x0 ", all->str, G_REGEX_RAW, 0);

  for (guint i = 0; i < header->count; i++) {
    if (from_zero && (g_str_has_suffix (names[i], "x1") || g_str_has_suffix (names[i], "y1")))
      names[i][strlen (names[i]) - 1] = '2';
    int meaning = find_meaning (names[i]);
    gboolean repeated = meaning >= 0 && meaning < DERIVED && found[meaning] != LMP_NO_COLUMN;
    gboolean is_timely = g_str_has_prefix (names[i], "time"); /* A project has the video's times. */

    if (repeated && is_qualified (names[i]) && !is_qualified (names[found[meaning]])) {
      self.unused |= (guint64) 1 << found[meaning];
      repeated = FALSE;
    }
    self.known += meaning >= 0 && *names[i] != '\0';
    if (meaning >= 0 && !repeated)
      found[meaning] = i;
    if (meaning < 0 || repeated || (meaning == REMARK && !is_timely))
      self.unused |= (guint64) 1 << i;
    if (meaning < 0)
      self.unknown |= (guint64) 1 << i;
  }
  /* With a z, and a centre besides, x and y are a place in the world. */
  if (strstr (all->str, " z ") != NULL && found[CENTRE_X] != LMP_NO_COLUMN)
    found[X] = found[Y] = LMP_NO_COLUMN;
  memcpy (self.at, found, sizeof self.at);
  choose_angle (&self);
  choose_box (&self, found);
  choose_class (&self, found);
  self.is_of_mot = g_regex_match_simple (
      "^\\w+ \\w+ bbleft bbtop |^(\\w+ ){7}(\\w+ vis\\w* |x y z )$", all->str, G_REGEX_RAW, 0);

  if (g_str_equal (all->str, "x1 y1 x2 y2 x3 y3 x4 y4 "))
    self = (LmpColumns){ .form = LMP_FORM_POLYGON, .known = header->count };
  /* Further corners: the first two are then no box. */
  else if (g_regex_match_simple ("[xy][34] ", all->str, G_REGEX_RAW, 0))
    self.at[LMP_COLUMN_BOX] = LMP_NO_COLUMN;
  return self;
}
