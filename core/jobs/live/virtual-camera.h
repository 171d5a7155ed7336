/* Offers a session's picture to other programs as a camera, with an effect on its targets. It
 * belongs to the session's thread. */
#pragma once

#include "core/jobs/effects/effect.h"
#include "core/jobs/live/targets.h"
#include "core/media/live/publisher.h"

/* Zeroed, it is off. */
typedef struct {
  LmpPublisher *publisher; /* NULL while it is off */
  LmpBlindness blindness;  /* on the last frame, if that was to be masked */
  guint subject;           /* the id to follow, or 0 */

  /*< private >*/
  char *device;
  LmpEffect kind;
  LmpLiveEffect effect;
  gboolean was_finding; /* at some time since the effect was chosen */
} LmpVirtualCamera;

/* Turns it on, or changes it. @device is as for lmp_publisher_new(). A failure leaves it off. */
gboolean lmp_virtual_camera_start (LmpVirtualCamera *self, const char *device, LmpEffect kind,
                                   GError **error);
void lmp_virtual_camera_stop (LmpVirtualCamera *self);

/* Shows @update, which @targets have just described, unless it is off. A failure turns it off. */
gboolean lmp_virtual_camera_show (LmpVirtualCamera *self, const LmpTargets *targets,
                                  const LmpUpdate *update, gboolean jumped, GError **error);
