/* Thumbnails of what a target has learned, the newest first.
 *
 * Signals:
 *   forget (guint serial)   the user has clicked a sample that can be forgotten */
#pragma once

#include <adwaita.h>

#define LMP_TYPE_SAMPLE_GRID (lmp_sample_grid_get_type ())
G_DECLARE_FINAL_TYPE (LmpSampleGrid, lmp_sample_grid, LMP, SAMPLE_GRID, AdwBin)

/* Shows at most @most of the @positive or the negative ones in @samples, an array of LmpSample.
 * Nothing moves while the pointer is on the grid, so that a click hits the one meant.
 */
void lmp_sample_grid_show (LmpSampleGrid *self, GArray *samples, gboolean positive, guint most);
