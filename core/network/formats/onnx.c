#include "core/network/formats/onnx.h"

#include <glib/gi18n-lib.h>

#include "core/network/formats/message.h"
#include "core/network/refuse.h"

#define LEAST_OPERATOR_SET 11

G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN); /* as raw tensors are */

/* The @count elements of @tensor, from its raw bytes or else from @field. */
static gboolean
find_elements (const Onnx__Tensor *tensor, gconstpointer field, gsize in_field, gsize count,
               gsize element_size, gconstpointer *elements)
{
  *elements = tensor->has_raw ? tensor->raw.data : field;
  return tensor->has_raw ? tensor->raw.len == count * element_size : in_field == count;
}

static gboolean
read_tensor (LmpGraph *graph, const char *name, const Onnx__Tensor *tensor, GError **error)
{
  LmpValue value = { 0 };
  gconstpointer elements;

  if (!lmp_message_get_tuple (tensor->dims, tensor->n_dims, &value.shape))
    return lmp_network_refuse_value (name, error);

  gint64 count = lmp_shape_count (&value.shape);
  if (count >= 0 && tensor->type == LMP_ONNX_FLOAT &&
      find_elements (tensor, tensor->floats, tensor->n_floats, count, sizeof (float), &elements)) {
    value.kind = LMP_VALUE_FLOATS;
    value.floats = g_memdup2 (elements, count * sizeof (float));
  } else if (count > 0 && count <= LMP_MAX_RANK && tensor->type == LMP_ONNX_INT64 &&
             find_elements (tensor, tensor->integers, tensor->n_integers, count, sizeof (gint64),
                            &elements)) {
    value.kind = LMP_VALUE_INTEGERS;
    value.integers.count = count;
    memcpy (value.integers.at, elements, count * sizeof (gint64));
  } else {
    return lmp_network_refuse_value (name, error);
  }
  return lmp_graph_add_value (graph, name, value, error) != LMP_NONE;
}

gboolean
lmp_onnx_read_initializer (LmpGraph *graph, const Onnx__Tensor *tensor, GError **error)
{
  return read_tensor (graph, tensor->name, tensor, error);
}

gboolean
lmp_onnx_read_input (LmpGraph *graph, const Onnx__Port *port, GError **error)
{
  const Onnx__TensorType *type = port->type != NULL ? port->type->tensor : NULL;
  LmpValue value = { LMP_VALUE_INPUT };
  int known = lmp_graph_find (graph, port->name, NULL);

  /* Older files list their weights among the inputs. */
  if (known != LMP_NONE && lmp_graph_get_value (graph, known)->kind != LMP_VALUE_INPUT)
    return TRUE;
  if (type == NULL || type->type != LMP_ONNX_FLOAT || type->shape == NULL ||
      type->shape->n_dims > LMP_MAX_RANK)
    return lmp_network_refuse_value (port->name, error);
  for (gsize i = 0; i < type->shape->n_dims; i++)
    value.shape.at[value.shape.count++] = MAX (type->shape->dims[i]->size, 0);
  return lmp_graph_add_value (graph, port->name, value, error) != LMP_NONE;
}

static gboolean
is_all_ones (const Onnx__Attribute *attribute)
{
  for (gsize i = 0; i < attribute->n_integers; i++)
    if (attribute->integers[i] != 1)
      return FALSE;
  return TRUE;
}

/* Whether the attribute changes nothing in what the engine computes. */
static gboolean
is_neutral (const Onnx__Attribute *attribute)
{
  static const char *const zero[] = { "allowzero", "ceil_mode", "exclude_outside", NULL };
  static const char *const unused[] = { "cubic_coeff_a", "extrapolation_value",
                                        "storage_order", "coordinate_transformation_mode",
                                        "nearest_mode",  NULL };
  const char *name = attribute->name;

  return g_strv_contains (unused, name) ||
         (g_strv_contains (zero, name) && attribute->integer == 0) ||
         (g_str_equal (name, "dilations") && is_all_ones (attribute)) ||
         (g_str_equal (name, "auto_pad") && g_str_equal (attribute->text, "NOTSET")) ||
         (g_str_equal (name, "mode") && g_str_equal (attribute->text, "nearest"));
}

static gboolean
read_attribute (LmpNode *node, const Onnx__Attribute *attribute)
{
  const struct {
    const char *name;
    LmpTuple *tuple;
  } tuples[] = { { "kernel_shape", &node->kernel },
                 { "strides", &node->strides },
                 { "pads", &node->pads },
                 { "axes", &node->axes },
                 { "perm", &node->axes } };

  for (gsize i = 0; i < G_N_ELEMENTS (tuples); i++)
    if (g_str_equal (attribute->name, tuples[i].name))
      return lmp_message_get_tuple (attribute->integers, attribute->n_integers, tuples[i].tuple);
  if (g_str_equal (attribute->name, "axis"))
    node->axes = LMP_TUPLE (attribute->integer);
  else if (g_str_equal (attribute->name, "group"))
    node->groups = attribute->integer;
  else
    return is_neutral (attribute);
  return TRUE;
}

