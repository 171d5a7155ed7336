/* Finds objects with one cascade. With the default options it gives the rectangles of OpenCV's
 * detectMultiScale. A detector belongs to its queue's thread, and every call waits. Long calls work
 * in batches of a fraction of a second, and can be cancelled between them. */
#pragma once

#include <gio/gio.h>

#include "core/compute/queue.h"
#include "core/detect/cascade.h"
#include "core/detect/options.h"
#include "kernels/detect/hits.h"

typedef struct LmpDetector LmpDetector;

typedef enum {
  LMP_DETECT_HITS = 0,
  LMP_DETECT_RAW = 1 << 0,    /* also the hits before grouping */
  LMP_DETECT_COUNTS = 1 << 1, /* also the windows left after each stage */
  LMP_DETECT_MAP = 1 << 2,    /* also a map of how far windows got */
} LmpDetectParts;

/* Hits are clipped to the region, and sorted by y, x and size. */
typedef struct {
  GArray *hits; /* LmpHit */
  GArray *raw;  /* LmpHit; NULL without LMP_DETECT_RAW */

  /* With LMP_DETECT_COUNTS. The windows that are not masked are skipped, flat, or left[0]. */
  gint64 windows, skipped, flat;
  int n_stages;
  gint64 left[LMP_MAX_STAGES + 1]; /* left[n] have passed n stages; left[n_stages] are raw hits */

  /* With LMP_DETECT_MAP: a grey frame with a pixel for each square of @map_cell pixels. It holds 1
   * + the most stages that a window centred there has passed, or 0 if none was judged. */
  LmpFrame *map;
  int map_cell;
} LmpDetection;

void lmp_detection_free (LmpDetection *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpDetection, lmp_detection_free)

/* @queue must outlive the detector. */
LmpDetector *lmp_detector_new (LmpQueue *queue, LmpCascade *cascade);
void lmp_detector_free (LmpDetector *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpDetector, lmp_detector_free)

/* Frames and options may differ from call to call; it is quickest when they keep their size. */
LmpDetection *lmp_detector_run (LmpDetector *self, LmpFrame *frame, const LmpDetectOptions *options,
                                LmpDetectParts parts, GCancellable *cancellable, GError **error);

/* Compiles the kernels that such runs need, so that the first one is as quick as the rest. */
gboolean lmp_detector_warm_up (LmpDetector *self, const LmpDetectOptions *options,
                               LmpDetectParts parts, GError **error);

/* Straight after a run that succeeded: its hits grouped in another way, as an array of LmpHit. */
GArray *lmp_detector_regroup (LmpDetector *self, int min_neighbors, double tolerance,
                              GCancellable *cancellable, GError **error);

/* Whether two hits would join one group. */
gboolean lmp_windows_are_similar (const LmpBox *a, const LmpBox *b, double tolerance);

/* What became of a window, from the earliest end to the latest. */
typedef enum {
  LMP_FATE_OUTSIDE,   /* not in the region or the mask */
  LMP_FATE_TOO_SMALL, /* for every scale that is scanned */
  LMP_FATE_TOO_LARGE,
  LMP_FATE_SKIPPED, /* the first stage rejected the window to its left */
  LMP_FATE_FLAT,    /* too little contrast */
  LMP_FATE_REJECTED,
  LMP_FATE_PASSED, /* a raw hit */
} LmpFate;

/* "outside", "too-small" and so on, for scripts. */
const char *lmp_fate_get_name (LmpFate fate);

typedef struct {
  LmpFate fate;
  LmpBox window; /* the one that was judged, or the nearest; empty if there is none */
  int stage;     /* the stages that it passed, which is the rejecting one's number from 0 */
  float score;   /* the sum of the last stage that it came to */
  float margin;  /* that sum less what the stage asks for; negative if rejected */

  /* From LMP_FATE_SKIPPED on: the window's level of the pyramid, and its place there. */
  int level, column, row;
} LmpWindowVerdict;

/* Judges the scan's window that is nearest to @box. With @nearby, it judges all that would group
 * with that window, and tells of the one that gets furthest: this suits a box drawn by hand. */
gboolean lmp_detector_explain (LmpDetector *self, LmpFrame *frame, const LmpDetectOptions *options,
                               const LmpBox *box, gboolean nearby, LmpWindowVerdict *verdict,
                               GCancellable *cancellable, GError **error);
