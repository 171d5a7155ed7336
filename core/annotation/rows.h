/* Results as lines of text, a frame at a time. Numbers never follow the locale. */
#pragma once

#include "core/base/result.h"

typedef enum {
  LMP_ROWS_CSV,   /* frame,time,id,x,y,w,h,confidence,state; the box is empty while lost */
  LMP_ROWS_JSONL, /* an object a line with the same fields; the box's are null while lost */
  LMP_ROWS_BOXES, /* one x,y,w,h line a frame: the first target's hull, or nan if there is none */
} LmpRowFormat;

/* The fields that a row has after its state. Plain boxes have none. */
typedef enum {
  LMP_EXTRA_NONE = 0,
  LMP_EXTRA_CLASS = 1 << 0, /* empty, or null, where it is not known */
  LMP_EXTRA_ANGLE = 1 << 1, /* in degrees clockwise; empty, or null, while lost */
} LmpRowExtras;

/* "csv", "jsonl" or "boxes"; FALSE for any other name. */
gboolean lmp_row_format_parse (const char *name, LmpRowFormat *format);

/* These append to @text; lmp_output_drain() writes it. */
void lmp_rows_append_header (GString *text, LmpRowFormat format, LmpRowExtras extras);
void lmp_rows_append_frame (GString *text, LmpRowFormat format, LmpRowExtras extras, gint64 frame,
                            double time, const LmpResult *results, guint count);

/* @value rounded to at most @decimals places (up to 9), with no zeros at the end. */
void lmp_append_number (GString *text, double value, int decimals);
/* A user's @field for CSV, quoted where it must be. One that a spreadsheet would take for a formula
 * gets an apostrophe before it. */
void lmp_append_csv_field (GString *text, const char *field);
/* A JSON string, with its quotes. YAML reads it too. */
void lmp_append_json_string (GString *text, const char *value);
/* x, y, w and h to 0.01 pixel, with @separator between them. */
void lmp_append_box (GString *text, const LmpBox *box, const char *separator);
/* Rounds the corners to 1 / @steps of a pixel, so that a box inside the frame stays inside.
 * Each side keeps one step at least: readers refuse an empty box. */
LmpBox lmp_box_round (const LmpBox *box, int steps);
