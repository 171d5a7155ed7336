/* A graph at one input size, as a short list of steps over feature maps in one arena. Making a plan
 * needs no device, and is where shapes, attributes and limits are checked:
 *
 *   lower.c    turns each node into steps, and works out shapes and small constants
 *   fuse.c     merges steps, so that fewer maps pass through memory
 *   arena.c    gives each map its place; maps that are never needed together share one
 *
 * A map is stored pixel by pixel, with the channels innermost, whatever order the graph gives its
 * axes. So Transpose and Reshape cost nothing, and the parts of a Concat are written in place. */
#pragma once

#include "core/network/graph.h"

#define LMP_MAX_ARENA (1 << 28) /* floats, for a whole batch */

typedef struct {
  int width, height, channels;
  int parent; /* the concatenation that it is a part of, the map that it is a slice of, or LMP_NONE
               */
  int first_pixel, first_channel; /* where it lies in its parent */

  /* Its place, in floats. Item i of a batch of n starts at n * block + i * item_stride + start. */
  int block, item_stride, start, pixel_stride;
} LmpMap;

typedef enum {
  LMP_STEP_CONVOLVE, /* a depthwise filter, a dense one, or the first and then the second */
  LMP_STEP_RESAMPLE, /* the largest in each window; with a window of one pixel, a copy */
  LMP_STEP_PACK,     /* lays out a map as a dense filter's weights, a pixel for each output */
  LMP_STEP_ATTEND,
} LmpStepKind;

/* The arrays belong to the graph, and are in its order. */
typedef struct {
  gboolean present;
  const float *weights; /* NULL if they are computed: see LmpStep's packed */
  const float *bias;    /* or NULL */
  int activation;
  int pitch; /* weights from one output to the next */
} LmpFilter;

/* Any step ends by adding the map @other to its result, or multiplying by it. */
typedef struct {
  LmpStepKind kind;
  int input, output, other, packed; /* maps; the last two may be LMP_NONE */
  gboolean multiplies;
  LmpKernelWindow window; /* of the first filter; a dense one that comes second sees one pixel */
  LmpFilter depthwise, dense;
  int zoom, activation; /* for resampling: how often the input's pixels are repeated */
} LmpStep;

typedef struct {
  int width, height; /* of the first input; 0 for what the graph says */
  /* Makes one output of all, whose channels are theirs: the output with the fewest comes first. */
  gboolean join_outputs;
} LmpPlanOptions;

typedef struct {
  LmpGraph *graph;
  GArray *maps;    /* LmpMap */
  GArray *steps;   /* LmpStep */
  GArray *inputs;  /* int: maps, in the graph's order, with no gaps between pixels or items */
  GArray *outputs; /* likewise */
  int arena;       /* floats for each item of a batch */
} LmpPlan;

static inline LmpMap *
lmp_plan_get_map (const LmpPlan *self, int index)
{
  return &g_array_index (self->maps, LmpMap, index);
}

static inline LmpStep *
lmp_plan_get_step (const LmpPlan *self, int index)
{
  return &g_array_index (self->steps, LmpStep, index);
}

static inline int
lmp_round_up (int value, int unit)
{
  return (value + unit - 1) / unit * unit;
}

/* How many inputs each output of the step's dense filter sums. */
static inline int
lmp_plan_get_depth (const LmpPlan *self, const LmpStep *step)
{
  int taps = step->depthwise.present ? 1 : step->window.width * step->window.height;

  return taps * lmp_plan_get_map (self, step->input)->channels;
}
