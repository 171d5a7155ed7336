#include "tests/reference/network.h"

#include <math.h>

/* Row-major, as in ONNX. Shapes too are held as floats, which is exact at these sizes. */
typedef struct {
  LmpTuple shape;
  float *data;
  int channel_axis;
} Tensor;

static Tensor
make_tensor (LmpTuple shape, int channel_axis)
{
  return (Tensor){ shape, g_new0 (float, lmp_shape_count (&shape) + 1), channel_axis };
}

static int
count (const Tensor *tensor)
{
  return lmp_shape_count (&tensor->shape);
}

static LmpTuple
unravel (const Tensor *tensor, int index)
{
  LmpTuple place = { tensor->shape.count };

  for (int axis = place.count - 1; axis >= 0; axis--) {
    place.at[axis] = index % tensor->shape.at[axis];
    index /= (int) tensor->shape.at[axis];
  }
  return place;
}

static float *
element (const Tensor *tensor, LmpTuple place)
{
  gint64 index = 0;

  for (int axis = 0; axis < place.count; axis++)
    index = index * tensor->shape.at[axis] + place.at[axis];
  return tensor->data + index;
}

static Tensor
transpose (const Tensor *in, LmpTuple order)
{
  LmpTuple shape = order, from = order;
  int channel_axis = 0;

  for (int axis = 0; axis < order.count; axis++) {
    shape.at[axis] = in->shape.at[order.at[axis]];
    channel_axis = order.at[axis] == in->channel_axis ? axis : channel_axis;
  }

  Tensor out = make_tensor (shape, channel_axis);
  for (int i = 0; i < count (&out); i++) {
    LmpTuple place = unravel (&out, i);

    for (int axis = 0; axis < order.count; axis++)
      from.at[order.at[axis]] = place.at[axis];
    out.data[i] = *element (in, from);
  }
  return out;
}

/* The sum of one input channel's window under @weights, or without them the window's largest. */
static double
reduce_window (const float *plane, const gint64 *sides, const gint64 *kernel, gint64 top,
               gint64 left, const float *weights)
{
  double result = weights != NULL ? 0 : -INFINITY;

  for (gint64 y = MAX (top, 0); y < MIN (top + kernel[0], sides[0]); y++)
    for (gint64 x = MAX (left, 0); x < MIN (left + kernel[1], sides[1]); x++) {
      double value = plane[y * sides[1] + x];

      result = weights != NULL ? result + value * weights[(y - top) * kernel[1] + x - left]
                               : MAX (result, value);
    }
  return result;
}

/* Conv, or MaxPool if there are no weights. */
static Tensor
slide (const LmpNode *node, const Tensor *in)
{
  const float *weights = in[1].data, *bias = in[2].data;
  LmpTuple strides = node->strides.count > 0 ? node->strides : LMP_TUPLE (1, 1), pads = node->pads;
  const gint64 *kernel = weights != NULL ? in[1].shape.at + 2 : node->kernel.at;
  const gint64 *sides = in->shape.at + 2;
  gint64 outputs = weights != NULL ? in[1].shape.at[0] : in->shape.at[1];
  gint64 inputs = weights != NULL ? in[1].shape.at[1] : 1;
  Tensor out = make_tensor (
      LMP_TUPLE (1, outputs, (sides[0] + pads.at[0] + pads.at[2] - kernel[0]) / strides.at[0] + 1,
                 (sides[1] + pads.at[1] + pads.at[3] - kernel[1]) / strides.at[1] + 1),
      1);

  for (int i = 0; i < count (&out); i++) {
    LmpTuple place = unravel (&out, i);
    gint64 o = place.at[1], group = o / (outputs / (in->shape.at[1] / inputs));
    double sum = bias != NULL ? bias[o] : 0;

    for (gint64 c = 0; c < inputs; c++)
      sum += reduce_window (
          in->data + (group * inputs + c) * sides[0] * sides[1], sides, kernel,
          place.at[2] * strides.at[0] - pads.at[0], place.at[3] * strides.at[1] - pads.at[1],
          weights != NULL ? weights + (o * inputs + c) * kernel[0] * kernel[1] : NULL);
    out.data[i] = sum;
  }
  return out;
}

