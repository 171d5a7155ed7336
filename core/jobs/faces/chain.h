/* Makes a track of each chain of neighbouring pieces, with a margin of time at both ends. */
#pragma once

#include "core/jobs/faces/pieces.h"

/* The result of lmp_faces_find(). */
LmpAnnotation *lmp_faces_chain (const LmpFaceSearch *search, const GPtrArray *pieces);
