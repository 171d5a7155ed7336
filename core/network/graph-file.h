/* Reads a network from the file that its makers publish. Safe to call from any thread. */
#pragma once

#include "core/network/graph.h"

#define LMP_MAX_NETWORK_BYTES (64 << 20)

/* Reads ONNX or Core ML, whichever @contents is. The graph does not keep @contents. An operator
 * that the engine lacks is refused by name, as an LMP_ERROR_FORMAT. */
LmpGraph *lmp_graph_read (GBytes *contents, GError **error);
