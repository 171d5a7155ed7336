#include "ui/tune/query.h"

#include <math.h>

#include "core/jobs/tuning/hits.h"

/* Shares of the frame's shorter side. */
#define FIRST_SIDE 0.25
#define KEY_STEP 0.02

static gboolean
ask_about_hit (LmpWorkbench *workbench, const LmpHit *hit)
{
  LmpBox box = hit != NULL ? lmp_hit_get_box (hit) : (LmpBox){ 0 };

  lmp_workbench_set_query (workbench, &box);
  return hit != NULL;
}

static const LmpHit *
find_smallest (const GArray *hits, double x, double y)
{
  const LmpHit *smallest = NULL;

  for (guint i = 0; i < hits->len; i++) {
    const LmpHit *hit = &g_array_index (hits, LmpHit, i);
    LmpBox box = lmp_hit_get_box (hit);

    if (lmp_box_contains (&box, x, y) && (smallest == NULL || hit->w < smallest->w))
      smallest = hit;
  }
  return smallest;
}

gboolean
lmp_query_pick (LmpWorkbench *workbench, double x, double y)
{
  const LmpAnswer *answer = lmp_workbench_get_answer (workbench);

  if (answer == NULL)
    return FALSE;

  const LmpDetection *detection = answer->scans[0]->detection;
  const LmpHit *hit = find_smallest (detection->hits, x, y);
  return ask_about_hit (workbench, hit != NULL ? hit : find_smallest (detection->raw, x, y));
}

gboolean
lmp_query_step (LmpWorkbench *workbench, int direction)
{
  const LmpAnswer *answer = lmp_workbench_get_answer (workbench);
  const LmpBox *query = &lmp_workbench_get_question (workbench)->query;

  if (answer == NULL || answer->scans[0]->detection->raw->len == 0)
    return FALSE;

  const LmpDetection *detection = answer->scans[0]->detection;
  const GArray *hits = detection->hits->len > 0 ? detection->hits : detection->raw;
  int count = hits->len, index = direction > 0 ? -1 : 0;
  for (int i = 0; i < count; i++) {
    const LmpHit *hit = &g_array_index (hits, LmpHit, i);

    /* Two sizes can round to the same box, so going on starts from the last such, and back from the
     * first. */
    if (hit->x == query->x && hit->y == query->y && hit->w == query->w) {
      index = i;
      if (direction < 0)
        break;
    }
  }
  return ask_about_hit (workbench,
                        &g_array_index (hits, LmpHit, (index + direction + count) % count));
}

void
lmp_query_nudge (LmpWorkbench *workbench, int dx, int dy, gboolean resizing)
{
  const LmpViewport *viewport =
      lmp_picture_get_viewport (lmp_view_get_picture (lmp_workbench_get_view (workbench)));
  int width = viewport->frame_width, height = viewport->frame_height;
  double side = ceil (FIRST_SIDE * MIN (width, height));
  double step = ceil (KEY_STEP * MIN (width, height));
  LmpBox box = lmp_workbench_get_question (workbench)->query;

  if (box.w <= 0) {
    box = lmp_box_around (width / 2.0, height / 2.0, side, side);
  } else if (!resizing) {
    box.x = fmax (0, fmin (box.x + (viewport->mirrored ? -dx : dx) * step, width - box.w));
    box.y = fmax (0, fmin (box.y + dy * step, height - box.h));
  } else {
    box.w = fmax (1, fmin (box.w + dx * step, width - box.x));
    box.h = fmax (1, fmin (box.h + dy * step, height - box.y));
  }
  lmp_workbench_set_query (workbench, &box);
}
