#include "core/detect/network/onnx-index.h"

#include <math.h>

#include "core/network/formats/message.h"
#include "core/network/formats/onnx.h"

#define LONGEST_DETOUR 4 /* nodes; it also ends a search in a graph that runs in a circle */
#define MOST_CHANNELS (1 << 16)

LmpOnnxIndex
lmp_onnx_index_make (const Onnx__Graph *graph)
{
  LmpOnnxIndex self = { g_hash_table_new (g_str_hash, g_str_equal),
                        g_hash_table_new (g_str_hash, g_str_equal) };

  for (gsize i = 0; i < graph->n_nodes; i++)
    for (gsize k = 0; k < graph->nodes[i]->n_outputs; k++)
      g_hash_table_insert (self.producers, graph->nodes[i]->outputs[k], graph->nodes[i]);
  for (gsize i = 0; i < graph->n_initializers; i++)
    g_hash_table_insert (self.initializers, graph->initializers[i]->name, graph->initializers[i]);
  return self;
}

void
lmp_onnx_index_clear (LmpOnnxIndex *self)
{
  g_hash_table_unref (self->producers);
  g_hash_table_unref (self->initializers);
}

gboolean
lmp_onnx_node_is (const Onnx__Node *node, const char *op)
{
  return node != NULL && g_str_equal (node->op, op);
}

const char *
lmp_onnx_node_get_input (const Onnx__Node *node, guint input)
{
  return node != NULL && input < node->n_inputs ? node->inputs[input] : NULL;
}

const Onnx__Attribute *
lmp_onnx_node_get_attribute (const Onnx__Node *node, const char *name)
{
  for (gsize i = 0; node != NULL && i < node->n_attributes; i++)
    if (g_str_equal (node->attributes[i]->name, name))
      return node->attributes[i];
  return NULL;
}

const Onnx__Node *
lmp_onnx_find_producer (const LmpOnnxIndex *self, const char *name)
{
  return name != NULL ? g_hash_table_lookup (self->producers, name) : NULL;
}

const Onnx__Node *
lmp_onnx_step_back (const LmpOnnxIndex *self, const Onnx__Node *node, guint input, const char *op)
{
  const Onnx__Node *producer = lmp_onnx_find_producer (self, lmp_onnx_node_get_input (node, input));

  return op == NULL || lmp_onnx_node_is (producer, op) ? producer : NULL;
}

const Onnx__Tensor *
lmp_onnx_find_constant (const LmpOnnxIndex *self, const char *name)
{
  for (int i = 0; i < LONGEST_DETOUR && name != NULL; i++) {
    const Onnx__Node *node = lmp_onnx_find_producer (self, name);

    if (node == NULL)
      return g_hash_table_lookup (self->initializers, name);
    if (lmp_onnx_node_is (node, "Constant") && node->n_attributes == 1)
      return node->attributes[0]->tensor;
    name = lmp_onnx_node_is (node, "Identity") ? lmp_onnx_node_get_input (node, 0) : NULL;
  }
  return NULL;
}

int
lmp_onnx_count_channels (const LmpOnnxIndex *self, const char *name)
{
  const Onnx__Node *node = lmp_onnx_find_producer (self, name);

  if (lmp_onnx_node_is (node, "Mul") || lmp_onnx_node_is (node, "Relu"))
    node = lmp_onnx_step_back (self, node, 0, NULL);
  if (!lmp_onnx_node_is (node, "Conv"))
    return 0;

  const Onnx__Tensor *weights = lmp_onnx_find_constant (self, lmp_onnx_node_get_input (node, 1));
  if (weights == NULL || weights->n_dims == 0 || weights->dims[0] > MOST_CHANNELS)
    return 0;
  return MAX (weights->dims[0], 0);
}

gboolean
lmp_onnx_get_split_sizes (const LmpOnnxIndex *self, const Onnx__Node *split, LmpTuple *sizes)
{
  const Onnx__Attribute *attribute = lmp_onnx_node_get_attribute (split, "split");
  const Onnx__Tensor *tensor = lmp_onnx_find_constant (self, lmp_onnx_node_get_input (split, 1));

  if (attribute != NULL)
    return lmp_message_get_tuple (attribute->integers, attribute->n_integers, sizes);
  if (tensor == NULL || tensor->type != LMP_ONNX_INT64)
    return FALSE;
  if (!tensor->has_raw)
    return lmp_message_get_tuple (tensor->integers, tensor->n_integers, sizes);
  if (tensor->raw.len == 0 || tensor->raw.len > sizeof sizes->at)
    return FALSE;
  *sizes = (LmpTuple){ tensor->raw.len / sizeof *sizes->at };
  memcpy (sizes->at, tensor->raw.data, tensor->raw.len);
  return TRUE;
}

float
lmp_onnx_tensor_get_float (const Onnx__Tensor *tensor, gsize index)
{
  float value = NAN;

  if (tensor == NULL || tensor->type != LMP_ONNX_FLOAT)
    return NAN;
  if (tensor->has_raw && index < tensor->raw.len / sizeof value)
    memcpy (&value, tensor->raw.data + index * sizeof value, sizeof value);
  else if (!tensor->has_raw && index < tensor->n_floats)
    value = tensor->floats[index];
  return value;
}
