#include "core/jobs/tuning/hits.h"

/* A box drawn by hand is loose, so this is less than a score asks for. */
#define FOUND_OVERLAP 0.4

const LmpHit *
lmp_hits_find (const GArray *hits, const LmpBox *box)
{
  const LmpHit *best = NULL;
  double most = FOUND_OVERLAP;

  for (guint i = 0; i < hits->len; i++) {
    LmpBox other = lmp_hit_get_box (&g_array_index (hits, LmpHit, i));

    if (lmp_box_overlap (box, &other) > most) {
      most = lmp_box_overlap (box, &other);
      best = &g_array_index (hits, LmpHit, i);
    }
  }
  return best;
}
