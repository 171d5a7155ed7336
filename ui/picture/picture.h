/* Shows a frame under a cairo overlay, and reports the pointer in frame pixels. The wheel and a
 * pinch zoom it; the middle or right button pans it.
 *
 * Lines and labels grow with its font. So the "widget pixels" of its viewport and canvas are
 * logical ones, each lmp_widget_get_magnification() real ones wide.
 *
 * Signals:
 *   draw (const LmpCanvas *)       draw the overlay; ask for it with gtk_widget_queue_draw()
 *   pointer (const LmpPointer *)
 * Properties: "mirrored", and "zoom" to read. */
#pragma once

#include "core/base/frame.h"
#include "ui/picture/canvas.h"
#include "ui/picture/magnification.h"

typedef enum {
  LMP_POINTER_HOVER,
  LMP_POINTER_LEAVE,
  LMP_POINTER_CLICK, /* pressed and released in one place */
  LMP_POINTER_DRAG_BEGIN,
  LMP_POINTER_DRAG_UPDATE,
  LMP_POINTER_DRAG_END,
  LMP_POINTER_DRAG_CANCEL,
} LmpPointerPhase;

/* The primary button. Positions are in frame pixels, and may be outside the frame. */
typedef struct {
  LmpPointerPhase phase;
  double x, y;
  double start_x, start_y; /* where the button was pressed */
  LmpBox box;              /* between the two, normalised and clipped to the frame */
  double reach;            /* how near, in frame pixels, counts as touching a handle */
  GdkModifierType modifiers;
} LmpPointer;

#define LMP_TYPE_PICTURE (lmp_picture_get_type ())
G_DECLARE_FINAL_TYPE (LmpPicture, lmp_picture, LMP, PICTURE, GtkWidget)

/* @pixels are @frame's, as in LmpUpdate.picture. With NULL for both, nothing is shown. */
void lmp_picture_set_frame (LmpPicture *self, const LmpFrame *frame, GBytes *pixels);
/* Shows @texture stretched over the frame in place of its own pixels, until it is set to NULL. */
void lmp_picture_set_substitute (LmpPicture *self, GdkTexture *texture);
/* From now on shows the frame of @leader, and shares its zoom, pan and mirror. */
void lmp_picture_follow (LmpPicture *self, LmpPicture *leader);

/* Its leader or its follower, or NULL. */
LmpPicture *lmp_picture_get_partner (LmpPicture *self);

/* The width over the height of the part of the frame that is in sight; 0 if there is no frame. */
double lmp_picture_get_visible_aspect (LmpPicture *self);
/* Draws that part with its overlay, from the origin of @cr. The size must have that aspect. */
void lmp_picture_draw (LmpPicture *self, cairo_t *cr, double width, double height);

const LmpViewport *lmp_picture_get_viewport (LmpPicture *self);
/* Zooms about the centre. */
void lmp_picture_zoom (LmpPicture *self, double factor);
void lmp_picture_zoom_to_fit (LmpPicture *self);
/* Moves a zoomed picture by widget pixels. */
void lmp_picture_pan (LmpPicture *self, double dx, double dy);
/* Ends a drag with LMP_POINTER_DRAG_CANCEL. FALSE if there was none. */
gboolean lmp_picture_cancel_drag (LmpPicture *self);