static Tensor
multiply_matrices (const LmpNode *node, const Tensor *in)
{
  const Tensor *a = &in[0], *b = &in[1];
  gint64 depth = a->shape.at[2], columns = b->shape.at[2];
  Tensor out = make_tensor (LMP_TUPLE (1, a->shape.at[1], columns), 1);

  for (int i = 0; i < count (&out); i++)
    for (int k = 0; k < depth; k++)
      out.data[i] += a->data[i / columns * depth + k] * b->data[k * columns + i % columns];
  return out;
}

static Tensor
concatenate (const LmpNode *node, const Tensor *parts)
{
  LmpTuple shape = parts[0].shape;
  gint64 axis = (node->axes.at[0] + shape.count) % shape.count, start = 0;

  for (int p = 1; p < node->n_operands; p++)
    shape.at[axis] += parts[p].shape.at[axis];

  Tensor out = make_tensor (shape, parts[0].channel_axis);
  for (int p = 0; p < node->n_operands; start += parts[p++].shape.at[axis])
    for (int i = 0; i < count (&parts[p]); i++) {
      LmpTuple place = unravel (&parts[p], i);

      place.at[axis] += start;
      *element (&out, place) = parts[p].data[i];
    }
  return out;
}

static Tensor
slice (const LmpNode *node, const Tensor *in)
{
  LmpTuple shape = in[0].shape, starts = { 0 }, steps = LMP_TUPLE (1, 1, 1, 1);

  for (int i = 0; i < count (&in[3]); i++) {
    int axis = ((int) in[3].data[i] + 4) % 4;
    float side = shape.at[axis], start = in[1].data[i], end = in[2].data[i];

    starts.at[axis] = start < 0 ? start + side : start;
    steps.at[axis] = in[4].data != NULL ? in[4].data[i] : 1;
    shape.at[axis] =
        ceilf ((MIN (end < 0 ? end + side : end, side) - starts.at[axis]) / steps.at[axis]);
  }

  Tensor out = make_tensor (shape, 1);
  for (int i = 0; i < count (&out); i++) {
    LmpTuple place = unravel (&out, i);

    for (int axis = 0; axis < 4; axis++)
      place.at[axis] = starts.at[axis] + place.at[axis] * steps.at[axis];
    out.data[i] = *element (&in[0], place);
  }
  return out;
}

static Tensor
resize (const LmpNode *node, const Tensor *in)
{
  const float *scales = in[2].data;
  const gint64 *sides = in->shape.at;
  Tensor out = make_tensor (LMP_TUPLE (1, sides[1], sides[2] * scales[2], sides[3] * scales[3]), 1);

  for (int i = 0; i < count (&out); i++) {
    LmpTuple place = unravel (&out, i);

    out.data[i] =
        *element (in, LMP_TUPLE (0, place.at[1], place.at[2] / scales[2], place.at[3] / scales[3]));
  }
  return out;
}

static Tensor
reshape (const LmpNode *node, const Tensor *in)
{
  const Tensor *wanted = &in[1];
  LmpTuple shape = { count (wanted) };
  gint64 known = 1;

  for (int axis = 0; axis < shape.count; axis++) {
    shape.at[axis] = wanted->data[axis] == 0 ? in->shape.at[axis] : (gint64) wanted->data[axis];
    known *= ABS (shape.at[axis]);
  }
  for (int axis = 0; axis < shape.count; axis++)
    shape.at[axis] = shape.at[axis] < 0 ? count (in) / known : shape.at[axis];
  g_assert_cmpint (lmp_shape_count (&shape), ==, count (in));
  return (Tensor){ shape, g_memdup2 (in->data, count (in) * sizeof (float)),
                   in->channel_axis == 1 ? 1 : shape.count - 1 };
}

