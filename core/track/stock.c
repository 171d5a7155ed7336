/* A stock cascade knows a class, not an individual. It proposes places for a lost target, which NCC
 * then judges like any other, and it can start targets. */
#include <math.h>

#include "core/detect/cascade-file.h"
#include "core/track/tracker-private.h"

#define FACE_CASCADE "frontalface_default"
#define FIT_RADIUS 0.25
#define FIT_BUDGET 3000
#define FIT_OVERLAP 0.35

#define START_INTERVAL 8 /* frames between looks for new objects */
#define START_SCALE_FACTOR 1.15
#define START_NEIGHBORS 4
#define START_SMALLEST 14 /* an object takes at least this part of the frame's shorter side */
#define KNOWN_SHARE 0.3

void
lmp_tracker_set_stock_cascade (LmpTracker *self, LmpStockUse use, LmpCascade *cascade)
{
  LmpCascade *chosen = use >= LMP_STOCK_HELP ? lmp_cascade_ref (cascade) : NULL;

  lmp_queue_finish (self->queue, NULL);
  if (self->stock_slot >= 0)
    lmp_bank_remove (&self->finder.bank, self->stock_slot);
  g_clear_pointer (&self->stock, lmp_cascade_unref);
  g_clear_pointer (&self->starter, lmp_detector_free);
  g_clear_pointer (&self->last_look, lmp_detection_free);
  self->stock = chosen;
  self->stock_slot = -1;
  self->stock_use = use;
  self->stock_sought = FALSE;
  self->frames_to_start = 0;
  for (guint i = 0; i < self->targets->len; i++)
    ((LmpTarget *) self->targets->pdata[i])->stock_fit.width = 0;
}

/* Nobody asked for the face cascade, so where it is not installed the tracker does without. */
static gboolean
is_ready (LmpTracker *self)
{
  if (self->params.without & LMP_PART_DETECTOR)
    return FALSE;
  if (self->stock_use == LMP_STOCK_AUTO && !self->stock_sought)
    self->stock = lmp_cascade_load (FACE_CASCADE, NULL);
  self->stock_sought = TRUE;
  if (self->stock != NULL && self->stock_slot < 0)
    self->stock_slot = lmp_bank_add (&self->finder.bank, self->queue, self->stock);
  return self->stock_slot >= 0;
}

/* A window of the cascade's own shape, centred on the box and of the same area. */
static LmpWindowFit
plain_fit (const LmpCascade *cascade, const LmpPose *pose)
{
  double stretch = sqrt ((double) (cascade->width * pose->h / (cascade->height * pose->w)));

  return (LmpWindowFit){ cascade->width, cascade->height, stretch, 1 / stretch };
}

gboolean
lmp_stock_get_fit (LmpTracker *self, const LmpTarget *target, LmpWindowFit *fit)
{
  gboolean fired = target->stock_fit.width > 0;

  if ((!fired && self->stock_use == LMP_STOCK_AUTO) || !is_ready (self))
    return FALSE;
  *fit = fired ? target->stock_fit : plain_fit (self->stock, &target->standing.pose);
  fit->width = self->stock->width;
  fit->height = self->stock->height;
  return TRUE;
}

gboolean
lmp_stock_fit (LmpTracker *self, LmpTarget *target, GError **error)
{
  const LmpPose *pose = &target->standing.pose;

  if (!is_ready (self))
    return TRUE;

  /* Twice, half a step of size apart, since a stock cascade is strict about size. */
  LmpSearch search = { plain_fit (self->stock, pose), self->frame->width, self->frame->height,
                       *pose, FIT_BUDGET };
  lmp_search_near (&search, FIT_RADIUS, self->grids);
  search.pose.w *= 1.1f;
  search.pose.h *= 1.1f;
  lmp_search_near (&search, FIT_RADIUS, self->grids);
  target->look.n_candidates = 0;
  lmp_pursuit_shortlist (self, target, self->stock_slot, &search.fit, 1);
  if (target->look.n_candidates == 0)
    return TRUE;
  if (!lmp_tracker_measure (self, error))
    return FALSE;

  const LmpReading *hit = lmp_survey_get_reading (&self->survey, target->look.candidates[0]);
  if (hit->slot >= 0 && lmp_pose_overlap (&hit->pose, pose) > FIT_OVERLAP) {
    LmpPose window = lmp_window_fit_apply (&search.fit, hit->pose);

    target->stock_fit = (LmpWindowFit){ search.fit.width,
                                        search.fit.height,
                                        window.w / pose->w,
                                        window.h / pose->h,
                                        (window.x - pose->x) / pose->w,
                                        (window.y - pose->y) / pose->h };
  }
  return TRUE;
}

static gboolean
is_new_object (const LmpTracker *self, const LmpBox *box)
{
  for (guint i = 0; i < self->targets->len; i++) {
    const LmpStanding *standing = &((LmpTarget *) self->targets->pdata[i])->standing;
    LmpBox known =
        lmp_pose_to_box (standing->state == LMP_STATE_LOST ? &standing->suspect : &standing->pose);
    LmpBox common = lmp_box_intersect (box, &known);

    if ((standing->state != LMP_STATE_LOST ||
         (standing->suspect_frames > 0 && standing->suspect_evidence > 0)) &&
        common.w * common.h > KNOWN_SHARE * MIN (box->w * box->h, known.w * known.h))
      return FALSE;
  }
  return TRUE;
}

static gboolean
was_seen (const GArray *hits, const LmpBox *box)
{
  for (guint i = 0; i < hits->len; i++) {
    const LmpHit *hit = &g_array_index (hits, LmpHit, i);

    if (lmp_box_overlap (box, &(LmpBox){ hit->x, hit->y, hit->w, hit->h }) > 0)
      return TRUE;
  }
  return FALSE;
}

/* After the first look, an object must show in two looks in a row. That drops stray hits, and gives
 * a lost target the time to claim its own object first. */
gboolean
lmp_stock_start_targets (LmpTracker *self, GError **error)
{
  if (self->stock_use != LMP_STOCK_START || (self->params.without & LMP_PART_DETECTOR) ||
      self->frames_to_start-- > 0)
    return TRUE;

  LmpDetectOptions options = lmp_detect_options_default ();
  options.scale_factor = START_SCALE_FACTOR;
  options.min_neighbors = START_NEIGHBORS;
  options.min_width = options.min_height =
      MIN (self->frame->width, self->frame->height) / START_SMALLEST;
  if (self->starter == NULL)
    self->starter = lmp_detector_new (self->queue, self->stock);

  g_autoptr (LmpDetection) before = g_steal_pointer (&self->last_look);
  self->frames_to_start = START_INTERVAL - 1;
  self->last_look =
      lmp_detector_run (self->starter, self->frame, &options, LMP_DETECT_HITS, NULL, error);
  if (self->last_look == NULL)
    return FALSE;

  gboolean at_once = before == NULL && self->targets->len == 0;
  for (guint i = 0; i < self->last_look->hits->len && self->targets->len < LMP_MAX_TARGETS; i++) {
    const LmpHit *hit = &g_array_index (self->last_look->hits, LmpHit, i);
    LmpBox box = { hit->x, hit->y, hit->w, hit->h };

    if ((at_once || (before != NULL && was_seen (before->hits, &box))) &&
        is_new_object (self, &box) &&
        lmp_tracker_check_box (&box, self->frame->width, self->frame->height, NULL) &&
        !lmp_tracker_place (self, self->next_id, &box, error))
      return FALSE;
  }
  return TRUE;
}
