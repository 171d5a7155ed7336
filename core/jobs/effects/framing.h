/* Moves a crop over a live picture as a camera operator would: it chooses one object, keeps still
 * while that only fidgets, follows it smoothly, and shows everything when it has gone. */
#pragma once

#include "core/jobs/effects/scene.h"

/* A number that is drawn towards its aim without overshooting. */
typedef struct {
  double value, speed, aim;
} LmpSpring;

/* Zeroed, it starts afresh. Places are shares of the picture's sides, so its size may change. */
typedef struct {
  guint subject; /* the id that it follows, or 0 */

  /*< private >*/
  gboolean has_begun;
  LmpSpring x, y, size; /* the crop's centre and its sides */
  LmpBox seen;          /* the subject's last box */
  double followed;      /* seconds since the subject was chosen */
  double missing;       /* since it was last in sight */
  double outshone;      /* for which another object has been much larger */
} LmpFraming;

/* Moves on by @seconds to @scene, and gives the crop, which has the picture's shape and lies inside
 * it. It follows the id @preferred while that is in sight, and otherwise the largest object. */
LmpBox lmp_framing_step (LmpFraming *self, const LmpLiveScene *scene, double seconds,
                         guint preferred);
