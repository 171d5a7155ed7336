/* A file that is rows of numbers, as it is being read. lines.c finds its header and tells its
 * format. framed.c reads rows that say their frame, and plain.c those that are a frame each. */
#pragma once

#include "core/annotation/formats/read/columns.h"
#include "core/annotation/formats/read/reader.h"

#define LMP_MOT_WORLD_FIELD 7 /* the first of three, in rows of ten */
#define LMP_MOT_RESULT_FIELDS 10

typedef struct {
  LmpReader *reader;
  char separator;
  LmpFields row;
  gboolean is_cut; /* the row has more fields than it holds */

  LmpFields header; /* it has no fields if there is none */
  LmpColumns columns;
  guint width;                  /* of the first row */
  gboolean may_count_from_zero; /* only its header makes it look like MOT */

  GHashTable *ids; /* the number for each id that is text */
  GArray *lines;   /* of plain.c */
} LmpTable;

/* "" if the row has no such field. */
const char *lmp_table_get_field (const LmpTable *self, int index);
const char *lmp_table_get_column (const LmpTable *self, LmpColumn column);
/* VOT's masks begin with their bounds: "mX,Y,W,H". */
gboolean lmp_table_is_mask (const LmpTable *self);
/* Rejects a row that does not have the @expected number of fields. */
gboolean lmp_table_check_width (const LmpTable *self, guint expected);

/* The box in the four fields of the columns. If all are blank, the mark becomes @otherwise. */
gboolean lmp_table_read_box (const LmpTable *self, LmpMarkKind otherwise, LmpMark *mark);
/* The columns beside the frame, the id and the box. It is FALSE for a row that it rejects, and also
 * sets @error if the file is to fail. */
gboolean lmp_table_read_details (LmpTable *self, LmpRow *row, GError **error);

/* Once all rows are read: settles what their pixels, scores and classes count from. */
gboolean lmp_table_settle (LmpTable *self, GError **error);

/* In framed.c. */
void lmp_table_read_framed_row (LmpTable *self, GError **error);
gboolean lmp_table_number_framed_rows (LmpTable *self, GError **error);

/* In plain.c. An empty line counts too. */
void lmp_table_read_plain_row (LmpTable *self, gboolean is_words, GError **error);
gboolean lmp_table_number_plain_rows (LmpTable *self, GError **error);
