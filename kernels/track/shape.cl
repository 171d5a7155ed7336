/* Size, aspect and turn, each by a correlation filter along its own axis of stepped patches, as
 * DSST (Danelljan et al. 2014) does for size. */
#include "kernels/track/describe.cl"

#define RUNS (LMP_DESCRIPTOR / 8)
#define FINE_STEPS 16 /* the response is searched at this many points a step */

/* The descriptors along one axis, and the windowed waves that take them to frequencies. */
typedef struct {
  global const float8 *centre, *variants;
  float window[LMP_REACH + 1];
  float2 waves[LMP_STEPS];
} Steps;

float
step_omega (int k)
{
  return 2 * M_PI_F * k / LMP_STEPS;
}

Steps
make_steps (global const float *descriptors, int measurement, global const float *variants,
            int region, int axis)
{
  Steps patches;

  patches.centre = (global const float8 *) descriptors + measurement * RUNS;
  patches.variants =
      (global const float8 *) variants + (region * LMP_VARIANTS + axis * 2 * LMP_REACH) * RUNS;
  for (int i = 0; i <= LMP_REACH; i++)
    patches.window[i] = 0.5f + 0.5f * cospi (i / (LMP_REACH + 1.0f));
  for (int i = 0; i < LMP_STEPS; i++)
    patches.waves[i] = (float2) (cos (step_omega (i)), -sin (step_omega (i)));
  return patches;
}

/* Frequencies 1 to LMP_REACH of eight features. Their mean along the axis is taken off first, or
 * the window would make a peak at 0 out of it. */
INLINE void
transform_run (const Steps *patches, int run, float8 *re, float8 *im)
{
  float8 steps[LMP_STEPS], mean = 0;

#pragma unroll
  for (int i = 0; i < LMP_STEPS; i++) {
    steps[i] = i == LMP_REACH ? patches->centre[run]
                              : patches->variants[(i - (i > LMP_REACH)) * RUNS + run];
    mean += steps[i] * (patches->window[abs (i - LMP_REACH)] / (LMP_REACH + 1));
  }
#pragma unroll
  for (int k = 0; k < LMP_REACH; k++) {
    re[k] = steps[LMP_REACH] - mean;
    im[k] = 0;
#pragma unroll
    for (int i = 1; i <= LMP_REACH; i++) {
      float2 wave = patches->waves[(k + 1) * i % LMP_STEPS] * patches->window[i];

      re[k] += wave.x * (steps[LMP_REACH + i] + steps[LMP_REACH - i] - 2 * mean);
      im[k] += wave.y * (steps[LMP_REACH + i] - steps[LMP_REACH - i]);
    }
  }
}

/* The step at which the response with this spectrum is highest; 0 if it is flat. */
float
find_step (const float2 *spectrum, local float4 *scratch)
{
  const int reach = (LMP_REACH - 1) * FINE_STEPS;
  float best = 0;
  int index = reach;

  GROUP_FOR (i, 2 * reach + 1) {
    float phase = step_omega (1) * (i - reach) / FINE_STEPS, height = 0;
    float2 first = (float2) (cos (phase), sin (phase)), wave = first;

    for (int k = 0; k < LMP_REACH; k++) {
      height += spectrum[k].x * wave.x - spectrum[k].y * wave.y;
      wave = (float2) (wave.x * first.x - wave.y * first.y, wave.x * first.y + wave.y * first.x);
    }
    if (height > best) {
      best = height;
      index = i;
    }
  }
  group_max (best, &index, scratch);
  return (float) (index - reach) / FINE_STEPS;
}

/* Tasks: axes, by regions. */
GROUP_KERNEL void
estimate_shapes (global const LmpRegion *regions, int first, global const LmpShapeFilter *filters,
                 global const float *descriptors, global const float *variants,
                 global LmpMeasurement *measurements)
{
  local float4 scratch[GROUP_SIZE];
  int axis = TASK (0), index = first + TASK (1), measurement = regions[index].measurement;
  global const LmpShapeFilter *filter = filters + regions[index].slot * LMP_AXES + axis;
  Steps patches = make_steps (descriptors, measurement, variants, index, axis);
  float8 sum_re[LMP_REACH] = { 0 }, sum_im[LMP_REACH] = { 0 };
  float2 spectrum[LMP_REACH];

  GROUP_FOR (run, RUNS) {
    float8 re[LMP_REACH], im[LMP_REACH];

    transform_run (&patches, run, re, im);
#pragma unroll
    for (int k = 0; k < LMP_REACH; k++) {
      float8 known_re = RUN8 (global, filter->real[k], run),
             known_im = RUN8 (global, filter->imaginary[k], run);

      sum_re[k] += known_re * re[k] + known_im * im[k];
      sum_im[k] += known_re * im[k] - known_im * re[k];
    }
  }
  for (int k = 0; k < LMP_REACH; k++) {
    float width = LMP_SHAPE_LABEL_WIDTH * step_omega (k + 1);

    spectrum[k] = group_sum4 ((float4) (sum8 (sum_re[k]), sum8 (sum_im[k]), 0, 0), scratch).xy *
                  (exp (-0.5f * width * width) / (filter->energy[k] + LMP_SHAPE_REGULARISATION));
  }

  float step = find_step (spectrum, scratch);
  if (LANE == 0)
    measurements[measurement].shape[axis] = step;
}

/* Tasks: axes, by updates. The patches are shifted so that the target's true shape is at step 0. */
GROUP_KERNEL void
learn_shapes (global const LmpModelUpdate *updates, global const float *descriptors,
              global const float *variants, global LmpShapeFilter *filters)
{
  local float4 scratch[GROUP_SIZE];
  global const LmpModelUpdate *update = updates + TASK (1);
  int axis = TASK (0);
  float rate = update->shape_rate;
  global LmpShapeFilter *filter = filters + update->slot * LMP_AXES + axis;
  if (rate == 0)
    return;

  Steps patches = make_steps (descriptors, update->measurement, variants, update->region, axis);
  float8 energy[LMP_REACH] = { 0 };
  float2 shifts[LMP_REACH];

  for (int k = 0; k < LMP_REACH; k++) {
    float phase = step_omega (k + 1) * update->shape[axis];
    shifts[k] = rate * (float2) (cos (phase), sin (phase));
  }
  GROUP_FOR (run, RUNS) {
    float8 re[LMP_REACH], im[LMP_REACH];

    transform_run (&patches, run, re, im);
#pragma unroll
    for (int k = 0; k < LMP_REACH; k++) {
      RUN8 (global, filter->real[k], run) = (1 - rate) * RUN8 (global, filter->real[k], run) +
                                            re[k] * shifts[k].x - im[k] * shifts[k].y;
      RUN8 (global, filter->imaginary[k], run) =
          (1 - rate) * RUN8 (global, filter->imaginary[k], run) + im[k] * shifts[k].x +
          re[k] * shifts[k].y;
      energy[k] += re[k] * re[k] + im[k] * im[k];
    }
  }
  for (int k = 0; k < LMP_REACH; k++) {
    float total = group_sum (sum8 (energy[k]), scratch);

    if (LANE == 0)
      filter->energy[k] += rate * (total - filter->energy[k]);
  }
}
