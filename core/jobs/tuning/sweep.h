/* Measures a detector's settings against the truth. It blocks, and belongs to its queue's thread.
 */
#pragma once

#include "core/annotation/score/score.h"
#include "core/compute/queue.h"
#include "core/detect/find-settings.h"
#include "core/jobs/tuning/truth.h"
#include "core/jobs/worker.h"

#define LMP_KINDS_OF_MISTAKE 2 /* LMP_OUTCOME_MISSED and LMP_OUTCOME_FALSE */
#define LMP_MOST_MISTAKES 10000

/* A sweep varies two numbers: one that changes the work, and one that parts strong from weak. */
typedef struct {
  double scale;     /* a cascade's scale factor, or a network's detail */
  double threshold; /* a cascade's neighbours, or a network's minimum score */
  LmpTally tally;
  gint64 frames;
  double seconds; /* of detection, on all of the frames together */
  /* By outcome, the first LMP_MOST_MISTAKES as LmpJudgedBox. The array of points owns them. */
  GArray *mistakes[LMP_KINDS_OF_MISTAKE];
} LmpSweepPoint;

/* An empty array of LmpSweepPoint. */
GArray *lmp_sweep_new (void);
/* The point at which @settings lie, with nothing counted. */
LmpSweepPoint lmp_sweep_locate (const LmpFindSettings *settings);
/* Adds a setting, unless it is there. The array stays sorted by scale, and then by threshold. */
void lmp_sweep_add (GArray *points, double scale, double threshold);
/* Adds a reference to the counted @point, in place of any with its setting. */
void lmp_sweep_put (GArray *points, const LmpSweepPoint *point);
/* The point with the setting of @place, or NULL. */
const LmpSweepPoint *lmp_sweep_find (GArray *points, const LmpSweepPoint *place);
/* Adds every pair of @scales and @thresholds, arrays of double. NULL stands for the usual ones and
 * that of @settings. */
void lmp_sweep_add_grid (GArray *points, const LmpFindSettings *settings, const GArray *scales,
                         const GArray *thresholds);

/* Adds to the counts of @points, whose other settings are those of @settings. It takes at most
 * @most_frames of the annotated frames, evenly spread, and scans each once for each scale. */
gboolean lmp_sweep_run (GArray *points, LmpQueue *queue, const LmpFindSettings *settings,
                        const LmpTruth *truth, guint most_frames, LmpProgressFunc progress,
                        gpointer progress_data, GCancellable *cancellable, GError **error);
