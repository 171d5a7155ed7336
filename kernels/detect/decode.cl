/* Turns the outputs of a network's last convolutions into a short list of boxes. */
#include "kernels/detect/heads.h"

#define SIGMOID(x) (1 / (1 + exp (-(x))))

global const float *
find_channels (global const float *arena, LmpChannels channels, int cell)
{
  return arena + channels.offset + cell * channels.stride;
}

/* The mean of a softmax over @count bins, which stand for 0, 1, 2... A single bin is the distance.
 */
float
decode_distance (global const float *bins, int count)
{
  float largest = bins[0], total = 0, moment = 0;

  if (count == 1)
    return bins[0];
  for (int i = 1; i < count; i++)
    largest = fmax (largest, bins[i]);
  for (int i = 0; i < count; i++) {
    float weight = exp (bins[i] - largest);

    total += weight;
    moment += weight * i;
  }
  return moment / total;
}

/* The centre and the size, in cells. The centre is counted from the corner of the box's own cell.
 */
float4
decode_box (global const float *raw, int coding, int bins, float2 anchor)
{
  if (coding == LMP_BOX_FROM_DISTANCES) {
    float2 before = (float2) (decode_distance (raw, bins), decode_distance (raw + bins, bins));
    float2 after =
        (float2) (decode_distance (raw + 2 * bins, bins), decode_distance (raw + 3 * bins, bins));

    return (float4) (0.5f + (after - before) / 2, before + after);
  }

  float4 box = vload4 (0, raw);
  if (coding == LMP_BOX_FROM_LOGARITHMS)
    return (float4) (box.xy, exp (box.zw));
  box = 2 * SIGMOID (box);
  return (float4) (box.xy - 0.5f, box.zw * box.zw * anchor);
}

/* Each cell offers the best of the wanted classes. @list holds a count and then the predictions, in
 * no order, and has room for all. Items: the cells of all heads. */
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

  float score = 1;
  if (head.objectness.stride > 0)
    score = SIGMOID (*find_channels (arena, head.objectness, cell));
  if (!(score >= least_score))
    return;

  global const float *classes = find_channels (arena, head.classes, cell);
  int best = 0;
  for (int i = 1; i < n_wanted; i++)
    if (classes[wanted[i].channel] > classes[wanted[best].channel])
      best = i;
  score *= SIGMOID (classes[wanted[best].channel]);
  if (!(score >= least_score))
    return;

  float4 box = decode_box (find_channels (arena, head.box, cell), heads.coding, heads.bins,
                           (float2) (head.anchor_w, head.anchor_h) / head.stride);
  box = (box + (float4) (cell % head.columns, cell / head.columns, 0, 0)) * head.stride;
  if (all (isfinite (box)))
    ((global LmpPrediction *) (list + 1))[atomic_inc (list)] =
        (LmpPrediction){ box.x, box.y, box.z, box.w, score, wanted[best].label, tile };
}
