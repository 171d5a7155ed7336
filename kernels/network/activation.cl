/* The activation functions. */
#include "kernels/network/maps.cl"

/* Within this of zero, the exponential and its inverse are both normal numbers. */
#define EXPONENT_REACH 80.0f

INLINE Run
exponential (Run x)
{
  x = smaller (larger (x, -EXPONENT_REACH), EXPONENT_REACH);
#ifdef FORM_CPU
  /* PoCL's exp() is a call. This is 2^n times Taylor's series of the rest, good to 4 parts in a
   * million. Adding 1.5 * 2^23 rounds n, and leaves it in the low bits. */
  Run shifted = x * M_LOG2E_F + 0x1.8p23f;
  Run r = x - (shifted - 0x1.8p23f) * M_LN2_F;
  Run series = 1 + r * (1 + r * (1 / 2.0f + r * (1 / 6.0f + r * (1 / 24.0f + r * (1 / 120.0f)))));

  return as_float8 (as_uint8 (series) + (as_uint8 (shifted) << 23));
#else
  return exp (x);
#endif
}

INLINE Run
activate (Run x, int activation)
{
  switch (activation) {
  case LMP_ACTIVATION_RELU:
    return larger (x, 0.0f);
  case LMP_ACTIVATION_SIGMOID:
    return 1 / (1 + exponential (-x));
  case LMP_ACTIVATION_SILU:
    return x / (1 + exponential (-x));
  case LMP_ACTIVATION_EXP:
    return exponential (x);
  default:
    return x;
  }
}

/* Ends a convolution: adds the other map if there is one, and writes the run from @channel on. */
INLINE void
emit (global float *arena, const LmpLayer *layer, int pixel, int channel, Run value)
{
  if (layer->other.channels > 0)
    value += LOAD (arena + item_start (layer->other) + pixel * layer->other.pixel_stride + channel);
  store_run (arena + item_start (layer->output) + pixel * layer->output.pixel_stride + channel,
             value, layer->output.channels - channel);
}

/* The weights of the layer's dense filter, for this task's item. */
INLINE global const float *
dense_weights (global const float *arena, global const float *weights, const LmpLayer *layer)
{
  return layer->packed.channels > 0 ? arena + item_start (layer->packed)
                                    : weights + layer->dense.weights;
}
