/* A detector's hits as boxes. */
#pragma once

#include "core/base/box.h"
#include "kernels/detect/hits.h"

/* A box drawn by hand is loose, so this is less than a score asks for. */
#define LMP_FOUND_OVERLAP 0.4

static inline LmpBox
lmp_hit_get_box (const LmpHit *hit)
{
  return (LmpBox){ hit->x, hit->y, hit->w, hit->h };
}

/* The one of @hits, an array of LmpHit, that a user means by @box; or NULL. */
const LmpHit *lmp_hits_find (const GArray *hits, const LmpBox *box);
/* The most that one of @hits overlaps @box. */
double lmp_hits_get_overlap (const GArray *hits, const LmpBox *box);
