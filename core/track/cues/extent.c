#include "core/track/cues/extent.h"

#include <math.h>

#include "core/track/fitted.h"

#define LARGEST_STEP 0.45 /* of an edge, in boxes */
#define CONTRAST_SPAN 0.3 /* over which the edges come to count fully */
#define CHANGE_RATE 0.15  /* slow enough to pass over a blur, or a leaf in the way */
#define FIRST_CHANGE (-12)

LMP_FITTED (extent_grow, 1.6f);   /* the share of the way that an edge goes outwards... */
LMP_FITTED (extent_shrink, 1.3f); /* ...and inwards */
LMP_FITTED (extent_slack, 0.08f); /* the part of that way, in boxes, that is taken for noise */
LMP_FITTED (extent_rate, 0.3f);
LMP_FITTED (extent_absorption, 0.08f); /* the pose follows only where the filters are not trusted */
LMP_FITTED (extent_bias,
            0.5f); /* the share of the drawn box's own misfit that is expected to stay */
LMP_FITTED (extent_contrast, 0.1f); /* below which the edges do not count */
LMP_FITTED (extent_ceiling, 0.72f); /* see measure_extents() */

/* The odds of a change are even at this similarity to the early samples and this response of the
 * lasting filter. Their logarithm rises by the slope as either falls. */
LMP_FITTED (changed_similarity, 0.79f);
LMP_FITTED (changed_response, 0.15f);
LMP_FITTED (change_slope, 40);

typedef struct {
  float edges[4]; /* as measured on the drawn box */

  /* Not saved. */
  float change; /* the log odds that the target's shape has changed, above FIRST_CHANGE */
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
  /* The edges are measured along the pose's axes, and the outline is upright. */
  double uprightness = MAX (cosf (2 * MIN (fabsf (measurement->pose.angle), 1)), 0);
  double say = CLAMP ((measurement->extent_contrast - extent_contrast) / CONTRAST_SPAN, 0, 1) *
               uprightness / (1 + exp (-(double) state->change - FIRST_CHANGE));
  for (int i = 0; i < 4; i++) {
    int outwards = i < 2 ? -1 : 1;
    double step =
        outwards * measurement->extent[i] - 0.5 - extent_bias * (outwards * state->edges[i] - 0.5);

    step = CLAMP (step, -LARGEST_STEP, LARGEST_STEP);
    step -= CLAMP (step, -extent_slack, extent_slack);
    shaping->outline.edges[i] = say * step * (step > 0 ? extent_grow : extent_shrink);
  }
  shaping->rate = extent_rate;
  shaping->absorption = extent_absorption * (1 - lmp_target_get_chosen (target)->trust);
}

static void
learn (LmpCue *self, LmpTarget *target, gpointer data, LmpLearning *learning)
{
  const LmpMeasurement *measurement = learning->measurement;
  State *state = data;

  if (learning->kind == LMP_LEARN_BASELINE) {
    memcpy (state->edges, measurement->extent, sizeof state->edges);
    state->change = 0;
  } else if (learning->kind >= LMP_LEARN_BASELINE_ONLY) {
    /* A cue that is left out measures 0, and has no say. */
    double fall = (measurement->early > 0 ? changed_similarity - measurement->early : 0) +
                  (measurement->lasting != 0 ? changed_response - measurement->lasting : 0);

    state->change += CHANGE_RATE * (change_slope * fall - FIRST_CHANGE - state->change);
  }
}

static gboolean
is_sound (gconstpointer state, gconstpointer model)
{
  return lmp_are_within (state, lmp_extent_cue.saved_state_size, -LMP_GRID, LMP_GRID);
}

const LmpCueClass lmp_extent_cue = {
  .name = "mean-shift",
  .tag = "EXTN",
  .state_size = sizeof (State),
  .saved_state_size = offsetof (State, change),
  .measure_patches = measure_patches,
  .shape = shape,
  .learn = learn,
  .is_sound = is_sound,
};