static const char *
get_text (const Onnx__Node *node, const char *name, const char *otherwise)
{
  for (gsize i = 0; i < node->n_attributes; i++)
    if (g_str_equal (node->attributes[i]->name, name))
      return node->attributes[i]->text;
  return otherwise;
}

/* Whether a Resize by a whole factor repeats each pixel that many times. */
static gboolean
repeats_pixels (const Onnx__Node *node)
{
  const char *coordinates = get_text (node, "coordinate_transformation_mode", "half_pixel");
  const char *rounding = get_text (node, "nearest_mode", "round_prefer_floor");

  return (g_str_equal (coordinates, "asymmetric") && g_str_equal (rounding, "floor")) ||
         (g_str_equal (coordinates, "half_pixel") && g_str_has_prefix (rounding, "round_"));
}

static gboolean
is_standard (const char *domain)
{
  return *domain == '\0' || g_str_equal (domain, "ai.onnx");
}

/* LMP_N_OPS if there is none. */
static LmpOp
find_operator (const Onnx__Node *node)
{
  LmpOp op = 0;

  while (op < LMP_N_OPS && !g_str_equal (node->op, lmp_op_get_name (op)))
    op++;
  return op;
}

static gboolean
is_constant (const Onnx__Node *node)
{
  return g_str_equal (node->op, "Constant");
}

gboolean
lmp_onnx_read_node (LmpGraph *graph, const Onnx__Node *source, GError **error)
{
  const char *name = source->n_outputs > 0 ? source->outputs[0] : "";
  LmpNode node = { find_operator (source), .n_operands = source->n_inputs, .groups = 1 };
  gboolean supported = source->n_outputs == 1 && source->n_inputs <= LMP_MAX_OPERANDS;

  if (is_constant (source))
    return supported && source->n_attributes == 1 && source->attributes[0]->tensor != NULL
               ? read_tensor (graph, name, source->attributes[0]->tensor, error)
               : lmp_network_refuse_use (source->op, name, error);

  for (gsize i = 0; supported && i < source->n_attributes; i++)
    supported = read_attribute (&node, source->attributes[i]);
  if (!supported || (node.op == LMP_OP_RESIZE && !repeats_pixels (source)))
    return lmp_network_refuse_use (source->op, name, error);

  for (int i = 0; i < node.n_operands; i++) {
    gboolean left_out = *source->inputs[i] == '\0';

    node.operands[i] = left_out ? LMP_NONE : lmp_graph_find (graph, source->inputs[i], error);
    if (!left_out && node.operands[i] == LMP_NONE)
      return FALSE;
  }
  return lmp_graph_add_node (graph, name, node, error) != LMP_NONE;
}

gboolean
lmp_onnx_check_operator (const Onnx__Node *node, GError **error)
{
  return (is_standard (node->domain) &&
          (find_operator (node) != LMP_N_OPS || is_constant (node))) ||
         lmp_network_refuse_operator (node->op, error);
}

gboolean
lmp_onnx_check_version (const Onnx__Model *model, GError **error)
{
  gint64 version = 0;

  for (gsize i = 0; i < model->n_operator_sets; i++)
    if (is_standard (model->operator_sets[i]->domain))
      version = model->operator_sets[i]->version;
  if (version < LEAST_OPERATOR_SET)
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
                 _ ("The network must use ONNX’s operator set %d or a later one"),
                 LEAST_OPERATOR_SET);
  return version >= LEAST_OPERATOR_SET;
}

gboolean
lmp_onnx_read (LmpGraph *graph, GBytes *contents, GError **error)
{
  g_auto (LmpMessage) message = { 0 };
  const Onnx__Model *model = lmp_message_unpack (&message, &onnx__model__descriptor, contents);

  if (model == NULL || model->graph == NULL)
    return FALSE;

  const Onnx__Graph *source = model->graph;
  gboolean ok = TRUE;
  /* These come first, since a missing operator explains more than the odd tensors that it takes. */
  for (gsize i = 0; ok && i < source->n_nodes; i++)
    ok = lmp_onnx_check_operator (source->nodes[i], error);
  ok = ok && lmp_onnx_check_version (model, error);
  for (gsize i = 0; ok && i < source->n_initializers; i++)
    ok = lmp_onnx_read_initializer (graph, source->initializers[i], error);
  for (gsize i = 0; ok && i < source->n_inputs; i++)
    ok = lmp_onnx_read_input (graph, source->inputs[i], error);
  for (gsize i = 0; ok && i < source->n_nodes; i++)
    ok = lmp_onnx_read_node (graph, source->nodes[i], error);
  for (gsize i = 0; ok && i < source->n_outputs; i++)
    ok = lmp_graph_add_output (graph, source->outputs[i]->name, error);
  return ok;
}
