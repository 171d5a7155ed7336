/* Looks inside a scan: the levels of its pyramid, how far each window of a level got, and the very
 * pixels of one window. Each call scans again, on the detector's thread, and waits. */
#pragma once

#include "core/detect/detector.h"

/* All the windows of one size. */
typedef struct {
  LmpBox region;                   /* the part of the frame that is scanned */
  float factor;                    /* by which that is shrunk, or the features are enlarged */
  int width, height;               /* of the level, in its own pixels */
  int window_width, window_height; /* likewise */
  int columns, rows;               /* of windows */
  LmpGrid grid;
  gint64 windows; /* none if it is masked whole, or the scan ended before it */
  gint64 hits;
} LmpPyramidLevel;

/* Where a window of the level lies in the frame. */
LmpBox lmp_pyramid_level_locate (const LmpPyramidLevel *self, int column, int row);

/* An array of LmpPyramidLevel, smallest windows first. @detection is what the detector made of
 * @frame with @options, and has its counts. */
GArray *lmp_detector_list_levels (LmpDetector *self, LmpFrame *frame,
                                  const LmpDetectOptions *options, const LmpDetection *detection,
                                  GCancellable *cancellable, GError **error);

/* A grey frame with a pixel for each window of @level, which is an index in that list. It holds the
 * stages that the window passed, or an LMP_DEPTH_ value. */
LmpFrame *lmp_detector_map_level (LmpDetector *self, LmpFrame *frame,
                                  const LmpDetectOptions *options, int level,
                                  GCancellable *cancellable, GError **error);

/* The grey pixels that the scanner judges for @verdict, whose fate must be LMP_FATE_SKIPPED or
 * later. @feature_scale gets the factor by which the features are enlarged to fit them. */
LmpFrame *lmp_detector_read_window (LmpDetector *self, LmpFrame *frame,
                                    const LmpDetectOptions *options,
                                    const LmpWindowVerdict *verdict, float *feature_scale,
                                    GError **error);
