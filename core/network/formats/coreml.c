#include "core/network/formats/coreml.h"

#include <math.h>

#include "core/network/formats/coreml.pb-c.h"
#include "core/network/formats/message.h"
#include "core/network/refuse.h"

#define COLOUR_SPACE_RGB 20
#define FUNCTION_EXP 4
#define FIRST_KIND_FIELD 100 /* of a layer's fields, those from here on say what kind it is */

/* A layer on its way into the graph. Its constants follow its inputs as operands. */
typedef struct {
  LmpNode node;
  LmpValue constants[2];
  int n_constants;
} Translation;

static void
clear_translation (Translation *self)
{
  for (int i = 0; i < self->n_constants; i++)
    g_free (self->constants[i].floats);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Translation, clear_translation)

/* Whether @message is there, and has only fields that we know. */
static gboolean
is_known (gconstpointer message)
{
  return message != NULL && ((const ProtobufCMessage *) message)->n_unknown_fields == 0;
}

static float
widen_half (guint bits)
{
  int exponent = bits >> 10 & 31, fraction = bits & 1023;
  float size = exponent == 0   ? ldexpf (fraction, -24)
               : exponent < 31 ? ldexpf (1024 + fraction, exponent - 25)
               : fraction == 0 ? INFINITY
                               : NAN;

  return bits & 0x8000 ? -size : size;
}

/* Exactly @count weights, or NULL. */
static float *
read_weights (const Coreml__Weights *weights, gint64 count)
{
  if (!is_known (weights) || count <= 0)
    return NULL;
  if (weights->n_floats == (gsize) count)
    return g_memdup2 (weights->floats, count * sizeof (float));
  if (weights->halves.len != (gsize) count * 2)
    return NULL;

  float *floats = g_new (float, count);
  for (gint64 i = 0; i < count; i++)
    floats[i] = widen_half (weights->halves.data[2 * i] | weights->halves.data[2 * i + 1] << 8);
  return floats;
}

static gboolean
add_weights (Translation *self, const Coreml__Weights *weights, LmpTuple shape)
{
  float *floats = read_weights (weights, lmp_shape_count (&shape));

  self->constants[self->n_constants++] = (LmpValue){ LMP_VALUE_FLOATS, NULL, shape, floats };
  return floats != NULL;
}

static gboolean
translate_convolution (Translation *self, const Coreml__Convolution *source)
{
  if (!is_known (source) || source->valid == NULL || source->n_kernel != 2 ||
      !lmp_message_get_tuple (source->strides, source->n_strides, &self->node.strides))
    return FALSE;
  for (gsize i = 0; i < source->n_dilations; i++)
    if (source->dilations[i] != 1)
      return FALSE;

  const Coreml__Border *border = source->valid->border;
  if (border != NULL && border->n_edges == 2)
    self->node.pads = LMP_TUPLE (border->edges[0]->start, border->edges[1]->start,
                                 border->edges[0]->end, border->edges[1]->end);
  else if (border != NULL && border->n_edges != 0)
    return FALSE;

  self->node.op = LMP_OP_CONV;
  self->node.groups = source->groups != 0 ? source->groups : 1;
  return add_weights (self, source->weights,
                      LMP_TUPLE (source->output_channels, source->kernel_channels,
                                 source->kernel[0], source->kernel[1])) &&
         (!source->biased || add_weights (self, source->bias, LMP_TUPLE (source->output_channels)));
}

static gboolean
translate_activation (Translation *self, const Coreml__Activation *source)
{
  self->node.op = source->relu != NULL      ? LMP_OP_RELU
                  : source->sigmoid != NULL ? LMP_OP_SIGMOID
                                            : LMP_OP_IDENTITY;
  return self->node.op != LMP_OP_IDENTITY ||
         (source->linear != NULL && source->linear->alpha == 1 && source->linear->beta == 0);
}

/* A scale of 0 stands for 1. */
static gboolean
translate_unary (Translation *self, const Coreml__Unary *source)
{
  self->node.op = LMP_OP_EXP;
  return source->function == FUNCTION_EXP && source->shift == 0 &&
         (source->scale == 0 || source->scale == 1);
}

