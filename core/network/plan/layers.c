#include "core/network/plan/layers.h"

#define MAX_WINDOW 31 /* also bounds strides and factors */

static LmpMap
get_map (const LmpLowering *self, int operand)
{
  return *lmp_plan_get_map (self->plan, self->operands[operand].map);
}

static gboolean
is_within (const LmpTuple *tuple, int count, gint64 least, gint64 most)
{
  for (int i = 0; i < tuple->count; i++)
    if (tuple->at[i] < least || tuple->at[i] > most)
      return FALSE;
  return tuple->count == count;
}

/* Adds a step that slides a window of @kernel over the first operand. NULL if it is refused. */
static LmpStep *
add_windowed (const LmpLowering *self, LmpTuple kernel, gint64 channels)
{
  LmpTuple strides = self->node->strides.count > 0 ? self->node->strides : LMP_TUPLE (1, 1);
  LmpTuple pads = self->node->pads.count > 0 ? self->node->pads : LMP_TUPLE (0, 0, 0, 0);
  LmpMap input = get_map (self, 0);
  gint64 sides[2] = { input.height, input.width };

  if (!lmp_tensor_is_planar (&self->operands[0]) || !is_within (&kernel, 2, 1, MAX_WINDOW) ||
      !is_within (&strides, 2, 1, MAX_WINDOW) || !is_within (&pads, 4, 0, MAX_WINDOW))
    return NULL;
  for (int i = 0; i < 2; i++) {
    gint64 room = sides[i] + pads.at[i] + pads.at[i + 2] - kernel.at[i];

    if (room < 0 || MAX (pads.at[i], pads.at[i + 2]) >= kernel.at[i])
      return NULL;
    sides[i] = room / strides.at[i] + 1;
  }

  LmpTensor output = lmp_tensor_new_map (self->plan, sides[1], sides[0], channels);
  if (output.kind != LMP_TENSOR_MAP)
    return NULL;

  LmpStep *step = lmp_plan_add_step (self->plan, self->operands[0].map, output.map);
  step->window = (LmpKernelWindow){ kernel.at[1],  kernel.at[0], strides.at[1],
                                    strides.at[0], pads.at[1],   pads.at[0] };
  return step;
}

static gboolean
suits_depthwise_kernel (const LmpKernelWindow *window)
{
  return (window->width == 3 || window->width == 5) && window->height == window->width &&
         window->stride_x <= 2;
}

/* A dense filter whose sums are too long for one step takes its input's channels in parts. Each
 * part's step adds the result of the one before. */
static LmpTensor
add_dense (const LmpLowering *self, LmpFilter filter, const gint64 *shape)
{
  int channels = shape[1], taps = shape[2] * shape[3], most = LMP_MAX_DEPTH / taps;
  int parts = (channels + most - 1) / most;
  int each = MIN (lmp_round_up ((channels + parts - 1) / parts, LMP_PANEL), most);
  LmpLowering part = *self;
  int sum = LMP_NONE;

  for (int first = 0; first < channels; first += each) {
    if (parts > 1)
      part.operands[0] = lmp_tensor_take_channels (self->plan, &self->operands[0], first,
                                                   MIN (each, channels - first));

    LmpStep *step = add_windowed (&part, LMP_TUPLE (shape[2], shape[3]), shape[0]);
    if (step == NULL)
      return LMP_REFUSED;
    step->kind = LMP_STEP_CONVOLVE;
    step->dense = filter;
    step->dense.weights += first * taps;
    step->other = sum;
    sum = step->output;
    filter.bias = NULL;
  }
  return (LmpTensor){ LMP_TENSOR_MAP, sum };
}

