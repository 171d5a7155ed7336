/* Runs the face detector on every frame, and notes the cuts. */
#pragma once

#include "core/jobs/faces/search.h"

/* The detector finds a face that lies on its side or is upside down only in a frame that is turned
 * to suit. Each such turn is tried once in so many frames. */
#define LMP_TURN_PERIOD 6

/* Fills in the detections, the shots and the size of @search. Known faces are left out. */
gboolean lmp_faces_look (LmpFaceSearch *search, GError **error);
