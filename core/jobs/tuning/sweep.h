/* Measures a detector's settings against the truth. It blocks, and belongs to its queue's thread.
 */
#pragma once

#include "core/annotation/score/score.h"
#include "core/detect/detector.h"
#include "core/jobs/tuning/truth.h"
#include "core/jobs/worker.h"

typedef struct {
  double scale_factor;
  int min_neighbors;
  LmpTally tally;
  gint64 frames;
  double seconds; /* of detection, on all of the frames together */
} LmpSweepPoint;

/* An empty array of LmpSweepPoint. */
GArray *lmp_sweep_new (void);
/* Adds a setting, unless it is there. The array stays sorted by factor, and then by neighbours. */
void lmp_sweep_add (GArray *points, double scale_factor, int min_neighbors);
/* Adds every pair of @factors and @neighbors, arrays of double. NULL stands for the usual ones and
 * that of @options. */
void lmp_sweep_add_grid (GArray *points, const LmpDetectOptions *options, const GArray *factors,
                         const GArray *neighbors);

/* Adds to the counts of @points, whose other settings are those of @options. It takes at most
 * @most_frames of the annotated frames, evenly spread, and scans each once for each factor. */
gboolean lmp_sweep_run (GArray *points, LmpDetector *detector, const LmpDetectOptions *options,
                        const LmpTruth *truth, guint most_frames, LmpProgressFunc progress,
                        gpointer progress_data, GCancellable *cancellable, GError **error);

static inline LmpBox
lmp_hit_get_box (const LmpHit *hit)
{
  return (LmpBox){ hit->x, hit->y, hit->w, hit->h };
}
