/* What is in a box, coarsely. This is private to the folder. */
#pragma once

#include "core/jobs/review/review.h"

#define LMP_LOOK_COLUMNS 4
#define LMP_LOOK_ROWS 8
#define LMP_LOOK_SIZE (3 * LMP_LOOK_COLUMNS * LMP_LOOK_ROWS)

/* The LMP_LOOK_SIZE levels of the mean colours in a grid over the mark's box; NULL if that has not
 * been read, or is outside the picture. */
const guint8 *lmp_appearances_find (const LmpAppearances *self, const LmpMark *mark);
