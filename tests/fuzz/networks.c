#include "tests/fuzz/networks.h"

#include "core/network/graph-file.h"
#include "core/network/plan/planner.h"
#include "core/network/tiling.h"
#include "core/network/weights.h"
#include "tests/network/wire.h"

void
fuzz_add_networks (GPtrArray *seeds, const char *const *samples)
{
  for (; *samples != NULL; samples++)
    g_ptr_array_add (seeds, wire_encode (*samples));
}

static gint64
find_end (const LmpMap *map)
{
  return (gint64) map->start + ((gint64) map->width * map->height - 1) * map->pixel_stride +
         map->channels;
}

/* Kernels check no address, so the plan must be right. Parts of one concatenation share a block. */
static void
check_maps (const LmpPlan *plan, const LmpStep *step)
{
  const int maps[] = { step->output, step->input, step->other, step->packed };
  const LmpMap *output = lmp_plan_get_map (plan, step->output);

  for (gsize i = 0; i < G_N_ELEMENTS (maps); i++) {
    if (maps[i] == LMP_NONE)
      continue;

    const LmpMap *map = lmp_plan_get_map (plan, maps[i]);
    g_assert_cmpint (find_end (map), <=, map->item_stride);
    g_assert_cmpint (map->block + map->item_stride + LMP_PANEL, <=, plan->arena);
    g_assert_true (
        i == 0 || map->block + map->item_stride <= output->block ||
        output->block + output->item_stride <= map->block ||
        (map->parent != LMP_NONE && output->parent != LMP_NONE && map->start != output->start));
  }
}

static void
check_convolution (const LmpPlan *plan, const LmpStep *step, gboolean gpu_form)
{
  g_autoptr (GArray) weights = g_array_new (FALSE, FALSE, sizeof (float));
  LmpLayer layer = { .depth = lmp_plan_get_depth (plan, step) };
  int outputs = lmp_round_up (lmp_plan_get_map (plan, step->output)->channels, LMP_PANEL);

  lmp_weights_pack (weights, plan, step, gpu_form, &layer);
  g_assert_cmpint (lmp_tiling_choose (plan, step, gpu_form, &layer), >, 0);
  if (!gpu_form) {
    g_assert_cmpint (layer.tile * lmp_round_up (layer.depth, LMP_PANEL), <=, LMP_CPU_TILE);
  } else if (step->dense.present) {
    g_assert_cmpint (layer.tile * layer.depth, <=, LMP_GPU_TILE);
    g_assert_cmpint (layer.tile * layer.shares * outputs, <=, LMP_GPU_TILE);
  }
}

gboolean
fuzz_plan (LmpGraph *graph, LmpPlanOptions options)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LmpPlan) plan = lmp_plan_new (graph, &options, &error);

  if (plan == NULL)
    return fuzz_check_refusal (error);
  for (guint i = 0; i < plan->steps->len; i++) {
    const LmpStep *step = lmp_plan_get_step (plan, i);

    check_maps (plan, step);
    for (int form = 0; form < 2 && step->kind == LMP_STEP_CONVOLVE; form++)
      check_convolution (plan, step, form);
  }
  return TRUE;
}

gboolean
fuzz_network (GBytes *input)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LmpGraph) graph = lmp_graph_read (input, &error);

  if (graph == NULL)
    return fuzz_check_refusal (error);
  fuzz_plan (graph, (LmpPlanOptions){ 96, 64, .join_outputs = TRUE });
  return fuzz_plan (graph, (LmpPlanOptions){ 0 });
}
