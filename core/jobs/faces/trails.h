/* Follows each sure face with the tracker from where the detector lost it, as when it turns away or
 * is partly hidden. The target is the whole head, which keeps its look through a turn while the
 * face shrinks to a sliver. */
#pragma once

#include "core/jobs/faces/pieces.h"

/* Fills in the trails of @pieces, both ways. A trail ends at a cut, where the tracker is lost, at
 * the piece's reach, or on another piece of the same face, which then becomes its neighbour. */
gboolean lmp_faces_follow_trails (const LmpFaceSearch *search, GPtrArray *pieces, GError **error);