static Tensor
from_integers (LmpTuple shape, LmpTuple integers)
{
  Tensor out = make_tensor (shape, 0);

  for (int i = 0; i < integers.count; i++)
    out.data[i] = integers.at[i];
  return out;
}

static float
compute_element (LmpOp op, const Tensor *in, int i)
{
  switch (op) {
  case LMP_OP_ADD:
    return in[0].data[i] + in[1].data[i];
  case LMP_OP_MUL:
    return in[0].data[i] * in[1].data[i];
  case LMP_OP_RELU:
    return MAX (in[0].data[i], 0);
  case LMP_OP_SIGMOID:
    return 1 / (1 + expf (-in[0].data[i]));
  case LMP_OP_EXP:
    return expf (in[0].data[i]);
  case LMP_OP_GATHER:
    return in[0].data[((int) in[1].data[i] + count (&in[0])) % count (&in[0])];
  default:
    return in[0].data[i];
  }
}

static Tensor
permute (const LmpNode *node, const Tensor *in)
{
  return transpose (in, node->axes);
}

static Tensor
get_shape (const LmpNode *node, const Tensor *in)
{
  return from_integers (LMP_TUPLE (in->shape.count), in->shape);
}

static Tensor
compute_elements (const LmpNode *node, const Tensor *in)
{
  LmpTuple shape =
      node->op == LMP_OP_UNSQUEEZE ? LMP_TUPLE (1) : in[node->op == LMP_OP_GATHER ? 1 : 0].shape;
  Tensor out = make_tensor (shape, in[0].channel_axis);
  for (int i = 0; i < count (&out); i++)
    out.data[i] = compute_element (node->op, in, i);
  return out;
}

static Tensor
attend (const LmpNode *node, const Tensor *in)
{
  int heads = in->shape.at[1] / LMP_HEAD_DEPTH, pixels = in->shape.at[2] * in->shape.at[3];
  Tensor out =
      make_tensor (LMP_TUPLE (1, heads * LMP_VALUE_DEPTH, in->shape.at[2], in->shape.at[3]), 1);
  g_autofree double *weights = g_new (double, pixels);

  for (int i = 0; i < heads * pixels; i++) {
    int head = i / pixels, pixel = i % pixels;
    const float *queries = in->data + head * LMP_HEAD_DEPTH * pixels;
    const float *keys = queries + LMP_KEY_DEPTH * pixels, *values = keys + LMP_KEY_DEPTH * pixels;
    double total = 0;

    for (int other = 0; other < pixels; other++) {
      double product = 0;

      for (int c = 0; c < LMP_KEY_DEPTH; c++)
        product += queries[c * pixels + pixel] * keys[c * pixels + other];
      weights[other] = exp (product / sqrt (LMP_KEY_DEPTH));
      total += weights[other];
    }
    for (int other = 0; other < pixels; other++)
      for (int c = 0; c < LMP_VALUE_DEPTH; c++)
        out.data[(head * LMP_VALUE_DEPTH + c) * pixels + pixel] +=
            weights[other] / total * values[c * pixels + other];
  }
  return out;
}

/* An operand that is left out has no data. */
static Tensor (*const operators[LMP_N_OPS]) (const LmpNode *node, const Tensor *in) = {
  [LMP_OP_ATTEND] = attend,
  [LMP_OP_CONCAT] = concatenate,
  [LMP_OP_CONV] = slide,
  [LMP_OP_MAT_MUL] = multiply_matrices,
  [LMP_OP_MAX_POOL] = slide,
  [LMP_OP_RESHAPE] = reshape,
  [LMP_OP_RESIZE] = resize,
  [LMP_OP_SHAPE] = get_shape,
  [LMP_OP_SLICE] = slice,
  [LMP_OP_TRANSPOSE] = permute,
  [LMP_OP_ADD] = compute_elements,
  [LMP_OP_EXP] = compute_elements,
  [LMP_OP_GATHER] = compute_elements,
  [LMP_OP_IDENTITY] = compute_elements,
  [LMP_OP_MUL] = compute_elements,
  [LMP_OP_RELU] = compute_elements,
  [LMP_OP_SIGMOID] = compute_elements,
  [LMP_OP_UNSQUEEZE] = compute_elements,
};

