/* A caller's pixels: checks their layout, and makes a frame of them. */
#pragma once

#include "core/api/private.h"

#define LMP_MAX_PLANES 3

/* All as the caller gave it. */
typedef struct {
  LimpetPixelFormat format;
  int width, height;
  LimpetColorMatrix matrix;
  gboolean full_range;
} LmpPixelLayout;

/* As limpet_frame_new() and limpet_frame_new_from_planes(). */
LmpFrame *lmp_pixels_copy (const LmpPixelLayout *layout, int stride, const guint8 *pixels,
                           gsize size, GError **error);
LmpFrame *lmp_pixels_share (const LmpPixelLayout *layout, GBytes *const *planes, gsize n_planes,
                            const int *strides, gsize n_strides, GError **error);
