/* Watches the whole picture from frame to frame, for cuts and for the camera's pan. */
#pragma once

#include "core/image/image.h"
#include "kernels/multi/types.h"

typedef struct {
  gboolean is_cut;     /* the frame begins another shot */
  double pan_x, pan_y; /* how far the picture has moved since the frame before, in pixels */
} LmpSceneChange;

/* Embed it zeroed and clear it at the end. It belongs to its queue's thread. */
typedef struct {
  /*< private >*/
  LmpBuffer before, now, match_buffer;
  LmpShiftMatch matches[LMP_SHIFT_SIDE][LMP_SHIFT_SIDE];
  int width, height; /* of the last frame */
  gboolean is_compared;
  double unrest; /* by how much frames have lately failed to correlate */
} LmpScene;

/* Enqueues the comparison of @image, which needs its octaves, with the one given before. */
void lmp_scene_look (LmpScene *self, LmpQueue *queue, const LmpImage *image);
/* Call it once the queue has finished. A first frame is a cut, and so is one of a new size. */
LmpSceneChange lmp_scene_judge (LmpScene *self);
void lmp_scene_clear (LmpScene *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpScene, lmp_scene_clear)
