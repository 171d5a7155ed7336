#include "core/track/cues/flow.h"

#include <math.h>

#include "core/track/fitted.h"

#define LARGEST_STEP 0.25 /* of any correction */

/* The share of the flow's step that is taken where the filters are trusted. */
LMP_FITTED (flow_size_gain, 0.3f);
LMP_FITTED (flow_turn_gain, 0.35f);
LMP_FITTED (flow_doubt_gain, 1.5f);   /* how many times more is added where they are not */
LMP_FITTED (flow_size_noise, 0.015f); /* smaller steps would only add up to a drift */
LMP_FITTED (flow_turn_noise, 0.025f);

LMP_FITTED (flow_half_share, 0.15f); /* of agreeing points, at which the flow counts half */

typedef struct {
  LmpCue parent;
  LmpBuffer pictures;
  gboolean is_due;
} Flow;

static void
clear (LmpCue *self)
{
  lmp_buffer_clear (&((Flow *) self)->pictures);
}

static void
aim (LmpCue *self, const LmpTarget *target, LmpRegion *region, LmpAim purpose)
{
  if (purpose == LMP_AIM_FOLLOW && target->estimate.state != LMP_STATE_LOST &&
      self->workspace->has_previous) {
    region->before = target->estimate.pose;
    ((Flow *) self)->is_due = TRUE;
  }
}

static void
measure_patches (LmpCue *self)
{
  const LmpWorkspace *space = self->workspace;
  Flow *flow = (Flow *) self;

  if (!flow->is_due)
    return;
  flow->is_due = FALSE;
  lmp_queue_set_stage (space->queue, "follow");
  lmp_buffer_reserve (space->queue, &flow->pictures,
                      sizeof (LmpFlowPictures) << g_bit_storage (space->new_regions));
  LMP_LAUNCH (space->queue, LMP_FLOW_PROGRAM, "measure_flow",
              lmp_range_tasks (space->queue, space->new_regions, 1, 1),
              LMP_BUFFER (&space->previous.colour), LMP_BUFFER (&space->image.colour),
              LMP_STRUCT (&space->image.pyramid), LMP_BUFFER (&space->device.regions),
              LMP_INT (space->first_region), LMP_BUFFER (&space->masks.buffer),
              LMP_BUFFER (&flow->pictures), LMP_BUFFER (&space->device.measurements));
}

static double
clean (double step, double noise)
{
  return lmp_suppress_noise (CLAMP (step, -LARGEST_STEP, LARGEST_STEP), noise);
}

/* The points are on the surface. On a thing that rolls or turns away they slide and crowd together
 * while its outline stays, so only a growth that both axes show is taken, and no move. */
static void
correct (const LmpTarget *target, gconstpointer state, const LmpMeasurement *measurement,
         double trust, LmpCorrection *correction)
{
  const LmpFlow *flow = &measurement->flow;
  double square = flow->share * flow->share;
  double gain =
      square / (square + flow_half_share * flow_half_share) * (1 + flow_doubt_gain * (1 - trust));
  double growth =
      MAX (MIN (flow->wider, flow->taller), 0) + MIN (MAX (flow->wider, flow->taller), 0);

  growth = clean (growth, flow_size_noise) * gain * flow_size_gain;
  correction->wider += growth;
  correction->taller += growth;
  /* Where the angle is wanted, the filter takes its whole step, and this would overshoot. */
  if (target->turns)
    gain *= 1 - trust;
  correction->turn += clean (flow->turn, flow_turn_noise) * gain * flow_turn_gain;
}

const LmpCueClass lmp_flow_cue = {
  .name = "flow",
  .needs_no_section = TRUE,
  .instance_size = sizeof (Flow),
  .clear = clear,
  .aim = aim,
  .measure_patches = measure_patches,

  .correct = correct,
};
