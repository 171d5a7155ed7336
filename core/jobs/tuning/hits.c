#include "core/jobs/tuning/hits.h"

static const LmpHit *
find_best (const GArray *hits, const LmpBox *box, double *overlap)
{
  const LmpHit *best = NULL;
  double most = 0;

  for (guint i = 0; i < hits->len; i++) {
    LmpBox other = lmp_hit_get_box (&g_array_index (hits, LmpHit, i));

    if (lmp_box_overlap (box, &other) > most) {
      most = lmp_box_overlap (box, &other);
      best = &g_array_index (hits, LmpHit, i);
    }
  }
  *overlap = most;
  return best;
}

const LmpHit *
lmp_hits_find (const GArray *hits, const LmpBox *box)
{
  double overlap;
  const LmpHit *best = find_best (hits, box, &overlap);

  return overlap > LMP_FOUND_OVERLAP ? best : NULL;
}

double
lmp_hits_get_overlap (const GArray *hits, const LmpBox *box)
{
  double overlap;

  find_best (hits, box, &overlap);
  return overlap;
}
