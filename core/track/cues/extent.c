#include "core/track/cues/extent.h"

#include <math.h>

#include "core/track/fitted.h"

#define LARGEST_STEP 0.45 /* of an edge, in boxes */
#define CONTRAST_SPAN 0.3 /* over which the edges come to count fully */
#define CHANGE_SPAN 0.04  /* likewise, for the fall in similarity */

LMP_FITTED (extent_grow, 1.7f);   /* the share of the way that an edge goes outwards... */
LMP_FITTED (extent_shrink, 1.1f); /* ...and inwards */
LMP_FITTED (extent_slack, 0.08f); /* the part of that way, in boxes, that is taken for noise */
LMP_FITTED (extent_rate, 0.33f);

LMP_FITTED (extent_misfit, 0.3f); /* of the drawn box's edges, in boxes, at which they count half */
LMP_FITTED (extent_bias, 0.5f);   /* the share of that misfit that is expected to stay */
LMP_FITTED (extent_contrast, 0.2f); /* below which the edges do not count */
LMP_FITTED (extent_change, 0.19f);  /* nor until the early samples' similarity has fallen by this */
LMP_FITTED (extent_calming, 0.003f); /* how much of that fall is forgotten on each frame */
LMP_FITTED (extent_ceiling, 0.72f);  /* see measure_extents() */

/* The pose follows the outline only where the filters are not trusted. */
LMP_FITTED (extent_doubt_absorption, 0.12f);

typedef struct {
  float edges[4]; /* as measured on the drawn box */

  /* Not saved. */
  float change; /* how unlike its early samples the target has lately been */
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
  double say =
      CLAMP ((measurement->extent_contrast - extent_contrast) / CONTRAST_SPAN, 0, 1) *
      CLAMP ((MAX (state->change, 1 - measurement->early) - extent_change) / CHANGE_SPAN, 0, 1) *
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
      extent_doubt_absorption * (1 - target->seen.candidates[target->seen.chosen].trust);
}

static void
learn (LmpCue *self, LmpTarget *target, gpointer data, LmpLearning *learning)
{
  const LmpMeasurement *measurement = learning->measurement;
  State *state = data;

  if (learning->kind == LMP_LEARN_BASELINE) {
    memcpy (state->edges, measurement->extent, sizeof state->edges);
    state->change = 0;
  } else if (learning->kind >= LMP_LEARN_TRACKED) {
    state->change = MAX (state->change - extent_calming, 1 - measurement->early);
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
