/* A frame on the device: grey, and on request colour and a pyramid of both. */
#pragma once

#include "core/base/frame.h"
#include "core/compute/queue.h"
#include "kernels/image/layout.h"

typedef enum {
  LMP_IMAGE_GREY = 0,         /* grey at full size, which is always made */
  LMP_IMAGE_COLOUR = 1 << 0,  /* colour too */
  LMP_IMAGE_OCTAVES = 1 << 1, /* both, halved again and again by averaging */
} LmpImageParts;

/* Embed it zeroed and clear it at the end. Its buffers are reused from frame to frame. */
typedef struct {
  LmpPyramid pyramid; /* where each octave lies in both buffers */
  LmpBuffer grey;     /* a byte a pixel, by OpenCV's formula */
  LmpBuffer colour;   /* bytes R, G, B and grey */
  LmpFrame *frame;    /* the one that was uploaded last; the device may still be reading it */

  /*< private >*/
  LmpBuffer planes;
} LmpImage;

/* Enqueues the upload and the conversion. The queue must be finished before the next upload, and
 * before lmp_image_clear(). */
void lmp_image_upload (LmpImage *self, LmpQueue *queue, LmpFrame *frame, LmpImageParts parts);
void lmp_image_clear (LmpImage *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpImage, lmp_image_clear)
