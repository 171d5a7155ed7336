/* Links detections that came without ids into tracks, as those of Limpet's own detectors are. */
#pragma once

#include "core/annotation/formats/read/import.h"

/* An LmpLinkFunc. It goes by motion and class, and does not look at the video. Every box is kept,
 * as it is: one that belongs to no other gets a track of its own. */
void lmp_link_boxes (LmpLooseBox *boxes, guint count, const LmpClip *clip);
