/* Builds small graphs in code. Functions take and return values; weights are seeded noise. */
#pragma once

#include "core/network/graph.h"

typedef struct {
  LmpGraph *graph;
  GRand *random;
  int channels[LMP_MAX_VALUES]; /* of each value that a convolution may read */
} Sketch;

Sketch *sketch_new (guint32 seed);
void sketch_free (Sketch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Sketch, sketch_free)

int sketch_input (Sketch *self, int width, int height, int channels);
void sketch_output (Sketch *self, int value);
int sketch_integers (Sketch *self, LmpTuple integers);
/* Noise from -@reach to @reach. */
int sketch_floats (Sketch *self, LmpTuple shape, float reach);

int sketch_node (Sketch *self, LmpNode node);
#define SKETCH_OP(self, op, ...)                                                                   \
  sketch_node (self,                                                                               \
               (LmpNode){ op, { __VA_ARGS__ }, sizeof ((int[]){ __VA_ARGS__ }) / sizeof (int) })

/* These pad by half the window. */
int sketch_dense (Sketch *self, int value, int outputs, int side, int stride);
int sketch_depthwise (Sketch *self, int value, int side, int stride);
int sketch_pool (Sketch *self, int value, int side, int stride);

int sketch_silu (Sketch *self, int value);
int sketch_concat (Sketch *self, int axis, int a, int b);
int sketch_transpose (Sketch *self, int value, LmpTuple order);
int sketch_reshape (Sketch *self, int value, LmpTuple shape);
int sketch_enlarge (Sketch *self, int value, float factor);
int sketch_slice (Sketch *self, int value, int axis, gint64 start, gint64 end, int step);
/* Correlates each pixel of @kernels with @value, which has @width by @height, as FEAR does. */
int sketch_correlate (Sketch *self, int kernels, int value, int width, int height);