static gboolean
translate_reshape (Translation *self, const Coreml__Integers *source)
{
  LmpValue *shape = &self->constants[self->n_constants++];

  self->node.op = LMP_OP_RESHAPE;
  *shape = (LmpValue){ LMP_VALUE_INTEGERS, .shape = LMP_TUPLE (source->n_values) };
  return lmp_message_get_tuple (source->values, source->n_values, &shape->integers);
}

/* Names the layer's @kind, if it is one of ours, and says whether it could be translated. */
static gboolean
translate (Translation *self, const Coreml__Layer *layer, const char **kind)
{
  if (layer->convolution != NULL) {
    *kind = "convolution";
    return translate_convolution (self, layer->convolution);
  }
  if (layer->activation != NULL) {
    *kind = "activation";
    return translate_activation (self, layer->activation);
  }
  if (layer->unary != NULL) {
    *kind = "unary";
    return translate_unary (self, layer->unary);
  }
  if (layer->reshape_static != NULL) {
    *kind = "reshapeStatic";
    return translate_reshape (self, layer->reshape_static);
  }
  if (layer->transpose != NULL) {
    *kind = "transpose";
    self->node.op = LMP_OP_TRANSPOSE;
    return lmp_message_get_tuple (layer->transpose->values, layer->transpose->n_values,
                                  &self->node.axes);
  }
  if (layer->concat != NULL) {
    *kind = "concat";
    self->node.op = LMP_OP_CONCAT;
    self->node.axes = LMP_TUPLE (-3);
    return is_known (layer->concat);
  }
  if (layer->add != NULL) {
    *kind = "add";
    self->node.op = LMP_OP_ADD;
    return is_known (layer->add);
  }
  if (layer->batched_mat_mul != NULL) {
    *kind = "batchedMatmul";
    self->node.op = LMP_OP_MAT_MUL;
    return is_known (layer->batched_mat_mul);
  }
  return FALSE;
}

/* The file gives a kind of layer only as a field's number. */
static gboolean
refuse_kind (const Coreml__Layer *layer, GError **error)
{
  static const struct {
    guint field;
    const char *name;
  } kinds[] = { { 120, "pooling" }, { 140, "innerProduct" }, { 160, "batchnorm" },
                { 175, "softmax" }, { 200, "padding" },      { 210, "upsample" },
                { 231, "multiply" } };

  for (guint i = 0; i < layer->base.n_unknown_fields; i++) {
    guint field = layer->base.unknown_fields[i].tag;

    for (gsize k = 0; k < G_N_ELEMENTS (kinds); k++)
      if (kinds[k].field == field)
        return lmp_network_refuse_operator (kinds[k].name, error);
    if (field >= FIRST_KIND_FIELD) {
      g_autofree char *name = g_strdup_printf ("Core ML %u", field);
      return lmp_network_refuse_operator (name, error);
    }
  }
  return lmp_network_refuse_damaged (error);
}

static gboolean
add_translation (LmpGraph *graph, Translation *self, const Coreml__Layer *layer, GError **error)
{
  LmpNode *node = &self->node;

  for (gsize i = 0; i < layer->n_inputs; i++) {
    node->operands[node->n_operands] = lmp_graph_find (graph, layer->inputs[i], error);
    if (node->operands[node->n_operands++] == LMP_NONE)
      return FALSE;
  }
  for (int i = 0; i < self->n_constants; i++) {
    node->operands[node->n_operands] = lmp_graph_add_value (graph, NULL, self->constants[i], error);
    self->constants[i].floats = NULL;
    if (node->operands[node->n_operands++] == LMP_NONE)
      return FALSE;
  }
  return lmp_graph_add_node (graph, layer->outputs[0], *node, error) != LMP_NONE;
}

static gboolean
is_first_input (const LmpGraph *graph, const char *name)
{
  return graph->inputs->len > 0 &&
         lmp_graph_find (graph, name, NULL) == g_array_index (graph->inputs, int, 0);
}

