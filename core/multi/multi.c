#include "core/multi/multi.h"

#include "core/detect/detector.h"

#define SCAN_INTERVAL 8 /* frames */
#define SCALE_FACTOR 1.15
#define NEIGHBORS 4
#define SMALLEST 14 /* an object spans at least the frame's shorter side divided by this */

struct LmpMulti {
  LmpQueue *queue;
  LmpTracker *tracker;
  LmpDetector *detector;
  LmpDetection *last_scan;
  int frames_to_scan;
};

LmpMulti *
lmp_multi_new (LmpQueue *queue, const LmpTrackerSettings *settings)
{
  LmpMulti *self = g_new (LmpMulti, 1);

  *self = (LmpMulti){ queue, lmp_tracker_new (queue, settings) };
  return self;
}

void
lmp_multi_free (LmpMulti *self)
{
  lmp_multi_find_with (self, NULL);
  lmp_tracker_free (self->tracker);
  g_free (self);
}

LmpTracker *
lmp_multi_get_tracker (LmpMulti *self)
{
  return self->tracker;
}

void
lmp_multi_find_with (LmpMulti *self, LmpCascade *cascade)
{
  g_clear_pointer (&self->detector, lmp_detector_free);
  g_clear_pointer (&self->last_scan, lmp_detection_free);
  self->detector = cascade != NULL ? lmp_detector_new (self->queue, cascade) : NULL;
  self->frames_to_scan = 0;
}

gboolean
lmp_multi_is_idle (const LmpMulti *self)
{
  return self->detector == NULL && lmp_tracker_get_results (self->tracker)->len == 0;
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

/* After the first scan, an object must show in two scans in a row. That drops stray hits, and gives
 * a lost target the time to claim its own object first. */
static gboolean
start_targets (LmpMulti *self, LmpFrame *frame, GError **error)
{
  const GArray *results = lmp_tracker_get_results (self->tracker);
  g_autoptr (LmpDetection) before = g_steal_pointer (&self->last_scan);
  LmpDetectOptions options = lmp_detect_options_default ();

  options.scale_factor = SCALE_FACTOR;
  options.min_neighbors = NEIGHBORS;
  options.min_width = options.min_height = MIN (frame->width, frame->height) / SMALLEST;
  self->frames_to_scan = SCAN_INTERVAL - 1;
  self->last_scan =
      lmp_detector_run (self->detector, frame, &options, LMP_DETECT_HITS, NULL, error);
  if (self->last_scan == NULL)
    return FALSE;

  gboolean at_once = before == NULL && results->len == 0;
  for (guint i = 0; i < self->last_scan->hits->len && results->len < LMP_MAX_TARGETS; i++) {
    const LmpHit *hit = &g_array_index (self->last_scan->hits, LmpHit, i);
    LmpBox box = { hit->x, hit->y, hit->w, hit->h };

    if ((at_once || (before != NULL && was_seen (before->hits, &box))) &&
        !lmp_tracker_is_claimed (self->tracker, &box) &&
        lmp_tracker_check_box (&box, frame->width, frame->height, NULL) &&
        !lmp_tracker_place (self->tracker, lmp_tracker_next_id (self->tracker), &box, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
lmp_multi_step (LmpMulti *self, LmpFrame *frame, GError **error)
{
  return lmp_tracker_step (self->tracker, frame, error) &&
         (self->detector == NULL || self->frames_to_scan-- > 0 ||
          start_targets (self, frame, error));
}
