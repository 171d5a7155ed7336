#include "core/annotation/rows.h"

#include <json-glib/json-glib.h>
#include <math.h>

#define BOX_DECIMALS 2
#define BOX_STEPS 100
#define TIME_DECIMALS 6
#define CONFIDENCE_DECIMALS 3
#define ANGLE_DECIMALS 2
#define MOST_DIGITS 1e18

gboolean
lmp_row_format_parse (const char *name, LmpRowFormat *format)
{
  static const char *const names[] = { "csv", "jsonl", "boxes" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    if (g_str_equal (name, names[i])) {
      *format = i;
      return TRUE;
    }
  }
  return FALSE;
}

/* By whole numbers: several times quicker than printf, which tells in a million boxes. */
void
lmp_append_number (GString *text, double value, int decimals)
{
  static const double scales[] = { 1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9 };

  /* Digits that would not fit are beyond a double's precision anyway. */
  while (decimals > 0 && fabs (value) * scales[decimals] > MOST_DIGITS)
    decimals--;

  guint64 digits = llround (fabs (value) * scales[decimals]);
  gboolean negative = value < 0 && digits > 0;
  char buffer[32], *end = buffer + sizeof buffer, *start = end;

  for (; decimals > 0 && digits % 10 == 0; decimals--)
    digits /= 10;
  for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
    if (place == decimals && place > 0)
      *--start = '.';
    *--start = '0' + digits % 10;
  }
  if (negative)
    *--start = '-';
  g_string_append_len (text, start, end - start);
}

void
lmp_append_json_string (GString *text, const char *value)
{
  g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), value);
  g_autofree char *quoted = json_to_string (node, FALSE);

  g_string_append (text, quoted);
}

LmpBox
lmp_box_round (const LmpBox *box, int steps)
{
  double x = round (box->x * steps), y = round (box->y * steps);
  double w = round ((box->x + box->w) * steps) - x, h = round ((box->y + box->h) * steps) - y;

  return (LmpBox){ x / steps, y / steps, fmax (w, 1) / steps, fmax (h, 1) / steps };
}

/* Each of x, y, w and h after its own piece of text. */
static void
append_box_fields (GString *text, const LmpBox *box, const char *const before[4])
{
  LmpBox rounded = lmp_box_round (box, BOX_STEPS);
  const double values[] = { rounded.x, rounded.y, rounded.w, rounded.h };

  for (guint i = 0; i < G_N_ELEMENTS (values); i++) {
    g_string_append (text, before[i]);
    lmp_append_number (text, values[i], BOX_DECIMALS);
  }
}

void
lmp_append_csv_field (GString *text, const char *field)
{
  g_autoptr (GString) safe = g_string_new (field);

  if (*field != '\0' && strchr ("=+-@\t\r", *field) != NULL)
    g_string_prepend_c (safe, '\'');
  g_string_replace (safe, "\"", "\"\"", 0);
  g_string_append_printf (text, strpbrk (field, ",\"\r\n") != NULL ? "\"%s\"" : "%s", safe->str);
}

void
lmp_append_box (GString *text, const LmpBox *box, const char *separator)
{
  append_box_fields (text, box, (const char *[]){ "", separator, separator, separator });
}

/* The text around the fields of a row. */
typedef struct {
  const char *frame, *time, *id, *box[4], *no_box, *confidence, *state, *after_state, *end;
} Syntax;

static const Syntax syntaxes[] = {
  [LMP_ROWS_CSV] = { "", ",", ",", { ",", ",", ",", "," }, ",,,,", ",", ",", "", "\n" },
  [LMP_ROWS_JSONL] = { "{\"frame\":",
                       ",\"time\":",
                       ",\"id\":",
                       { ",\"x\":", ",\"y\":", ",\"w\":", ",\"h\":" },
                       ",\"x\":null,\"y\":null,\"w\":null,\"h\":null",
                       ",\"confidence\":",
                       ",\"state\":\"",
                       "\"",
                       "}\n" },
};

static void
append_class (GString *text, LmpRowFormat format, const char *name)
{
  if (format == LMP_ROWS_CSV)
    lmp_append_csv_field (g_string_append_c (text, ','), name != NULL ? name : "");
  else if (name != NULL)
    lmp_append_json_string (g_string_append (text, ",\"class\":"), name);
  else
    g_string_append (text, ",\"class\":null");
}

static void
append_angle (GString *text, LmpRowFormat format, const LmpResult *result)
{
  g_string_append (text, format == LMP_ROWS_CSV ? "," : ",\"angle\":");
  if (result->state != LMP_STATE_LOST)
    lmp_append_number (text, result->angle, ANGLE_DECIMALS);
  else if (format != LMP_ROWS_CSV)
    g_string_append (text, "null");
}

static void
append_row (GString *text, LmpRowFormat format, LmpRowExtras extras, gint64 frame, double time,
            const LmpResult *result)
{
  const Syntax *syntax = &syntaxes[format];

  lmp_append_number (g_string_append (text, syntax->frame), frame, 0);
  lmp_append_number (g_string_append (text, syntax->time), time, TIME_DECIMALS);
  lmp_append_number (g_string_append (text, syntax->id), result->id, 0);
  if (result->state == LMP_STATE_LOST)
    g_string_append (text, syntax->no_box);
  else
    append_box_fields (text, &result->box, syntax->box);
  g_string_append (text, syntax->confidence);
  lmp_append_number (text, result->confidence, CONFIDENCE_DECIMALS);
  g_string_append (text, syntax->state);
  g_string_append (text, lmp_state_to_string (result->state));
  g_string_append (text, syntax->after_state);
  if (extras & LMP_EXTRA_CLASS)
    append_class (text, format, result->class_name);
  if (extras & LMP_EXTRA_ANGLE)
    append_angle (text, format, result);
  g_string_append (text, syntax->end);
}

void
lmp_rows_append_header (GString *text, LmpRowFormat format, LmpRowExtras extras)
{
  if (format == LMP_ROWS_CSV)
    g_string_append_printf (text, "frame,time,id,x,y,w,h,confidence,state%s%s\n",
                            extras & LMP_EXTRA_CLASS ? ",class" : "",
                            extras & LMP_EXTRA_ANGLE ? ",angle" : "");
}

void
lmp_rows_append_frame (GString *text, LmpRowFormat format, LmpRowExtras extras, gint64 frame,
                       double time, const LmpResult *results, guint count)
{
  if (format != LMP_ROWS_BOXES) {
    for (guint i = 0; i < count; i++)
      append_row (text, format, extras, frame, time, &results[i]);
  } else if (count == 0 || results->state == LMP_STATE_LOST) {
    g_string_append (text, "nan,nan,nan,nan\n");
  } else {
    LmpBox hull = lmp_box_hull (&results->box, results->angle);

    lmp_append_box (text, &hull, ",");
    g_string_append_c (text, '\n');
  }
}
