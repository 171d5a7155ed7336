#include "core/network/graph.h"

#include "core/network/refuse.h"

#define MAX_NAME 256
#define MAX_ELEMENTS (1 << 28)

static const struct {
  const char *name;
  int least_operands, most_operands;
} operators[LMP_N_OPS] = {
  [LMP_OP_ADD] = { "Add", 2, 2 },
  [LMP_OP_ATTEND] = { "SelfAttention", 1, 1 },
  [LMP_OP_CONCAT] = { "Concat", 1, LMP_MAX_OPERANDS },
  [LMP_OP_CONV] = { "Conv", 2, 3 },
  [LMP_OP_EXP] = { "Exp", 1, 1 },
  [LMP_OP_GATHER] = { "Gather", 2, 2 },
  [LMP_OP_IDENTITY] = { "Identity", 1, 1 },
  [LMP_OP_MAT_MUL] = { "MatMul", 2, 2 },
  [LMP_OP_MAX_POOL] = { "MaxPool", 1, 1 },
  [LMP_OP_MUL] = { "Mul", 2, 2 },
  [LMP_OP_RELU] = { "Relu", 1, 1 },
  [LMP_OP_RESHAPE] = { "Reshape", 2, 2 },
  [LMP_OP_RESIZE] = { "Resize", 3, 3 },
  [LMP_OP_SHAPE] = { "Shape", 1, 1 },
  [LMP_OP_SIGMOID] = { "Sigmoid", 1, 1 },
  [LMP_OP_SLICE] = { "Slice", 4, 5 },
  [LMP_OP_TRANSPOSE] = { "Transpose", 1, 1 },
  [LMP_OP_UNSQUEEZE] = { "Unsqueeze", 1, 2 },
};

static void
clear_value (gpointer data)
{
  LmpValue *value = data;

  g_free (value->name);
  g_free (value->floats);
}

static void
clear_graph (gpointer data)
{
  LmpGraph *self = data;

  g_hash_table_unref (self->names);
  g_array_unref (self->values);
  g_array_unref (self->nodes);
  g_array_unref (self->inputs);
  g_array_unref (self->outputs);
}

LmpGraph *
lmp_graph_new (void)
{
  LmpGraph *self = g_atomic_rc_box_new0 (LmpGraph);

  self->values = g_array_new (FALSE, FALSE, sizeof (LmpValue));
  g_array_set_clear_func (self->values, clear_value);
  self->nodes = g_array_new (FALSE, FALSE, sizeof (LmpNode));
  self->inputs = g_array_new (FALSE, FALSE, sizeof (int));
  self->outputs = g_array_new (FALSE, FALSE, sizeof (int));
  self->names = g_hash_table_new (g_str_hash, g_str_equal);
  for (int c = 0; c < 3; c++)
    self->scale[c] = 1;
  return self;
}

LmpGraph *
lmp_graph_ref (LmpGraph *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
lmp_graph_unref (LmpGraph *self)
{
  g_atomic_rc_box_release_full (self, clear_graph);
}

static gboolean
check_value (const LmpGraph *self, const char *name, const LmpValue *value, GError **error)
{
  gboolean is_input = value->kind == LMP_VALUE_INPUT;

  if (self->values->len == LMP_MAX_VALUES || (is_input && self->inputs->len == LMP_MAX_PORTS))
    return lmp_network_refuse_size (error);
  if (name != NULL && (strlen (name) > MAX_NAME || g_hash_table_contains (self->names, name)))
    return lmp_network_refuse_value (name, error);
  return !is_input || value->shape.count == 4 || lmp_network_refuse_value (name, error);
}

int
lmp_graph_add_value (LmpGraph *self, const char *name, LmpValue value, GError **error)
{
  int index = self->values->len;

  if (!check_value (self, name, &value, error)) {
    g_free (value.floats);
    return LMP_NONE;
  }
  value.name = g_strdup (name);
  g_array_append_val (self->values, value);
  if (name != NULL)
    g_hash_table_insert (self->names, value.name, GINT_TO_POINTER (index));
  if (value.kind == LMP_VALUE_INPUT)
    g_array_append_val (self->inputs, index);
  return index;
}

int
lmp_graph_add_node (LmpGraph *self, const char *name, LmpNode node, GError **error)
{
  if (node.n_operands < operators[node.op].least_operands ||
      node.n_operands > operators[node.op].most_operands) {
    lmp_network_refuse_use (lmp_op_get_name (node.op), name, error);
    return LMP_NONE;
  }
  for (int i = node.n_operands; i < LMP_MAX_OPERANDS; i++)
    node.operands[i] = LMP_NONE;
  node.result = lmp_graph_add_value (self, name, (LmpValue){ LMP_VALUE_COMPUTED }, error);
  if (node.result != LMP_NONE)
    g_array_append_val (self->nodes, node);
  return node.result;
}

gboolean
lmp_graph_add_output (LmpGraph *self, const char *name, GError **error)
{
  if (self->outputs->len == LMP_MAX_PORTS)
    return lmp_network_refuse_size (error);

  int value = lmp_graph_find (self, name, error);
  if (value != LMP_NONE)
    g_array_append_val (self->outputs, value);
  return value != LMP_NONE;
}

int
lmp_graph_find (const LmpGraph *self, const char *name, GError **error)
{
  gpointer index;

  if (name != NULL && g_hash_table_lookup_extended (self->names, name, NULL, &index))
    return GPOINTER_TO_INT (index);
  lmp_network_refuse_value (name, error);
  return LMP_NONE;
}

const char *
lmp_op_get_name (LmpOp op)
{
  return operators[op].name;
}

gint64
lmp_shape_count (const LmpTuple *shape)
{
  gint64 count = 1;

  for (int i = 0; i < shape->count; i++) {
    if (shape->at[i] < 0 || shape->at[i] > MAX_ELEMENTS || count * shape->at[i] > MAX_ELEMENTS)
      return -1;
    count *= shape->at[i];
  }
  return count;
}

gboolean
lmp_tuple_equal (const LmpTuple *a, const LmpTuple *b)
{
  return a->count == b->count && memcmp (a->at, b->at, a->count * sizeof *a->at) == 0;
}
