/* Gaussian blur. */
#pragma once

#include "core/base/frame.h"
#include "core/compute/queue.h"

/* A new BGRX frame: @frame under a Gaussian whose standard deviation is @sigma pixels, which must
 * be above 0. It finishes the queue. */
LmpFrame *lmp_blur (LmpQueue *queue, LmpFrame *frame, double sigma, GError **error);
