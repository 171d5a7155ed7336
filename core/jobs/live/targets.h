/* A session's targets. Orders for them wait here until the tracker is ready.
 * It belongs to the session's thread. */
#pragma once

#include "core/jobs/live/channel.h"
#include "core/jobs/live/engine.h"
#include "core/jobs/live/outputs.h"

typedef struct LmpTargets LmpTargets;

/* All four are borrowed; @video is NULL for a live source. @outputs gets the boxes that are placed.
 */
LmpTargets *lmp_targets_new (LmpEngine *engine, LmpChannel *channel, LmpVideo *video,
                             LmpOutputs *outputs);
void lmp_targets_free (LmpTargets *self);

/* Takes @order. */
void lmp_targets_submit (LmpTargets *self, LmpOrder *order);
/* Makes @frame the current one. With @jump, the targets are lost until they are found. */
void lmp_targets_advance (LmpTargets *self, LmpFrame *frame, gboolean jump);

/* Carries out the orders that can be, and follows the targets to the current frame. It reports
 * failures itself. TRUE if an order has changed what lmp_targets_describe() gives. */
gboolean lmp_targets_settle (LmpTargets *self);
/* Fills in the results, the frozen ids and the insight. */
void lmp_targets_describe (LmpTargets *self, LmpUpdate *update);
/* Reports the targets that have been placed since the last call. */
void lmp_targets_announce (LmpTargets *self);
