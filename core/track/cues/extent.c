#include "core/track/cues/extent.h"

#include <math.h>

#include "core/track/fitted.h"

#define LARGEST_STEP 0.45 /* of an edge, in boxes */
#define CONTRAST_SPAN 0.3 /* over which the edges come to count fully */
#define CHANGE_SPAN 0.04

LMP_FITTED (extent_grow, 1.3f);   /* the share of the way that an edge goes outwards... */
LMP_FITTED (extent_shrink, 1.2f); /* ...and inwards */
LMP_FITTED (extent_slack, 0.08f); /* the part of that way, in boxes, that is taken for noise */
LMP_FITTED (extent_rate, 0.25f);
LMP_FITTED (extent_absorption, 0.03f);
LMP_FITTED (extent_misfit, 0.3f); /* of the drawn box's edges, in boxes, at which they count half */
LMP_FITTED (extent_bias, 0.5f);   /* the share of that misfit that is expected to stay */
LMP_FITTED (extent_contrast, 0.22f); /* below which the edges do not count */
LMP_FITTED (extent_change, 0.19f);  /* nor until the early samples' similarity has fallen by this */
LMP_FITTED (extent_ceiling, 0.72f); /* see measure_extents() */

LMP_FITTED (extent_doubt_absorption, 0.2f); /* is added where the filters are not trusted */

typedef struct {
  float edges[4]; /* as measured on the drawn box */
} State;

static void
measure_patches (LmpCue *self)
{
  const LmpWorkspace *space = self->workspace;

  lmp_queue_set_stage (space->queue, "refine");
  LMP_LAUNCH (space->queue, LMP_EXTENT_PROGRAM, "measure_extents",
              lmp_range_tasks (space->queue, space->new_regions, 1, 1),
              LMP_BUFFER (&space->device.regions), LMP_INT (space->first_region),
              LMP_BUFFER (&space->device.maps), LMP_FLOAT (extent_ceiling),
              LMP_BUFFER (&space->device.measurements));
}

static void
shape (const LmpTarget *target, gconstpointer data, const LmpMeasurement *measurement,
       LmpShaping *shaping)
{
  const State *state = data;
  double misfit = 0;

  for (int i = 0; i < 4; i++)
    misfit += pow ((fabsf (state->edges[i]) - 0.5) / extent_misfit, 2) / 4;

  /* The edges are measured along the pose's axes, and the outline is upright. */
  double say = CLAMP ((measurement->extent_contrast - extent_contrast) / CONTRAST_SPAN, 0, 1) *
               CLAMP ((1 - measurement->early - extent_change) / CHANGE_SPAN, 0, 1) *
               MAX (cosf (2 * measurement->pose.angle), 0) * (cosf (measurement->pose.angle) > 0) /
               (1 + misfit * misfit);
  for (int i = 0; i < 4; i++) {
    int outwards = i < 2 ? -1 : 1;
    double step =
        outwards * measurement->extent[i] - 0.5 - extent_bias * (outwards * state->edges[i] - 0.5);

    step = CLAMP (step, -LARGEST_STEP, LARGEST_STEP);
    step -= CLAMP (step, -extent_slack, extent_slack);
    shaping->outline.edges[i] = say * step * (step > 0 ? extent_grow : extent_shrink);
  }
  shaping->rate = extent_rate;
  shaping->absorption =
      extent_absorption +
      extent_doubt_absorption * (1 - target->seen.candidates[target->seen.chosen].trust);
}

static void
learn (LmpCue *self, LmpTarget *target, gpointer state, LmpLearning *learning)
{
  if (learning->kind == LMP_LEARN_BASELINE)
    memcpy (state, learning->measurement->extent, sizeof (State));
}

static gboolean
is_sound (gconstpointer state, gconstpointer model)
{
  return lmp_are_within (state, sizeof (State), -LMP_GRID, LMP_GRID);
}

const LmpCueClass lmp_extent_cue = {
  .name = "mean-shift",
  .tag = "EXTN",
  .state_size = sizeof (State),
  .saved_state_size = sizeof (State),
  .measure_patches = measure_patches,

  .shape = shape,
  .learn = learn,
  .is_sound = is_sound,
};
