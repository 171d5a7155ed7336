#include "core/detect/network/onnx-blocks.h"

#include <math.h>

#include "core/network/formats/message.h"
#include "core/network/refuse.h"

#define SCALE_TOLERANCE 1e-4

/* The parts of each head, in their order. */
enum {
  QUERIES,
  KEYS,
  VALUES,
  N_PARTS
};

static gboolean
has_axis (const Onnx__Node *node, int axis, int rank)
{
  const Onnx__Attribute *attribute = lmp_onnx_node_get_attribute (node, "axis");

  return attribute != NULL && (attribute->integer == axis || attribute->integer == axis - rank);
}

/* The Split of heads whose @part is the @input of @node, or NULL. */
static const Onnx__Node *
find_heads (const LmpOnnxIndex *index, const Onnx__Node *node, guint input, int part)
{
  const Onnx__Node *split = lmp_onnx_step_back (index, node, input, "Split");
  LmpTuple sizes;

  if (split == NULL || split->n_outputs != N_PARTS || !has_axis (split, 2, 4) ||
      !g_str_equal (split->outputs[part], node->inputs[input]) ||
      !lmp_onnx_get_split_sizes (index, split, &sizes))
    return NULL;
  return lmp_tuple_equal (&sizes, &LMP_TUPLE (LMP_KEY_DEPTH, LMP_KEY_DEPTH, LMP_VALUE_DEPTH))
             ? split
             : NULL;
}

/* The Transpose that swaps the last two axes to make an @input of @node, or NULL. */
static const Onnx__Node *
find_swap (const LmpOnnxIndex *index, const Onnx__Node *node, guint input)
{
  const Onnx__Node *transpose = lmp_onnx_step_back (index, node, input, "Transpose");
  const Onnx__Attribute *order = lmp_onnx_node_get_attribute (transpose, "perm");
  LmpTuple axes;

  if (order == NULL || !lmp_message_get_tuple (order->integers, order->n_integers, &axes))
    return NULL;
  return lmp_tuple_equal (&axes, &LMP_TUPLE (0, 1, 3, 2)) ? transpose : NULL;
}

/* If a Mul makes the first input of @node, that Mul, whose factor goes into @scale. Else @node. */
static const Onnx__Node *
pass_scaling (const LmpOnnxIndex *index, const Onnx__Node *node, double *scale)
{
  const Onnx__Node *mul = lmp_onnx_step_back (index, node, 0, "Mul");

  if (mul == NULL)
    return node;
  *scale *= lmp_onnx_tensor_get_float (
      lmp_onnx_find_constant (index, lmp_onnx_node_get_input (mul, 1)), 0);
  return mul;
}

/* The Split of heads, if @mix is values × softmax (queriesᵀ × keys / √depth)ᵀ. Otherwise NULL. */
static const Onnx__Node *
match_attention (const LmpOnnxIndex *index, const Onnx__Node *mix)
{
  double scale = sqrt (LMP_KEY_DEPTH);
  const Onnx__Node *heads = find_heads (index, mix, 0, VALUES);
  const Onnx__Node *softmax = lmp_onnx_step_back (index, find_swap (index, mix, 1), 0, "Softmax");
  const Onnx__Node *products =
      lmp_onnx_step_back (index, pass_scaling (index, softmax, &scale), 0, "MatMul");
  const Onnx__Node *queries = pass_scaling (index, find_swap (index, products, 0), &scale);

  return has_axis (softmax, 3, 4) && fabs (scale - 1) < SCALE_TOLERANCE &&
                 find_heads (index, products, 1, KEYS) == heads &&
                 find_heads (index, queries, 0, QUERIES) == heads
             ? heads
             : NULL;
}

/* An attention block ends twice, each time in a Reshape that gives the pixels back their rows: with
 * what it has mixed, and with the plain values, from which positions are encoded. */
