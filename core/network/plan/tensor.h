/* What lowering knows of each value of the graph, and the ways in which it adds to the plan. */
#pragma once

#include "core/network/plan/plan.h"

typedef enum {
  LMP_TENSOR_ABSENT, /* an operand that is left out, or the result of a node that is refused */
  LMP_TENSOR_MAP,
  LMP_TENSOR_FLOATS,
  LMP_TENSOR_INTEGERS,
} LmpTensorKind;

typedef struct {
  LmpTensorKind kind;
  int map;
  gboolean flat;          /* the graph sees rows and columns as one axis */
  gboolean channels_last; /* the graph sees the channels as the last axis, and not the second */
  const LmpValue *floats;
  LmpTuple integers;
} LmpTensor;

#define LMP_REFUSED ((LmpTensor){ LMP_TENSOR_ABSENT })

/* A node with its operands, as each operator's function gets it. */
typedef struct {
  LmpPlan *plan;
  const LmpNode *node;
  LmpTensor operands[LMP_MAX_OPERANDS];
  gboolean resized; /* the input has another size than the graph says */
} LmpLowering;

/* A new map, seen as N, C, H, W. It is refused if a side is not positive, or is too large. */
LmpTensor lmp_tensor_new_map (LmpPlan *plan, gint64 width, gint64 height, gint64 channels);
/* A new map with the size and the axes of @model. */
LmpTensor lmp_tensor_new_like (LmpPlan *plan, const LmpTensor *model);
/* The shape that the graph sees in a map. */
LmpTuple lmp_tensor_get_shape (const LmpPlan *plan, const LmpTensor *self);
/* Whether it is a map that the graph sees as N, C, H, W. */
gboolean lmp_tensor_is_planar (const LmpTensor *self);

/* Appends a step that copies @input, for the caller to change before it adds another. */
LmpStep *lmp_plan_add_step (LmpPlan *plan, int input, int output);
/* A map with the same contents that is no input and no part of another: @self, or else a copy. */
int lmp_tensor_detach (LmpPlan *plan, const LmpTensor *self);
/* A map that shares some of the channels of @self, and so costs no step. */
LmpTensor lmp_tensor_take_channels (LmpPlan *plan, const LmpTensor *self, int first, int count);
/* Joins the channels of maps, or else their pixels. */
LmpTensor lmp_tensor_concatenate (LmpPlan *plan, const LmpTensor *parts, int count,
                                  gboolean channels);
