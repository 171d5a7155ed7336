/* One step of a network, as its kernel gets it. All places are in floats. */
#ifndef LMP_NETWORK_LAYER_H
#define LMP_NETWORK_LAYER_H

#include "kernels/shared.h"

/* The most channels that one step of a convolution writes, and the most terms in one of its sums.
 */
#define LMP_MAX_DEPTH 1024
/* A filter's outputs are padded with zeros to a multiple of this. */
#define LMP_PANEL 8
/* A convolution multiplies this many pixels by each weight that it loads. */
#define LMP_QUAD 4
#define LMP_CACHE_LINE 16 /* floats */
/* Floats of local memory for a task's inputs. A GPU has as many again for its sums. */
#define LMP_CPU_TILE 11264
#define LMP_GPU_TILE 4096

/* Each head of attention has, in this order, the channels of a query, of a key and of a value. */
#define LMP_KEY_DEPTH 32
#define LMP_VALUE_DEPTH 64
#define LMP_HEAD_DEPTH (2 * LMP_KEY_DEPTH + LMP_VALUE_DEPTH)

#define LMP_ACTIVATION_NONE 0
#define LMP_ACTIVATION_RELU 1
#define LMP_ACTIVATION_SIGMOID 2
#define LMP_ACTIVATION_SILU 3
#define LMP_ACTIVATION_EXP 4

/* A map in the arena. Its rows have no gaps between them. With no channels, there is none. */
typedef struct {
  int32_t offset, item_stride, pixel_stride;
  int32_t width, height, channels;
} LmpMapView;

/* Output pixel (x, y) sees the input from (x * stride_x - left, y * stride_y - top) on. */
typedef struct {
  int32_t width, height, stride_x, stride_y, left, top;
} LmpKernelWindow;

/* Where a filter lies among the weights; negative if there is none. A depthwise filter is stored as
 * [panel][tap][output in the panel], and a dense one as [panel][term][output in the panel]. On a
 * CPU a panel has LMP_PANEL outputs, and on a GPU one panel has them all. */
typedef struct {
  int32_t weights, bias, activation;
} LmpFilterView;

typedef struct {
  LmpMapView input, output;
  LmpMapView other;  /* is added to the result, or multiplies it */
  LmpMapView packed; /* the dense filter's weights, if they are computed */
  LmpKernelWindow window;
  LmpFilterView depthwise, dense;
  int32_t depth;  /* the terms of each of the dense filter's sums */
  int32_t tile;   /* output pixels for each task */
  int32_t shares; /* on a GPU, how many lanes share one sum */
  int32_t zoom, activation, multiplies;
} LmpLayer;

#endif
