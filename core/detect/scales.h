/* Which windows a detection visits, and in what batches. Pure host code. */
#pragma once

#include "core/detect/options.h"
#include "core/detect/scanner.h"
#include "kernels/detect/hits.h"

/* Scaled features stop at windows of this many pixels, where sums would overflow. */
#define LMP_MAX_SCALED_AREA (1 << 23)

/* All the windows of one size, or some rows of them. */
typedef struct {
  LmpScanArea area; /* for slot 0, with at least one row and column */
  LmpGrid grid;     /* but for its place in the maps */
  gboolean ends_batch;
  gboolean ends_scale;
} LmpScale;

/* An array of LmpScale, smallest first. @region is whole pixels inside the frame. */
GArray *lmp_scales_list (const LmpCascade *cascade, const LmpDetectOptions *options,
                         const LmpBox *region);

/* Where a window of @grid lies in the frame, when @region is scanned. */
LmpBox lmp_grid_locate (const LmpGrid *grid, const LmpBox *region, int column, int row);

/* Keeps of @scale the rows from @first to before @end. FALSE if none is left. */
gboolean lmp_scale_keep_rows (LmpScale *scale, int first, int end);
/* The column and the row, unrounded, of a window centred on (@x, @y) of the region. */
double lmp_scale_find_column (const LmpScale *scale, double x);
double lmp_scale_find_row (const LmpScale *scale, double y);

/* A new array with @scales cut into batches of about @budget windows' work. With @largest_first
 * they are reversed, and no batch holds two of them. */
GArray *lmp_scales_batch (const GArray *scales, const LmpCascade *cascade, double budget,
                          gboolean largest_first);
