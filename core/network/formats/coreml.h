/* Reads Core ML's neural networks (.mlmodel), and says each layer in ONNX's terms. */
#pragma once

#include "core/network/graph.h"

/* Fills the empty @graph. If @contents is not Core ML, it returns FALSE and touches neither @graph
 * nor @error. */
gboolean lmp_coreml_read (LmpGraph *graph, GBytes *contents, GError **error);
