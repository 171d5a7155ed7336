/* Which field of a table's rows holds what: by the names in its header, or by its format. */
#pragma once

#include "core/annotation/formats/text.h"

#define LMP_BOX_FIELDS 4
#define LMP_NO_COLUMN (-1)

typedef enum {
  LMP_COLUMN_FRAME,
  LMP_COLUMN_ID,
  LMP_COLUMN_BOX, /* four in a row, whose meaning the form tells */
  LMP_COLUMN_CONFIDENCE = LMP_COLUMN_BOX + LMP_BOX_FIELDS,
  LMP_COLUMN_STATE,
  LMP_COLUMN_CLASS,
  LMP_COLUMN_NAME,
  LMP_COLUMN_VISIBILITY,
  LMP_COLUMN_OCCLUDED,
  LMP_COLUMN_OUTSIDE,
  LMP_COLUMN_ANGLE,
  LMP_N_COLUMNS
} LmpColumn;

typedef enum {
  LMP_FORM_UNSAID,  /* x, y, w, h: the top left corner in pixels, but YOLO would mean the centre */
  LMP_FORM_CORNER,  /* left, top, w, h */
  LMP_FORM_CENTRE,  /* the centre, w, h */
  LMP_FORM_CORNERS, /* left, top, right, bottom */
  LMP_FORM_POLYGON, /* x1, y1 to x4, y4, and nothing else */
} LmpBoxForm;

typedef struct {
  int at[LMP_N_COLUMNS]; /* a field's index, or LMP_NO_COLUMN */
  LmpBoxForm form;

  /* Of a header. */
  guint known;        /* how many of its names are */
  guint64 unused;     /* the fields that say something which a project cannot hold */
  guint64 unknown;    /* those of them whose names are not known */
  gboolean is_of_mot; /* it has names that only MOTChallenge uses */
} LmpColumns;

/* The columns of Limpet's own CSV, of plain boxes, and of MOT rows with @width fields. */
LmpColumns lmp_columns_for_csv (void);
LmpColumns lmp_columns_for_boxes (void);
LmpColumns lmp_columns_for_mot (guint width);

/* The columns that @header names. Case, spaces, punctuation and "(px)" do not matter.
 */
LmpColumns lmp_columns_for_header (const LmpFields *header);

gboolean lmp_columns_have_box (const LmpColumns *self);
