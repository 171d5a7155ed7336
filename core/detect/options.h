/* What a user may choose about a detection. The defaults are OpenCV's. */
#pragma once

#include "core/base/box.h"
#include "core/base/frame.h"

#define LMP_MIN_SCALE_FACTOR 1.001

typedef enum {
  LMP_SCALING_SAMPLE,   /* shrink the picture by sampling it, as OpenCV does */
  LMP_SCALING_AREA,     /* shrink it by averaging */
  LMP_SCALING_FEATURES, /* enlarge the features instead */
} LmpScaling;

/* As typed in the terminal, in the order of LmpScaling and ended by NULL. */
extern const char *const lmp_scaling_names[];

/* Plain data. Start from lmp_detect_options_default(). */
typedef struct {
  double scale_factor;
  int min_width, min_height;
  int max_width, max_height; /* no limit if either is 0 */
  LmpScaling scaling;
  int step;       /* between windows, in the cascade's own pixels; 0 for OpenCV's rule */
  LmpBox region;  /* scanned as if the picture were cropped to it; all of it if empty */
  LmpFrame *mask; /* borrowed, nullable: windows count only where their centre is not black */
  gboolean largest_only; /* scan from the largest scale down, and stop at the first group */
  int min_neighbors;     /* a group needs more hits than this; 0 leaves the hits ungrouped */
  double tolerance;      /* how far hits of one group may differ, as a share of their size */
} LmpDetectOptions;

LmpDetectOptions lmp_detect_options_default (void);
gboolean lmp_detect_options_check (const LmpDetectOptions *self, GError **error);
/* Checks the region and the mask against a picture of this size, and gives the @region to scan, in
 * whole pixels. */
gboolean lmp_detect_options_fit (const LmpDetectOptions *self, int width, int height,
                                 LmpBox *region, GError **error);
/* Whether both visit the same windows, and mask the same. */
gboolean lmp_detect_options_scan_alike (const LmpDetectOptions *a, const LmpDetectOptions *b);
