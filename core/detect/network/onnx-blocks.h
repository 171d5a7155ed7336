/* Reads the blocks of Ultralytics' networks that have no single operator in the engine: a Split of
 * channels, and the self-attention of YOLO11, which an export spells out in a dozen nodes. */
#pragma once

#include "core/detect/network/onnx-index.h"

/* If @node ends such a block, the name of the one tensor that the block reads. Otherwise NULL. */
const char *lmp_onnx_block_get_source (const LmpOnnxIndex *index, const Onnx__Node *node);
/* Adds the block that @node ends to @graph, which has its source already. */
gboolean lmp_onnx_block_read (const LmpOnnxIndex *index, const Onnx__Node *node, LmpGraph *graph,
                              GError **error);