LmpTensor
lmp_lower_conv (const LmpLowering *self)
{
  const LmpValue *weights = self->operands[1].floats, *bias = self->operands[2].floats;
  int channels = get_map (self, 0).channels;

  if (weights == NULL || weights->shape.count != 4 || !lmp_tensor_is_planar (&self->operands[0]))
    return LMP_REFUSED;

  const gint64 *shape = weights->shape.at;
  LmpTuple kernel = LMP_TUPLE (shape[2], shape[3]);
  gboolean is_dense = self->node->groups == 1;
  if (self->operands[2].kind != LMP_TENSOR_ABSENT &&
      (bias == NULL || !lmp_tuple_equal (&bias->shape, &LMP_TUPLE (shape[0]))))
    return LMP_REFUSED;
  if (shape[0] > LMP_MAX_DEPTH || !is_within (&kernel, 2, 1, MAX_WINDOW) ||
      (is_dense ? shape[1] != channels
                : shape[1] != 1 || shape[0] != channels || self->node->groups != channels))
    return LMP_REFUSED;

  LmpFilter filter = { TRUE, weights->floats, bias != NULL ? bias->floats : NULL,
                       .pitch = shape[1] * shape[2] * shape[3] };
  if (is_dense)
    return add_dense (self, filter, shape);

  LmpStep *step = add_windowed (self, kernel, shape[0]);
  if (step == NULL || !suits_depthwise_kernel (&step->window))
    return LMP_REFUSED;
  step->kind = LMP_STEP_CONVOLVE;
  step->depthwise = filter;
  return (LmpTensor){ LMP_TENSOR_MAP, step->output };
}

LmpTensor
lmp_lower_attend (const LmpLowering *self)
{
  LmpMap input = get_map (self, 0);

  if (!lmp_tensor_is_planar (&self->operands[0]) || input.channels % LMP_HEAD_DEPTH != 0)
    return LMP_REFUSED;

  LmpTensor output = lmp_tensor_new_map (self->plan, input.width, input.height,
                                         input.channels / LMP_HEAD_DEPTH * LMP_VALUE_DEPTH);
  lmp_plan_add_step (self->plan, self->operands[0].map, output.map)->kind = LMP_STEP_ATTEND;
  return output;
}

/* The map that holds @source as weights. Each source is packed once. */
static int
pack (LmpPlan *plan, int source, int floats)
{
  for (guint i = 0; i < plan->steps->len; i++) {
    const LmpStep *step = lmp_plan_get_step (plan, i);

    if (step->kind == LMP_STEP_PACK && step->input == source)
      return step->output;
  }

  LmpStep *step = lmp_plan_add_step (plan, source, lmp_tensor_new_map (plan, 1, 1, floats).map);
  step->kind = LMP_STEP_PACK;
  return step->output;
}

/* Pixels by channels, times channels by pixels, correlates each pixel of one map with each of the
 * other. That is a pointwise convolution of the second, with the first as its weights. */
LmpTensor
lmp_lower_mat_mul (const LmpLowering *self)
{
  const LmpTensor *a = &self->operands[0], *b = &self->operands[1];

  if (b->kind != LMP_TENSOR_MAP || !a->flat || !b->flat || !a->channels_last || b->channels_last)
    return LMP_REFUSED;

  LmpMap kernels = get_map (self, 0), input = get_map (self, 1);
  int count = kernels.width * kernels.height;
  if (kernels.channels != input.channels || MAX (count, input.channels) > LMP_MAX_DEPTH)
    return LMP_REFUSED;

  LmpTensor output = lmp_tensor_new_map (self->plan, input.width, input.height, count);
  if (output.kind != LMP_TENSOR_MAP)
    return LMP_REFUSED;

  int packed = pack (self->plan, a->map, lmp_round_up (count, LMP_PANEL) * input.channels);
  LmpStep *step = lmp_plan_add_step (self->plan, b->map, output.map);
  step->kind = LMP_STEP_CONVOLVE;
  step->dense.present = TRUE;
  step->packed = packed;
  output.flat = TRUE;
  return output;
}

LmpTensor
lmp_lower_max_pool (const LmpLowering *self)
{
  const LmpStep *step = add_windowed (self, self->node->kernel, get_map (self, 0).channels);

  return step != NULL ? (LmpTensor){ LMP_TENSOR_MAP, step->output } : LMP_REFUSED;
}

