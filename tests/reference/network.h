/* Plain twins of kernels/network: each operator as ONNX defines it, node by node, with no plan. */
#pragma once

#include "core/base/frame.h"
#include "core/network/graph.h"
#include "kernels/network/crop.h"

/* Runs one item. @inputs and the result, an array of GArrays of floats, are in the engine's order,
 * with the channels innermost. The first input has @width by @height pixels. */
GPtrArray *reference_run_graph (const LmpGraph *graph, int width, int height,
                                const float *const *inputs);

/* Fills @pixels with R, G and B from 0 to 255, interpolated in an RGB @frame at its full size. */
void reference_crop (const LmpFrame *frame, LmpCrop crop, int width, int height,
                     const float outside[3], float *pixels);
