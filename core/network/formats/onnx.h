/* Reads ONNX files, of operator set 11 or later. */
#pragma once

#include "core/network/graph.h"

/* Fills the empty @graph. If @contents is not ONNX, it returns FALSE and touches neither @graph nor
 * @error. */
gboolean lmp_onnx_read (LmpGraph *graph, GBytes *contents, GError **error);
