/* Blurs a frame on the host, with FFmpeg's filter. Safe to call from any thread. */
#pragma once

#include "core/base/frame.h"

/* A new BGRX frame: @frame under a Gaussian whose standard deviation is @sigma pixels. */
LmpFrame *lmp_frame_blur (LmpFrame *frame, double sigma, GError **error);
