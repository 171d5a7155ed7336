/* Plain C twins of the kernels of kernels/multi. */
#pragma once

#include <glib.h>

#include "kernels/multi/types.h"

/* @pixels is a patch, with four bytes a pixel. @colours gets LMP_PALETTE values. */
void ref_describe_colours (const guint8 *pixels, float *colours);
/* @pixels has four bytes a pixel, of which the last is grey. */
void ref_make_miniature (const guint8 *pixels, int width, int height, float *miniature);
LmpShiftMatch ref_match_shift (const float *before, const float *now, int dx, int dy);
