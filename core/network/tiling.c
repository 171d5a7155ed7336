#include "core/network/tiling.h"

#define CPU_TASKS 8     /* at least, so that the cores finish together */
#define CPU_STRIP 8     /* pixels that the depthwise filter takes at once */
#define CPU_OUTPUT 8192 /* floats that a task writes, at most */
#define GPU_TASKS 128   /* at least, to occupy a large GPU */
#define GPU_LANES 256
#define LEAST_SHARE 8 /* terms; for fewer, adding the shares costs more than it saves */

static int
tile_cpu_convolution (const LmpMap *output, int depth)
{
  int fitting = LMP_CPU_TILE / lmp_round_up (depth, LMP_PANEL);
  int pixels = MIN (output->width * output->height / CPU_TASKS, CPU_OUTPUT / output->channels);
  int wanted = lmp_round_up (MAX (pixels, 1), CPU_STRIP);

  return MIN (wanted, fitting - fitting % CPU_STRIP);
}

static void
tile_gpu_convolution (const LmpMap *output, LmpLayer *layer)
{
  int columns = lmp_round_up (output->channels, LMP_PANEL) / 4;
  int fitting = MIN (GPU_LANES / columns, LMP_GPU_TILE / LMP_QUAD / layer->depth);
  int quads = CLAMP (output->width * output->height / LMP_QUAD / GPU_TASKS, 1, fitting);

  layer->tile = quads * LMP_QUAD;
  layer->shares = MAX (MIN (GPU_LANES / (columns * quads), layer->depth / LEAST_SHARE), 1);
}

int
lmp_tiling_choose (const LmpPlan *plan, const LmpStep *step, gboolean gpu_form, LmpLayer *layer)
{
  const LmpMap *map =
      lmp_plan_get_map (plan, step->kind == LMP_STEP_PACK ? step->input : step->output);

  if (step->kind == LMP_STEP_PACK)
    layer->tile = LMP_PANEL;
  else if (gpu_form && step->dense.present)
    tile_gpu_convolution (map, layer);
  else if (gpu_form)
    layer->tile = MAX (GPU_LANES / map->channels, 1);
  else if (step->kind == LMP_STEP_CONVOLVE)
    layer->tile = tile_cpu_convolution (map, layer->depth);
  else
    layer->tile = MAX (CPU_OUTPUT / map->channels, 1);
  return (map->width * map->height + layer->tile - 1) / layer->tile;
}
