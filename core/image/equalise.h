/* Histogram equalisation, which spreads a picture's grey levels over the whole range. */
#pragma once

#include "core/base/frame.h"
#include "core/compute/queue.h"

/* A new grey frame of the same size, with exactly the pixels that OpenCV's cvtColor and
 * equalizeHist give. It finishes the queue. */
LmpFrame *lmp_equalise (LmpQueue *queue, LmpFrame *frame, GError **error);