const char *
lmp_onnx_block_get_source (const LmpOnnxIndex *index, const Onnx__Node *node)
{
  if (lmp_onnx_node_is (node, "Split") && has_axis (node, 1, 4))
    return lmp_onnx_node_get_input (node, 0);
  if (!lmp_onnx_node_is (node, "Reshape") || node->n_outputs != 1)
    return NULL;

  const Onnx__Node *mix = lmp_onnx_step_back (index, node, 0, "MatMul");
  const Onnx__Node *heads =
      mix != NULL ? match_attention (index, mix) : find_heads (index, node, 0, VALUES);
  return lmp_onnx_node_get_input (lmp_onnx_step_back (index, heads, 0, "Reshape"), 0);
}

static int
add_slice (LmpGraph *graph, const char *name, int source, gint64 first, gint64 count,
           GError **error)
{
  const gint64 numbers[] = { first, first + count, 1 };
  LmpNode node = { LMP_OP_SLICE, { source }, 1 };

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++) {
    LmpValue value = { LMP_VALUE_INTEGERS, .shape = LMP_TUPLE (1),
                       .integers = LMP_TUPLE (numbers[i]) };

    node.operands[node.n_operands] = lmp_graph_add_value (graph, NULL, value, error);
    if (node.operands[node.n_operands++] == LMP_NONE)
      return LMP_NONE;
  }
  return lmp_graph_add_node (graph, name, node, error);
}

/* Without sizes, the parts are equal. */
static gboolean
read_split (const LmpOnnxIndex *index, const Onnx__Node *node, int source, LmpGraph *graph,
            GError **error)
{
  gint64 equal = lmp_onnx_count_channels (index, node->inputs[0]) / node->n_outputs, first = 0;
  LmpTuple sizes = { MIN (node->n_outputs, LMP_MAX_RANK), { equal, equal, equal, equal } };
  gboolean states_sizes = node->n_inputs > 1 || lmp_onnx_node_get_attribute (node, "split") != NULL;

  if ((states_sizes && !lmp_onnx_get_split_sizes (index, node, &sizes)) ||
      (gsize) sizes.count != node->n_outputs || lmp_shape_count (&sizes) <= 0)
    return lmp_network_refuse_use (node->op, node->outputs[0], error);
  for (int i = 0; i < sizes.count; first += sizes.at[i++])
    if (add_slice (graph, node->outputs[i], source, first, sizes.at[i], error) == LMP_NONE)
      return FALSE;
  return TRUE;
}

static gboolean
read_values (const Onnx__Node *node, int source, int heads, LmpGraph *graph, GError **error)
{
  LmpNode joined = { LMP_OP_CONCAT, .n_operands = heads, .axes = LMP_TUPLE (1) };

  if (heads < 1 || heads > LMP_MAX_OPERANDS)
    return lmp_network_refuse_use (node->op, node->outputs[0], error);
  for (int i = 0; i < heads; i++) {
    joined.operands[i] = add_slice (graph, NULL, source, i * LMP_HEAD_DEPTH + 2 * LMP_KEY_DEPTH,
                                    LMP_VALUE_DEPTH, error);
    if (joined.operands[i] == LMP_NONE)
      return FALSE;
  }
  return lmp_graph_add_node (graph, node->outputs[0], joined, error) != LMP_NONE;
}

gboolean
lmp_onnx_block_read (const LmpOnnxIndex *index, const Onnx__Node *node, LmpGraph *graph,
                     GError **error)
{
  const char *name = lmp_onnx_block_get_source (index, node);
  int source = lmp_graph_find (graph, name, error);

  if (source == LMP_NONE)
    return FALSE;
  if (lmp_onnx_node_is (node, "Split"))
    return read_split (index, node, source, graph, error);
  if (lmp_onnx_step_back (index, node, 0, "MatMul") == NULL)
    return read_values (node, source, lmp_onnx_count_channels (index, name) / LMP_HEAD_DEPTH, graph,
                        error);
  return lmp_graph_add_node (graph, node->outputs[0], (LmpNode){ LMP_OP_ATTEND, { source }, 1 },
                             error) != LMP_NONE;
}
