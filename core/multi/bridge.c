#include "core/multi/bridge.h"

/* Work is counted in steps of one target. What a frame does not spend is saved, up to a limit. */
#define WORK_PER_FRAME 1.5
#define MOST_SAVED 40
#define START_WORK 4
#define MOST_BRIDGED 4

#define STEADY_HITS 3 /* detections in a row, after which the tracker is not needed */
#define AGREEMENT 0.5 /* the overlap at which the tracker is on the detected object */

struct LmpBridge {
  LmpTracker *tracker; /* its ids are the tracklets' serials */
  double budget;
};

LmpBridge *
lmp_bridge_new (LmpQueue *queue, const LmpTrackerSettings *settings)
{
  LmpBridge *self = g_new (LmpBridge, 1);
  LmpTrackerSettings lean = *settings;

  /* Finding an object again is the detector's job here, and these two cost the most. */
  lmp_tracker_settings_leave_out (&lean, "detector", NULL);
  lmp_tracker_settings_leave_out (&lean, "network", NULL);
  lean.turning = FALSE;
  *self = (LmpBridge){ lmp_tracker_new (queue, &lean), MOST_SAVED };
  lmp_tracker_set_stock_cascade (self->tracker, LMP_STOCK_NONE, NULL);
  return self;
}

void
lmp_bridge_free (LmpBridge *self)
{
  lmp_tracker_free (self->tracker);
  g_free (self);
}

static LmpTracklet *
find_tracklet (const LmpLinker *linker, guint serial)
{
  for (guint i = 0; i < linker->tracklets->len; i++)
    if (((LmpTracklet *) linker->tracklets->pdata[i])->serial == serial)
      return linker->tracklets->pdata[i];
  return NULL;
}

static guint
count_targets (const LmpBridge *self)
{
  return lmp_tracker_get_results (self->tracker)->len;
}

static const LmpResult *
get_result (const LmpBridge *self, guint index)
{
  return &g_array_index (lmp_tracker_get_results (self->tracker), LmpResult, index);
}

/* The youngest go first when the budget runs out. */
static void
end_bridges (LmpBridge *self, const LmpLinker *linker)
{
  for (guint i = count_targets (self); i-- > 0;) {
    const LmpResult *result = get_result (self, i);
    const LmpTracklet *tracklet = find_tracklet (linker, result->id);

    if (tracklet == NULL || count_targets (self) > self->budget ||
        result->state == LMP_STATE_LOST || tracklet->streak >= STEADY_HITS ||
        !lmp_tracklet_may_be_bridged (tracklet, linker->step.width, linker->step.height) ||
        lmp_box_overlap (&result->box, &tracklet->last_box) < AGREEMENT)
      lmp_tracker_remove (self->tracker, result->id);
  }
}

/* The best supported of the tracklets that were detected on the frame before, and not on this. */
static const LmpTracklet *
choose_tracklet (const LmpBridge *self, const LmpLinker *linker)
{
  const LmpTracklet *best = NULL;

  for (guint i = 0; i < linker->tracklets->len; i++) {
    const LmpTracklet *tracklet = linker->tracklets->pdata[i];

    if (tracklet->detection < 0 && tracklet->state == LMP_STATE_TRACKED &&
        lmp_tracklet_may_be_bridged (tracklet, linker->step.width, linker->step.height) &&
        (best == NULL || tracklet->support > best->support) &&
        lmp_results_find (lmp_tracker_get_results (self->tracker), tracklet->serial) == NULL &&
        lmp_tracker_check_box (&tracklet->last_box, linker->step.width, linker->step.height, NULL))
      best = tracklet;
  }
  return best;
}

/* The tracker is still on the frame before, so it learns each object where that was last seen. */
static gboolean
start_bridges (LmpBridge *self, const LmpLinker *linker, GError **error)
{
  const LmpTracklet *tracklet;

  while (count_targets (self) < MOST_BRIDGED && self->budget > START_WORK + count_targets (self) &&
         (tracklet = choose_tracklet (self, linker)) != NULL) {
    self->budget -= START_WORK;
    if (!lmp_tracker_place (self->tracker, tracklet->serial, &tracklet->last_box, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
lmp_bridge_step (LmpBridge *self, LmpFrame *frame, LmpLinker *linker, GError **error)
{
  self->budget = MIN (self->budget + WORK_PER_FRAME, MOST_SAVED);
  end_bridges (self, linker);
  if (!start_bridges (self, linker, error) || !lmp_tracker_step (self->tracker, frame, error))
    return FALSE;

  self->budget -= count_targets (self);
  for (guint i = 0; i < count_targets (self); i++) {
    const LmpResult *result = get_result (self, i);
    LmpTracklet *tracklet = find_tracklet (linker, result->id);

    if (tracklet->detection < 0 && result->state != LMP_STATE_LOST)
      lmp_tracklet_follow (tracklet, &result->box, result->state);
  }
  return TRUE;
}
