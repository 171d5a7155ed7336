/* Plans where a cascade looks on one frame, within a budget counted in windows. */
#pragma once

#include "core/track/pose.h"

/* How a cascade's window relates to the target's box. */
typedef struct {
  gint32 width, height;   /* the window, in the cascade's pixels */
  float span_x, span_y;   /* its size, in boxes */
  float shift_x, shift_y; /* from the box's centre to its own, in boxes */
} LmpWindowFit;

#define LMP_SEARCH_STEP 2 /* between windows, in the cascade's pixels */

#define LMP_SEARCH_SIZES 9 /* at which a lost target is sought */

/* A grid of windows of one size. */
typedef struct {
  LmpPose first; /* the box that the top left window stands for */
  double step_x, step_y;
  int columns, rows;
} LmpSearchGrid;

/* The part of the frame that its boxes cover. */
LmpBox lmp_search_grid_get_area (const LmpSearchGrid *self);

/* How far a sweep of the whole frame at all sizes has come. Start it zeroed. */
typedef struct {
  guint size;
  int row;
} LmpSweep;

typedef struct {
  LmpWindowFit fit;
  int width, height; /* of the frame */
  LmpPose pose;      /* where the target was last seen */
  guint budget;
} LmpSearch;

/* Each appends LmpSearchGrid to @grids, and returns the number of windows. */

/* Three sizes around the pose, out to @radius times its size or as far as the budget goes. */
guint lmp_search_near (const LmpSearch *search, double radius, GArray *grids);
/* The next rows of a sweep over the first @sizes sizes, nearest to the pose's first. */
guint lmp_search_sweep (const LmpSearch *search, guint sizes, LmpSweep *sweep, GArray *grids);

/* The pose of the cascade's window for a target at @pose. */
LmpPose lmp_window_fit_apply (const LmpWindowFit *fit, LmpPose pose);