static void
set_sources (const LmpGraph *graph, int width, int height, const float *const *inputs,
             Tensor *tensors)
{
  for (guint i = 0, input = 0; i < graph->values->len; i++) {
    const LmpValue *value = lmp_graph_get_value (graph, i);
    const gint64 *sides = value->shape.at;

    if (value->kind == LMP_VALUE_INPUT) {
      Tensor given = { input == 0 ? LMP_TUPLE (1, height, width, sides[1])
                                  : LMP_TUPLE (1, sides[2], sides[3], sides[1]),
                       (float *) inputs[input], 3 };

      tensors[i] = transpose (&given, LMP_TUPLE (0, 3, 1, 2));
      input++;
    } else if (value->kind == LMP_VALUE_FLOATS) {
      tensors[i] =
          (Tensor){ value->shape,
                    g_memdup2 (value->floats, lmp_shape_count (&value->shape) * sizeof (float)) };
    } else if (value->kind == LMP_VALUE_INTEGERS) {
      tensors[i] = from_integers (value->shape, value->integers);
    }
  }
}

static GArray *
interleave (const Tensor *tensor)
{
  gboolean flat = tensor->shape.count == 3;
  LmpTuple order = tensor->channel_axis == 1 ? (flat ? LMP_TUPLE (0, 2, 1) : LMP_TUPLE (0, 2, 3, 1))
                                             : (LmpTuple){ tensor->shape.count, { 0, 1, 2, 3 } };
  g_autofree float *data = transpose (tensor, order).data;

  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (float)), data, count (tensor));
}

GPtrArray *
reference_run_graph (const LmpGraph *graph, int width, int height, const float *const *inputs)
{
  g_autofree Tensor *tensors = g_new0 (Tensor, graph->values->len);
  GPtrArray *outputs = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  set_sources (graph, width, height, inputs, tensors);
  for (guint n = 0; n < graph->nodes->len; n++) {
    const LmpNode *node = &g_array_index (graph->nodes, LmpNode, n);
    Tensor operands[LMP_MAX_OPERANDS] = { tensors[node->operands[0]] };

    for (int i = 1; i < node->n_operands; i++)
      if (node->operands[i] != LMP_NONE)
        operands[i] = tensors[node->operands[i]];
    tensors[node->result] = operators[node->op](node, operands);
  }
  for (guint i = 0; i < graph->outputs->len; i++)
    g_ptr_array_add (outputs, interleave (&tensors[g_array_index (graph->outputs, int, i)]));
  for (guint i = 0; i < graph->values->len; i++)
    g_free (tensors[i].data);
  return outputs;
}

static double
interpolate (const LmpFrame *frame, double x, double y, int channel)
{
  double sum = 0;

  for (int corner = 0; corner < 4; corner++) {
    int u = (int) floor (x) + corner % 2, v = (int) floor (y) + corner / 2;

    sum += (1 - fabs (u - x)) * (1 - fabs (v - y)) *
           frame->planes[0][CLAMP (v, 0, frame->height - 1) * frame->strides[0] +
                            CLAMP (u, 0, frame->width - 1) * 3 + channel];
  }
  return sum;
}

void
reference_crop (const LmpFrame *frame, LmpCrop crop, int width, int height, const float outside[3],
                float *pixels)
{
  for (int v = 0; v < height; v++)
    for (int u = 0; u < width; u++) {
      double across = ((u + 0.5) / width - 0.5) * crop.w,
             down = ((v + 0.5) / height - 0.5) * crop.h;
      double x = crop.x + across * cosf (crop.angle) - down * sinf (crop.angle);
      double y = crop.y + across * sinf (crop.angle) + down * cosf (crop.angle);
      gboolean inside = x >= 0 && x < frame->width && y >= 0 && y < frame->height;

      for (int c = 0; c < 3; c++)
        *pixels++ = inside ? interpolate (frame, x - 0.5, y - 0.5, c) : outside[c];
    }
}
