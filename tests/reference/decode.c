#include "tests/reference/decode.h"

#include <math.h>

static double
sigmoid (double x)
{
  return 1 / (1 + exp (-x));
}

static double
find_distance (const float *bins, int count)
{
  double total = 0, moment = 0;

  for (int i = 0; i < count; i++) {
    total += exp ((double) bins[i]);
    moment += exp ((double) bins[i]) * i;
  }
  return count > 1 ? moment / total : bins[0];
}

/* The centre and the size along one @axis, for the cell at @place. */
static void
decode_axis (const LmpHeads *heads, const LmpHead *head, const float *raw, int axis, int place,
             float *centre, float *size)
{
  if (heads->coding == LMP_BOX_FROM_LOGARITHMS) {
    *centre = (place + raw[axis]) * head->stride;
    *size = expf (raw[2 + axis]) * head->stride;
  } else if (heads->coding == LMP_BOX_FROM_ANCHOR) {
    *centre = (2 * sigmoid (raw[axis]) - 0.5 + place) * head->stride;
    *size = pow (2 * sigmoid (raw[2 + axis]), 2) * (axis == 0 ? head->anchor_w : head->anchor_h);
  } else {
    double from = place + 0.5 - find_distance (raw + axis * heads->bins, heads->bins);
    double to = place + 0.5 + find_distance (raw + (2 + axis) * heads->bins, heads->bins);

    *centre = (from + to) / 2 * head->stride;
    *size = (to - from) * head->stride;
  }
}

GArray *
reference_decode (const float *arena, const LmpHeads *heads, const LmpWantedClass *wanted,
                  int n_wanted, double least_score)
{
  GArray *all = g_array_new (FALSE, FALSE, sizeof (LmpPrediction));

  for (int h = 0; h < heads->count; h++) {
    const LmpHead *head = &heads->at[h];
    int end = h + 1 < heads->count ? head[1].first_cell : heads->cells;

    for (int cell = 0; cell < end - head->first_cell; cell++) {
      const float *raw = arena + head->box.offset + cell * head->box.stride;
      const float *classes = arena + head->classes.offset + cell * head->classes.stride;
      const float *object = arena + head->objectness.offset + cell * head->objectness.stride;
      LmpPrediction best = { 0 };

      for (int i = 0; i < n_wanted; i++) {
        double score = sigmoid (classes[wanted[i].channel]) *
                       (head->objectness.stride > 0 ? sigmoid (*object) : 1);

        if (score > best.score)
          best = (LmpPrediction){ .score = score, .label = wanted[i].label };
      }
      decode_axis (heads, head, raw, 0, cell % head->columns, &best.x, &best.w);
      decode_axis (heads, head, raw, 1, cell / head->columns, &best.y, &best.h);
      if (best.score >= least_score)
        g_array_append_val (all, best);
    }
  }
  return all;
}
