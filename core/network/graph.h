/* A neural network as its file describes it: values, and the nodes that compute them in order.
 * Operators mean what they mean in ONNX. A graph knows no device and no input size; see plan.h.
 *
 * A reader builds it with the functions below. After that it never changes, and any thread may
 * hold a reference. */
#pragma once

#include "core/base/error.h"
#include "kernels/network/layer.h"

#define LMP_MAX_RANK 4
#define LMP_MAX_OPERANDS 8
#define LMP_MAX_VALUES 4096
#define LMP_MAX_PORTS 32 /* inputs, and likewise outputs */
#define LMP_NONE (-1)    /* in place of a value or a map */

/* A few integers: a shape, a permutation, or a small integer tensor. */
typedef struct {
  int count;
  gint64 at[LMP_MAX_RANK];
} LmpTuple;

typedef enum {
  LMP_VALUE_COMPUTED, /* by a node */
  LMP_VALUE_INPUT,    /* its shape is N, C, H, W; a side that is left open is 0 */
  LMP_VALUE_FLOATS,
  LMP_VALUE_INTEGERS,
} LmpValueKind;

typedef struct {
  LmpValueKind kind;
  char *name;
  LmpTuple shape;
  float *floats;
  LmpTuple integers;
} LmpValue;

typedef enum {
  LMP_OP_ADD,
  LMP_OP_ATTEND, /* our own: self-attention among all pixels, with heads as layer.h has them */
  LMP_OP_CONCAT,
  LMP_OP_CONV,
  LMP_OP_EXP,
  LMP_OP_GATHER,
  LMP_OP_IDENTITY,
  LMP_OP_MAT_MUL,
  LMP_OP_MAX_POOL,
  LMP_OP_MUL,
  LMP_OP_RELU,
  LMP_OP_RESHAPE,
  LMP_OP_RESIZE,
  LMP_OP_SHAPE,
  LMP_OP_SIGMOID,
  LMP_OP_SLICE,
  LMP_OP_TRANSPOSE,
  LMP_OP_UNSQUEEZE,
  LMP_N_OPS,
} LmpOp;

/* Attributes are as the file gave them, and planning checks them. A tuple may be empty. */
typedef struct {
  LmpOp op;
  int operands[LMP_MAX_OPERANDS], n_operands; /* values; LMP_NONE for one that is left out */
  int result;
  LmpTuple kernel, strides, pads; /* rows first; pads are top, left, bottom, right */
  LmpTuple axes;                  /* the axis, or the permutation */
  gint64 groups;
} LmpNode;

typedef struct {
  GArray *values;  /* LmpValue */
  GArray *nodes;   /* LmpNode */
  GArray *inputs;  /* int: values */
  GArray *outputs; /* likewise */
  /* The first input expects scale * pixel + bias in each channel, of pixels from 0 to 255. */
  float scale[3], bias[3];

  /*< private >*/
  GHashTable *names;
} LmpGraph;

LmpGraph *lmp_graph_new (void);
LmpGraph *lmp_graph_ref (LmpGraph *self);
void lmp_graph_unref (LmpGraph *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpGraph, lmp_graph_unref)

/* Adds @value under a new @name, or under none if that is NULL, and returns its index. It takes
 * the floats even when it fails and returns LMP_NONE. */
int lmp_graph_add_value (LmpGraph *self, const char *name, LmpValue value, GError **error);
/* Adds @node with a new value called @name as its result, which it returns, or LMP_NONE. */
int lmp_graph_add_node (LmpGraph *self, const char *name, LmpNode node, GError **error);
gboolean lmp_graph_add_output (LmpGraph *self, const char *name, GError **error);

/* The value called @name, or LMP_NONE. */
int lmp_graph_find (const LmpGraph *self, const char *name, GError **error);

static inline const LmpValue *
lmp_graph_get_value (const LmpGraph *self, int index)
{
  return &g_array_index (self->values, LmpValue, index);
}

/* ONNX's name for it. */
const char *lmp_op_get_name (LmpOp op);

/* How many elements a tensor of @shape has, or -1 if a side is negative or they are too many. */
gint64 lmp_shape_count (const LmpTuple *shape);
gboolean lmp_tuple_equal (const LmpTuple *a, const LmpTuple *b);

#define LMP_TUPLE(...)                                                                             \
  ((LmpTuple){ sizeof ((gint64[]){ __VA_ARGS__ }) / sizeof (gint64), { __VA_ARGS__ } })
