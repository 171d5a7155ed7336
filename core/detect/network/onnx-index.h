/* Looks things up in an ONNX graph as it was unpacked. The file may be damaged in any way, so every
 * function takes NULL for a node or a name, and gives NULL where there is no answer. */
#pragma once

#include "core/network/formats/onnx.pb-c.h"
#include "core/network/graph.h"

/* It borrows the graph. Declare it with g_auto. */
typedef struct {
  GHashTable *producers, *initializers;
} LmpOnnxIndex;

LmpOnnxIndex lmp_onnx_index_make (const Onnx__Graph *graph);
void lmp_onnx_index_clear (LmpOnnxIndex *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpOnnxIndex, lmp_onnx_index_clear)

gboolean lmp_onnx_node_is (const Onnx__Node *node, const char *op);
const char *lmp_onnx_node_get_input (const Onnx__Node *node, guint input);
const Onnx__Attribute *lmp_onnx_node_get_attribute (const Onnx__Node *node, const char *name);

/* The node that computes the tensor called @name. */
const Onnx__Node *lmp_onnx_find_producer (const LmpOnnxIndex *self, const char *name);
/* The node that computes an @input of @node, if its operator is @op or that is NULL. */
const Onnx__Node *lmp_onnx_step_back (const LmpOnnxIndex *self, const Onnx__Node *node, guint input,
                                      const char *op);
/* The tensor called @name, if it is a constant. */
const Onnx__Tensor *lmp_onnx_find_constant (const LmpOnnxIndex *self, const char *name);
/* The channels of the tensor called @name, if it comes from a convolution through no more than an
 * activation. Otherwise 0. */
int lmp_onnx_count_channels (const LmpOnnxIndex *self, const char *name);
/* The sizes of the parts that a Split makes, where the node states them. */
gboolean lmp_onnx_get_split_sizes (const LmpOnnxIndex *self, const Onnx__Node *split,
                                   LmpTuple *sizes);

/* An element of a tensor of floats, or NaN. */
float lmp_onnx_tensor_get_float (const Onnx__Tensor *tensor, gsize index);
