/* What the host tells the scan kernels. */
#ifndef LMP_DETECT_PLAN_H
#define LMP_DETECT_PLAN_H

#include "kernels/detect/layout.h"

#define LMP_RUN 8                 /* pixels or windows in a vector */
#define LMP_GPU_TILE_WINDOWS 1024 /* the most that a tile of the GPU form may hold */
#define LMP_MAX_SCAN_GROUP 128    /* lanes; more would mostly wait for each other */
#define LMP_BAKED_NODE_SIZE 96
#define LMP_TAP_BITS 8

/* The planes of a tile, in order. The first three are integral images. */
#define LMP_PLANE_SUMS 0
#define LMP_PLANE_SQUARES 1
#define LMP_PLANE_TILTED 2
#define LMP_PLANE_PIXELS 3 /* bytes */
#define LMP_PLANES 4

/* How each plane of a tile is stored. A row is dealt out into phases: column x is entry x / phases
 * of phase x % phases. With as many phases as the step, neighbouring windows load side by side. */
typedef struct {
  int32_t phases, phase_length;
  int32_t stride; /* phases x phase_length */
  int32_t plane;  /* entries from one plane to the next */
} LmpTileLayout;

/* A cascade of the bank, to be baked into offsets for one layout and one scale. */
typedef struct {
  int32_t is_lbp, has_tilted, has_trees, carries_sum;
  int32_t first_stage, stages, first_node, nodes; /* in the bank */
  int32_t first_baked;
  float scale;           /* of the features */
  int32_t width, height; /* of the window, at that scale */
  int32_t inner[4];      /* offsets of the corners of the window less its rim */
  int32_t inner_area;
  float area_ratio; /* inner_area over that of the unscaled window */
} LmpRecipe;

/* A grid of windows over one resampled part of the frame. */
typedef struct {
  LmpRecipe recipe;
  LmpTileLayout layout;
  int32_t bakes; /* it is the first level with this recipe and layout */

  int32_t step, top;     /* the grid starts @top rows of windows down */
  int32_t columns, rows; /* of windows */
  int32_t offset;        /* in the maps */
  int32_t skips;         /* as in LmpScanArea */
  float max_inverse;     /* above this a window is flat */
  int32_t tile_columns, tile_rows, tiles_across, first_tile;

  int32_t source, source_stride; /* in the grey image */
  int32_t averaged;              /* by area, from these sizes; else sampled by the taps */
  int32_t source_width, source_height, width, height;
  int32_t column_taps, taps_per_phase, row_taps;
} LmpLevel;

/* A sample lies between pixel @index and the next, which has @weight in 2^LMP_TAP_BITS. */
typedef struct {
  uint16_t index, weight;
} LmpTap;

#endif
