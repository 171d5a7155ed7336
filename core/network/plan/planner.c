#include "core/network/plan/planner.h"

#include "core/network/plan/passes.h"
#include "core/network/refuse.h"

#define MAX_WEIGHTS (1 << 25)
#define MAX_WORK 1e11 /* multiply-adds for one item: a few seconds of a processor's time */

/* A small file can use the same weights many times, and on large maps. */
static gboolean
is_affordable (const LmpPlan *self)
{
  double weights = 0, work = 0;

  for (guint i = 0; i < self->steps->len; i++) {
    const LmpStep *step = lmp_plan_get_step (self, i);
    const LmpMap *input = lmp_plan_get_map (self, step->input);
    const LmpMap *output = lmp_plan_get_map (self, step->output);
    double channels = lmp_round_up (output->channels, LMP_PANEL);
    double taps = step->window.width * step->window.height;
    double each = step->dense.present ? channels * lmp_plan_get_depth (self, step) : 0;

    if (step->depthwise.present || step->kind == LMP_STEP_RESAMPLE)
      each += taps * lmp_round_up (input->channels, LMP_PANEL);
    weights += each;
    if (step->kind == LMP_STEP_ATTEND)
      each = (double) input->width * input->height * input->channels;
    work += each * output->width * output->height;
  }
  return weights <= MAX_WEIGHTS && work <= MAX_WORK;
}

LmpPlan *
lmp_plan_new (LmpGraph *graph, const LmpPlanOptions *options, GError **error)
{
  g_autoptr (LmpPlan) self = g_new0 (LmpPlan, 1);

  self->graph = lmp_graph_ref (graph);
  self->maps = g_array_new (FALSE, FALSE, sizeof (LmpMap));
  self->steps = g_array_new (FALSE, FALSE, sizeof (LmpStep));
  self->inputs = g_array_new (FALSE, FALSE, sizeof (int));
  self->outputs = g_array_new (FALSE, FALSE, sizeof (int));
  if (!lmp_plan_lower (self, options, error))
    return NULL;
  lmp_plan_fuse (self);
  if (!is_affordable (self) || !lmp_plan_place (self)) {
    lmp_network_refuse_size (error);
    return NULL;
  }
  return g_steal_pointer (&self);
}

void
lmp_plan_free (LmpPlan *self)
{
  g_array_unref (self->maps);
  g_array_unref (self->steps);
  g_array_unref (self->inputs);
  g_array_unref (self->outputs);
  lmp_graph_unref (self->graph);
  g_free (self);
}
