/* Lowers the operators that only change how a map is seen, and those that compute shapes. Each
 * function returns the node's result, or LMP_REFUSED. */
#pragma once

#include "core/network/plan/tensor.h"

/* The first operand of these is a map. */
LmpTensor lmp_lower_reshape (const LmpLowering *self);
LmpTensor lmp_lower_transpose (const LmpLowering *self);
LmpTensor lmp_lower_shape (const LmpLowering *self);

LmpTensor lmp_lower_concat (const LmpLowering *self);
LmpTensor lmp_lower_gather (const LmpLowering *self);
LmpTensor lmp_lower_identity (const LmpLowering *self);
LmpTensor lmp_lower_unsqueeze (const LmpLowering *self);
