/* Reads ONNX files, of operator set 11 or later. */
#pragma once

#include "core/network/formats/onnx.pb-c.h"
#include "core/network/graph.h"

#define LMP_ONNX_FLOAT 1
#define LMP_ONNX_INT64 7

/* Fills the empty @graph. If @contents is not ONNX, it returns FALSE and touches neither @graph nor
 * @error. */
gboolean lmp_onnx_read (LmpGraph *graph, GBytes *contents, GError **error);

/* Its steps, in their order, for a reader that wants only a part of a file. */
gboolean lmp_onnx_check_operator (const Onnx__Node *node, GError **error);
gboolean lmp_onnx_check_version (const Onnx__Model *model, GError **error);
gboolean lmp_onnx_read_initializer (LmpGraph *graph, const Onnx__Tensor *tensor, GError **error);
gboolean lmp_onnx_read_input (LmpGraph *graph, const Onnx__Port *port, GError **error);
gboolean lmp_onnx_read_node (LmpGraph *graph, const Onnx__Node *source, GError **error);
