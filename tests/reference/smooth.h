/* The plain twin of the mean-shift filter. */
#pragma once

#include "core/image/smooth/smooth.h"

/* @frame must be RGB. */
LmpSmoothed *reference_smooth (const LmpFrame *frame, const LmpSmoothOptions *options);
