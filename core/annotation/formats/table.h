/* A file that is rows of numbers, as it is being read. table-reader.c tells its format and reads
 * Limpet's own CSV; mot-reader.c and plain-reader.c read the rows of the others. */
#pragma once

#include "core/annotation/formats/reader.h"
#include "core/annotation/formats/text.h"

#define LMP_BOX_FIELDS 4

/* In the order in which `track` prints them. */
typedef enum {
  LMP_COLUMN_FRAME,
  LMP_COLUMN_TIME,
  LMP_COLUMN_ID,
  LMP_COLUMN_X,
  LMP_COLUMN_Y,
  LMP_COLUMN_W,
  LMP_COLUMN_H,
  LMP_COLUMN_CONFIDENCE,
  LMP_COLUMN_STATE,
  LMP_N_COLUMNS
} LmpColumn;

enum {
  LMP_MOT_FRAME,
  LMP_MOT_ID,
  LMP_MOT_BOX,
  LMP_MOT_CONFIDENCE = LMP_MOT_BOX + LMP_BOX_FIELDS, /* in ground truth, 0 for a box to ignore */
  LMP_MOT_CLASS,
  LMP_MOT_VISIBILITY,
  LMP_MOT_TRUTH_FIELDS,
  LMP_MOT_RESULT_FIELDS,
};

typedef struct {
  LmpReader *reader;
  LmpFields row;
  gboolean is_cut; /* the row has more fields than it holds */
  gboolean has_header;
  int margin;                 /* of a title that names the columns; pandas numbers its rows there */
  guint named;                /* the columns of that title */
  int columns[LMP_N_COLUMNS]; /* where each is in a row */
  guint width;                /* of the first row */
  gint64 lines;               /* of plain boxes, so far */
  GArray *classes;            /* the annotation's index for each MOT class from 1 */

  LmpThousands thousands;
  gboolean begun;    /* a row has been read */
  guint empty_lines; /* since then */
  guint gaps;        /* those of them that a row has followed */
  guint first_gap;   /* its line */
} LmpTable;

/* "" if the row has no such field. */
const char *lmp_table_get_field (const LmpTable *self, int index);
/* VOT's masks begin with their bounds: "mX,Y,W,H". */
gboolean lmp_table_is_mask (const LmpTable *self);
gboolean lmp_table_fail_on_width (const LmpTable *self, guint expected, GError **error);
/* The box in the four fields at @columns. If all are blank, the mark becomes @otherwise. */
gboolean lmp_table_read_box (const LmpTable *self, const int *columns, LmpMarkKind otherwise,
                             LmpMark *mark, GError **error);

/* Each fills in @row, and adds it to the reader. */
gboolean lmp_table_read_mot_row (LmpTable *self, LmpRow *row, GError **error);
gboolean lmp_table_read_plain_row (LmpTable *self, LmpRow *row, GError **error);
