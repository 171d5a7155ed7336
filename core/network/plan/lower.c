#include "core/network/plan/layers.h"
#include "core/network/plan/passes.h"
#include "core/network/plan/shapes.h"
#include "core/network/refuse.h"

#define MAX_MAPS 4096

static const struct {
  LmpTensor (*lower) (const LmpLowering *self);
  gboolean needs_map; /* as its first operand */
} operators[LMP_N_OPS] = {
  [LMP_OP_ADD] = { lmp_lower_arithmetic, TRUE },
  [LMP_OP_ATTEND] = { lmp_lower_attend, TRUE },
  [LMP_OP_CONCAT] = { lmp_lower_concat, FALSE },
  [LMP_OP_CONV] = { lmp_lower_conv, TRUE },
  [LMP_OP_EXP] = { lmp_lower_activation, TRUE },
  [LMP_OP_GATHER] = { lmp_lower_gather, FALSE },
  [LMP_OP_IDENTITY] = { lmp_lower_identity, FALSE },
  [LMP_OP_MAT_MUL] = { lmp_lower_mat_mul, TRUE },
  [LMP_OP_MAX_POOL] = { lmp_lower_max_pool, TRUE },
  [LMP_OP_MUL] = { lmp_lower_arithmetic, TRUE },
  [LMP_OP_RELU] = { lmp_lower_activation, TRUE },
  [LMP_OP_RESHAPE] = { lmp_lower_reshape, TRUE },
  [LMP_OP_RESIZE] = { lmp_lower_resize, TRUE },
  [LMP_OP_SHAPE] = { lmp_lower_shape, TRUE },
  [LMP_OP_SIGMOID] = { lmp_lower_activation, TRUE },
  [LMP_OP_SLICE] = { lmp_lower_slice, TRUE },
  [LMP_OP_TRANSPOSE] = { lmp_lower_transpose, TRUE },
  [LMP_OP_UNSQUEEZE] = { lmp_lower_unsqueeze, FALSE },
};

static void
lower_constants (const LmpGraph *graph, LmpTensor *tensors)
{
  for (guint i = 0; i < graph->values->len; i++) {
    const LmpValue *value = lmp_graph_get_value (graph, i);

    if (value->kind == LMP_VALUE_FLOATS)
      tensors[i] = (LmpTensor){ LMP_TENSOR_FLOATS, .floats = value };
    else if (value->kind == LMP_VALUE_INTEGERS)
      tensors[i] = (LmpTensor){ LMP_TENSOR_INTEGERS, .integers = value->integers };
  }
}

static gboolean
lower_inputs (LmpLowering *self, const LmpPlanOptions *options, LmpTensor *tensors, GError **error)
{
  const LmpGraph *graph = self->plan->graph;

  for (guint i = 0; i < graph->inputs->len; i++) {
    int index = g_array_index (graph->inputs, int, i);
    const LmpValue *value = lmp_graph_get_value (graph, index);
    const gint64 *shape = value->shape.at;
    gint64 width = i == 0 && options->width != 0 ? options->width : shape[3];
    gint64 height = i == 0 && options->height != 0 ? options->height : shape[2];

    self->resized |= (shape[3] != 0 && width != shape[3]) || (shape[2] != 0 && height != shape[2]);
    tensors[index] = lmp_tensor_new_map (self->plan, width, height, shape[1]);
    if (tensors[index].kind != LMP_TENSOR_MAP)
      return lmp_network_refuse_value (value->name, error);
    g_array_append_val (self->plan->inputs, tensors[index].map);
  }
  return TRUE;
}

static gboolean
lower_node (LmpLowering *self, const LmpNode *node, LmpTensor *tensors, GError **error)
{
  self->node = node;
  for (int i = 0; i < LMP_MAX_OPERANDS; i++)
    self->operands[i] = node->operands[i] != LMP_NONE ? tensors[node->operands[i]]
                                                      : (LmpTensor){ LMP_TENSOR_ABSENT };
  if (!operators[node->op].needs_map || self->operands[0].kind == LMP_TENSOR_MAP)
    tensors[node->result] = operators[node->op].lower (self);
  if (tensors[node->result].kind == LMP_TENSOR_ABSENT)
    return lmp_network_refuse_use (lmp_op_get_name (node->op),
                                   lmp_graph_get_value (self->plan->graph, node->result)->name,
                                   error);
  return self->plan->maps->len <= MAX_MAPS || lmp_network_refuse_size (error);
}

static int
compare_channels (gconstpointer a, gconstpointer b, gpointer plan)
{
  return lmp_plan_get_map (plan, ((const LmpTensor *) a)->map)->channels -
         lmp_plan_get_map (plan, ((const LmpTensor *) b)->map)->channels;
}

static gboolean
lower_outputs (LmpPlan *plan, const LmpPlanOptions *options, const LmpTensor *tensors,
               GError **error)
{
  LmpTensor outputs[LMP_MAX_PORTS];
  guint count = plan->graph->outputs->len;
  const char *name = NULL;

  for (guint i = 0; i < count; i++) {
    int index = g_array_index (plan->graph->outputs, int, i);

    name = lmp_graph_get_value (plan->graph, index)->name;
    outputs[i] = tensors[index];
    if (outputs[i].kind != LMP_TENSOR_MAP)
      return lmp_network_refuse_value (name, error);
  }
  if (options->join_outputs && count > 1) {
    g_qsort_with_data (outputs, count, sizeof *outputs, compare_channels, plan);
    outputs[0] = lmp_tensor_concatenate (plan, outputs, count, TRUE);
    if (outputs[0].kind != LMP_TENSOR_MAP)
      return lmp_network_refuse_value (name, error);
    count = 1;
  }
  for (guint i = 0; i < count; i++) {
    int map = lmp_tensor_detach (plan, &outputs[i]);

    g_array_append_val (plan->outputs, map);
  }
  return TRUE;
}

gboolean
lmp_plan_lower (LmpPlan *plan, const LmpPlanOptions *options, GError **error)
{
  const LmpGraph *graph = plan->graph;
  g_autofree LmpTensor *tensors = g_new0 (LmpTensor, graph->values->len);
  LmpLowering lowering = { plan };

  lower_constants (graph, tensors);
  if (!lower_inputs (&lowering, options, tensors, error))
    return FALSE;
  for (guint i = 0; i < graph->nodes->len; i++)
    if (!lower_node (&lowering, &g_array_index (graph->nodes, LmpNode, i), tensors, error))
      return FALSE;
  return lower_outputs (plan, options, tensors, error);
}