static gsize
count_readers (const Coreml__Network *network, const char *name)
{
  gsize count = 0;

  for (gsize i = 0; i < network->n_layers; i++)
    for (gsize k = 0; k < network->layers[i]->n_inputs; k++)
      count += g_str_equal (network->layers[i]->inputs[k], name);
  return count;
}

/* A first layer that scales the picture's channels becomes part of the graph's input scaling. */
static gboolean
absorb_scale (LmpGraph *graph, const Coreml__Network *network, const Coreml__Layer *layer)
{
  g_autofree float *factors = read_weights (layer->scale->weights, 3);

  if (factors == NULL || !is_known (layer->scale) || layer != network->layers[0] ||
      layer->scale->n_shape == 0 || layer->scale->shape[0] != 3 || layer->n_inputs != 1 ||
      !is_first_input (graph, layer->inputs[0]) || count_readers (network, layer->inputs[0]) != 1)
    return FALSE;
  for (int c = 0; c < 3; c++) {
    graph->scale[c] *= factors[c];
    graph->bias[c] *= factors[c];
  }
  return TRUE;
}

static gboolean
read_layer (LmpGraph *graph, const Coreml__Network *network, const Coreml__Layer *layer,
            GError **error)
{
  g_auto (Translation) translation = { .node.op = LMP_OP_IDENTITY };
  const char *kind = layer->scale != NULL ? "scale" : NULL;
  gboolean supported = layer->scale != NULL ? absorb_scale (graph, network, layer)
                                            : translate (&translation, layer, &kind);

  if (kind == NULL)
    return refuse_kind (layer, error);
  if (!supported || layer->n_outputs != 1 ||
      layer->n_inputs > (translation.n_constants > 0 ? 1 : LMP_MAX_OPERANDS))
    return lmp_network_refuse_use (kind, layer->name, error);
  return add_translation (graph, &translation, layer, error);
}

static gboolean
read_input (LmpGraph *graph, const Coreml__Port *port, GError **error)
{
  const Coreml__Image *image = port->type != NULL ? port->type->image : NULL;
  const Coreml__Integers *array = port->type != NULL ? port->type->array : NULL;
  LmpValue value = { LMP_VALUE_INPUT };

  if (image != NULL && image->colour_space == COLOUR_SPACE_RGB)
    value.shape = LMP_TUPLE (1, 3, image->height, image->width);
  else if (array == NULL || !lmp_message_get_tuple (array->values, array->n_values, &value.shape))
    return lmp_network_refuse_value (port->name, error);
  return lmp_graph_add_value (graph, port->name, value, error) != LMP_NONE;
}

static gboolean
read_preprocessing (LmpGraph *graph, const Coreml__Preprocessing *source, GError **error)
{
  const Coreml__Scaler *scaler = source->scaler;

  if (scaler == NULL || !is_first_input (graph, source->input))
    return lmp_network_refuse_use ("preprocessing", source->input, error);
  for (int c = 0; c < 3; c++)
    graph->scale[c] = scaler->scale != 0 ? scaler->scale : 1;
  graph->bias[0] = scaler->red_bias;
  graph->bias[1] = scaler->green_bias;
  graph->bias[2] = scaler->blue_bias;
  return TRUE;
}

gboolean
lmp_coreml_read (LmpGraph *graph, GBytes *contents, GError **error)
{
  g_auto (LmpMessage) message = { 0 };
  const Coreml__Model *model = lmp_message_unpack (&message, &coreml__model__descriptor, contents);

  if (model == NULL || model->description == NULL || model->network == NULL)
    return FALSE;

  const Coreml__Network *network = model->network;
  gboolean ok = TRUE;
  for (gsize i = 0; ok && i < model->description->n_inputs; i++)
    ok = read_input (graph, model->description->inputs[i], error);
  for (gsize i = 0; ok && i < network->n_preprocessing; i++)
    ok = read_preprocessing (graph, network->preprocessing[i], error);
  for (gsize i = 0; ok && i < network->n_layers; i++)
    ok = read_layer (graph, network, network->layers[i], error);
  for (gsize i = 0; ok && i < model->description->n_outputs; i++)
    ok = lmp_graph_add_output (graph, model->description->outputs[i]->name, error);
  return ok;
}
