/* Turns the outputs of a network into a short list of boxes. */
#include "kernels/detect/heads.h"

global const float *
find_channels (global const float *arena, LmpChannels channels, int cell)
{
  return arena + channels.offset + cell * channels.stride;
}

/* Items: the cells of all heads. @list holds a count and then the predictions, in no order. */
kernel void
decode_cells (global const float *arena, LmpHeads heads, global const LmpWantedClass *wanted,
              int n_wanted, float least_score, int tile, global int *list)
{
  int cell = get_global_id (0);
  LmpHead head = heads.at[0];

  if (cell >= heads.cells)
    return;
  for (int i = 1; i < heads.count; i++)
    if (cell >= heads.at[i].first_cell)
      head = heads.at[i];
  cell -= head.first_cell;

  global const float *classes = find_channels (arena, head.classes, cell);
  int best = 0;
  for (int i = 1; i < n_wanted; i++)
    if (classes[wanted[i].channel] > classes[wanted[best].channel])
      best = i;

  float score = *find_channels (arena, head.objectness, cell) * classes[wanted[best].channel];
  if (!(score >= least_score))
    return;

  float4 raw = vload4 (0, find_channels (arena, head.box, cell));
  float2 corner = (float2) (cell % head.columns, cell / head.columns);
  float4 box = (float4) (corner + raw.xy, exp (raw.zw)) * head.stride;
  if (all (isfinite (box)))
    ((global LmpPrediction *) (list + 1))[atomic_inc (list)] =
        (LmpPrediction){ box.x, box.y, box.z, box.w, score, wanted[best].label, tile };
}
