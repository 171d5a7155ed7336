/* What detector.c, explain.c and inspect.c share. */
#pragma once

#include "core/detect/detector.h"
#include "core/detect/grouper.h"
#include "core/detect/scales.h"

struct LmpDetector {
  LmpQueue *queue;
  LmpCascade *cascade;
  LmpBank bank;
  LmpScanner scanner;
  LmpGrouper grouper;
  LmpImage image, mask;
  gboolean integrated; /* the scanner has this image's sums for scaled features */

  /* The plan, kept while the options and the frame's size stay the same. */
  LmpDetectOptions options;
  int width, height;
  LmpBox region;
  GArray *scales;  /* LmpScale */
  GArray *batches; /* the same, cut up */

  /* The batch that the scanner has planned. */
  const LmpScale *loaded;
  GArray *areas, *grids;
  int rows;
  LmpBuffer grid_buffer;

  LmpBuffer tallies, map;
};

/* Makes the plan and enqueues the upload. On failure nothing is left enqueued. */
gboolean lmp_detector_prepare (LmpDetector *self, LmpFrame *frame, const LmpDetectOptions *options,
                               GError **error);
/* Enqueues the scan of @count parts as one batch. Clear @loaded first if they have changed. */
void lmp_detector_scan (LmpDetector *self, const LmpScale *parts, guint count);
/* Enqueues the listing of its hits. With @tally its depths are marked and counted too. */
void lmp_detector_collect (LmpDetector *self, gboolean tally);
/* Enqueues both, with the tally, for a @part that need not outlive the call. */
void lmp_detector_scan_alone (LmpDetector *self, const LmpScale *part);
