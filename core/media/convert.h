/* Frames for showing, drawing and saving, made on the host. Safe to call from any thread.
 * The colours are exactly those that the kernels see. The number and the times are kept. */
#pragma once

#include <cairo.h>

#include "core/base/box.h"
#include "core/base/frame.h"

/* As lmp_frame_new(), with the colorimetry, the pixel shape, the number and the times of @model. */
LmpFrame *lmp_frame_new_like (const LmpFrame *model, LmpPixelFormat format, int width, int height);

/* @frame as LMP_PIXELS_BGRX: a new reference to itself if it is so already. The unused byte may
 * be anything. */
LmpFrame *lmp_frame_to_bgrx (LmpFrame *frame);
/* Always a new BGRX frame, which the caller may draw on. Its unused bytes are 255, so it is also
 * GDK_MEMORY_B8G8R8A8_PREMULTIPLIED. */
LmpFrame *lmp_frame_copy_bgrx (const LmpFrame *frame);
/* A BGRX frame from 4:2:2 or else 4:4:4 video, which @planes describes as if it were I420. */
LmpFrame *lmp_frame_new_from_planar (const LmpFrame *planes, gboolean halved_across);
/* @frame as I420 or NV12: a new reference to itself if it is either already. */
LmpFrame *lmp_frame_to_yuv (LmpFrame *frame);
/* An RGB24 surface on the pixels of the BGRX frame @frame, which it keeps alive. Draw on it only
 * if the frame is not shared. */
cairo_surface_t *lmp_frame_get_surface (LmpFrame *frame);

/* A BGRX frame of @columns by @rows pixels: the means of as many cells of @area in the BGRX frame
 * @frame. The corners of @area are whole pixels inside the frame. */
LmpFrame *lmp_frame_average (const LmpFrame *frame, const LmpBox *area, int columns, int rows);

/* Turns and mirrors are made of these steps, in this order. */
typedef enum {
  LMP_TURN_NONE = 0,
  LMP_TURN_TRANSPOSE = 1 << 0,
  LMP_TURN_MIRROR = 1 << 1,      /* left to right */
  LMP_TURN_UPSIDE_DOWN = 1 << 2, /* top to bottom */
} LmpTurn;

/* A new frame in the same format. */
LmpFrame *lmp_frame_turn (const LmpFrame *frame, LmpTurn turn);