LmpTensor
lmp_lower_resize (const LmpLowering *self)
{
  const LmpValue *scales = self->operands[2].floats;
  LmpMap input = get_map (self, 0);

  if (!lmp_tensor_is_planar (&self->operands[0]) || scales == NULL || self->node->axes.count > 0 ||
      lmp_shape_count (&scales->shape) != 4)
    return LMP_REFUSED;

  const float *factors = scales->floats;
  int zoom = factors[2] >= 1 && factors[2] <= MAX_WINDOW ? (int) factors[2] : 1;
  if (factors[0] != 1 || factors[1] != 1 || factors[2] != zoom || factors[3] != zoom)
    return LMP_REFUSED;

  LmpTensor output =
      lmp_tensor_new_map (self->plan, input.width * zoom, input.height * zoom, input.channels);
  if (output.kind == LMP_TENSOR_MAP)
    lmp_plan_add_step (self->plan, self->operands[0].map, output.map)->zoom = zoom;
  return output;
}

/* An index that may count from the end, brought into an axis of @size. */
static int
clamp_index (gint64 index, int size)
{
  return CLAMP (index < 0 ? index + size : index, 0, size);
}

/* A slice of rows and columns is a window of one pixel, with strides and negative padding. */
LmpTensor
lmp_lower_slice (const LmpLowering *self)
{
  const LmpTuple *starts = &self->operands[1].integers, *ends = &self->operands[2].integers;
  const LmpTuple *axes = &self->operands[3].integers;
  LmpTuple steps = self->operands[4].integers;
  LmpMap input = get_map (self, 0);
  int sides[2] = { input.height, input.width }, first[2] = { 0, 0 }, strides[2] = { 1, 1 };
  gboolean sliced[2] = { FALSE, FALSE };

  if (self->operands[4].kind == LMP_TENSOR_ABSENT)
    steps = (LmpTuple){ axes->count, { 1, 1, 1, 1 } };
  if (!lmp_tensor_is_planar (&self->operands[0]) || axes->count == 0 ||
      starts->count != axes->count || ends->count != axes->count ||
      !is_within (axes, axes->count, -2, 3) || !is_within (&steps, axes->count, 1, MAX_WINDOW))
    return LMP_REFUSED;
  if (lmp_tuple_equal (axes, &LMP_TUPLE (1)) && steps.at[0] == 1) {
    int start = clamp_index (starts->at[0], input.channels);

    return lmp_tensor_take_channels (self->plan, &self->operands[0], start,
                                     clamp_index (ends->at[0], input.channels) - start);
  }
  for (int i = 0; i < axes->count; i++) {
    int axis = axes->at[i] + (axes->at[i] < 0 ? 2 : -2);

    if (axis < 0 || sliced[axis])
      return LMP_REFUSED;
    sliced[axis] = TRUE;
    first[axis] = clamp_index (starts->at[i], sides[axis]);
    strides[axis] = steps.at[i];
    sides[axis] =
        (clamp_index (ends->at[i], sides[axis]) - first[axis] + strides[axis] - 1) / strides[axis];
  }

  LmpTensor output = lmp_tensor_new_map (self->plan, sides[1], sides[0], input.channels);
  if (output.kind == LMP_TENSOR_MAP)
    lmp_plan_add_step (self->plan, self->operands[0].map, output.map)->window =
        (LmpKernelWindow){ 1, 1, strides[1], strides[0], -first[1], -first[0] };
  return output;
}

LmpTensor
lmp_lower_activation (const LmpLowering *self)
{
  LmpTensor output = lmp_tensor_new_like (self->plan, &self->operands[0]);

  lmp_plan_add_step (self->plan, self->operands[0].map, output.map)->activation =
      self->node->op == LMP_OP_RELU      ? LMP_ACTIVATION_RELU
      : self->node->op == LMP_OP_SIGMOID ? LMP_ACTIVATION_SIGMOID
                                         : LMP_ACTIVATION_EXP;
  return output;
}

LmpTensor
lmp_lower_arithmetic (const LmpLowering *self)
{
  const LmpTensor *a = &self->operands[0], *b = &self->operands[1];

  if (b->kind != LMP_TENSOR_MAP || a->flat != b->flat || a->channels_last != b->channels_last)
    return LMP_REFUSED;

  LmpMap first = get_map (self, 0), second = get_map (self, 1);
  if (first.width != second.width || first.height != second.height ||
      first.channels != second.channels)
    return LMP_REFUSED;

  LmpTensor output = lmp_tensor_new_like (self->plan, a);
  LmpStep *step = lmp_plan_add_step (self->plan, a->map, output.map);
  step->other = b->map;
  step->multiplies = self->node->op == LMP_OP_MUL;
  return output;
}
