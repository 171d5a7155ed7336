/* Lowers the operators that compute. Each function adds steps and returns the node's result, or
 * LMP_REFUSED for a use that the kernels do not cover. The first operand is a map. */
#pragma once

#include "core/network/plan/tensor.h"

LmpTensor lmp_lower_attend (const LmpLowering *self);
LmpTensor lmp_lower_conv (const LmpLowering *self);
LmpTensor lmp_lower_mat_mul (const LmpLowering *self);
LmpTensor lmp_lower_max_pool (const LmpLowering *self);
LmpTensor lmp_lower_resize (const LmpLowering *self);
LmpTensor lmp_lower_slice (const LmpLowering *self);
/* Relu, Sigmoid and Exp. */
LmpTensor lmp_lower_activation (const LmpLowering *self);
/* Add and Mul. */
LmpTensor lmp_lower_arithmetic (const LmpLowering *self);
