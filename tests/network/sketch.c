#include "tests/network/sketch.h"

#include <math.h>

Sketch *
sketch_new (guint32 seed)
{
  Sketch *self = g_new0 (Sketch, 1);

  self->graph = lmp_graph_new ();
  self->random = g_rand_new_with_seed (seed);
  return self;
}

void
sketch_free (Sketch *self)
{
  lmp_graph_unref (self->graph);
  g_rand_free (self->random);
  g_free (self);
}

static int
add_value (Sketch *self, LmpValue value)
{
  int index = lmp_graph_add_value (self->graph, NULL, value, NULL);

  g_assert_cmpint (index, !=, LMP_NONE);
  return index;
}

int
sketch_input (Sketch *self, int width, int height, int channels)
{
  int value =
      add_value (self, (LmpValue){ LMP_VALUE_INPUT, NULL, LMP_TUPLE (1, channels, height, width) });

  self->channels[value] = channels;
  return value;
}

void
sketch_output (Sketch *self, int value)
{
  g_array_append_val (self->graph->outputs, value);
}

int
sketch_integers (Sketch *self, LmpTuple integers)
{
  return add_value (
      self, (LmpValue){ LMP_VALUE_INTEGERS, NULL, LMP_TUPLE (integers.count), NULL, integers });
}

int
sketch_floats (Sketch *self, LmpTuple shape, float reach)
{
  float *floats = g_new (float, lmp_shape_count (&shape));

  for (gint64 i = 0; i < lmp_shape_count (&shape); i++)
    floats[i] = g_rand_double_range (self->random, -reach, reach);
  return add_value (self, (LmpValue){ LMP_VALUE_FLOATS, NULL, shape, floats });
}

int
sketch_node (Sketch *self, LmpNode node)
{
  g_autofree char *name = g_strdup_printf ("node %u", self->graph->nodes->len);
  int value = lmp_graph_add_node (self->graph, name, node, NULL);

  g_assert_cmpint (value, !=, LMP_NONE);
  self->channels[value] = node.op == LMP_OP_CONV
                              ? lmp_graph_get_value (self->graph, node.operands[1])->shape.at[0]
                              : self->channels[node.operands[0]];
  return value;
}

static LmpNode
make_windowed (LmpOp op, int value, int side, int stride)
{
  int pad = (side - 1) / 2;

  return (LmpNode){ op,
                    { value },
                    1,
                    .kernel = LMP_TUPLE (side, side),
                    .strides = LMP_TUPLE (stride, stride),
                    .pads = LMP_TUPLE (pad, pad, pad, pad) };
}

static int
convolve (Sketch *self, int value, int outputs, int side, int stride, int groups)
{
  LmpNode node = make_windowed (LMP_OP_CONV, value, side, stride);
  int inputs = self->channels[value] / groups;

  node.groups = groups;
  node.operands[node.n_operands++] =
      sketch_floats (self, LMP_TUPLE (outputs, inputs, side, side), sqrtf (3.0f / inputs) / side);
  node.operands[node.n_operands++] = sketch_floats (self, LMP_TUPLE (outputs), 0.5f);
  return sketch_node (self, node);
}

int
sketch_dense (Sketch *self, int value, int outputs, int side, int stride)
{
  return convolve (self, value, outputs, side, stride, 1);
}

int
sketch_depthwise (Sketch *self, int value, int side, int stride)
{
  return convolve (self, value, self->channels[value], side, stride, self->channels[value]);
}

int
sketch_pool (Sketch *self, int value, int side, int stride)
{
  return sketch_node (self, make_windowed (LMP_OP_MAX_POOL, value, side, stride));
}

int
sketch_silu (Sketch *self, int value)
{
  int sigmoid = SKETCH_OP (self, LMP_OP_SIGMOID, value);

  return SKETCH_OP (self, LMP_OP_MUL, value, sigmoid);
}

int
sketch_concat (Sketch *self, int axis, int a, int b)
{
  int value = sketch_node (self, (LmpNode){ LMP_OP_CONCAT, { a, b }, 2, .axes = LMP_TUPLE (axis) });

  self->channels[value] += axis == 1 ? self->channels[b] : 0;
  return value;
}

int
sketch_transpose (Sketch *self, int value, LmpTuple order)
{
  return sketch_node (self, (LmpNode){ LMP_OP_TRANSPOSE, { value }, 1, .axes = order });
}

int
sketch_reshape (Sketch *self, int value, LmpTuple shape)
{
  return SKETCH_OP (self, LMP_OP_RESHAPE, value, sketch_integers (self, shape));
}

int
sketch_enlarge (Sketch *self, int value, float factor)
{
  const float factors[] = { 1, 1, factor, factor };
  int scales = add_value (self, (LmpValue){ LMP_VALUE_FLOATS, NULL, LMP_TUPLE (4),
                                            g_memdup2 (factors, sizeof factors) });

  return SKETCH_OP (self, LMP_OP_RESIZE, value, LMP_NONE, scales);
}

int
sketch_slice (Sketch *self, int value, int axis, gint64 start, gint64 end, int step)
{
  return SKETCH_OP (self, LMP_OP_SLICE, value, sketch_integers (self, LMP_TUPLE (start)),
                    sketch_integers (self, LMP_TUPLE (end)),
                    sketch_integers (self, LMP_TUPLE (axis)),
                    sketch_integers (self, LMP_TUPLE (step)));
}

int
sketch_correlate (Sketch *self, int kernels, int value, int width, int height)
{
  const gint64 *sides = lmp_graph_get_value (self->graph, kernels)->shape.at;
  int count = sides[2] * sides[3];
  LmpTuple flat = LMP_TUPLE (1, self->channels[value], -1);
  int rows = sketch_transpose (self, sketch_reshape (self, kernels, flat), LMP_TUPLE (0, 2, 1));
  int product = SKETCH_OP (self, LMP_OP_MAT_MUL, rows, sketch_reshape (self, value, flat));
  int result = sketch_reshape (self, product, LMP_TUPLE (1, -1, height, width));

  self->channels[result] = count;
  return result;
}
