#include "core/multi/linker.h"

#include <math.h>

#include "core/base/assignment.h"

#define FEWEST_TICKS 0.125
#define MOST_TICKS 4

/* The overlaps at which two boxes are on one object. A prediction may pass behind another object.
 */
#define SAME_OBJECT 0.6
#define SAME_AS_PREDICTION 0.75
#define DRAWN_ON 0.35
#define PART_OF_OBJECT 0.9 /* the share of a box that lies in the other */
#define ECHO_SHARE 0.25
#define ECHO_STRENGTH 0.35 /* of that of the other */

/* Gains in the assignment. */
#define NEWCOMER 2 /* an unconfirmed tracklet has this much less */
#define SPARSE_WEIGHT 4
#define CROWD 6       /* detections on a frame */
#define RECENT 4      /* ticks */
#define DRAWN_GAIN 20 /* a drawn one outbids a found one that fits as well */

#define TRACKLET(self, i) ((LmpTracklet *) (self)->tracklets->pdata[i])

double
lmp_count_ticks (double seconds)
{
  double ticks = fabs (seconds) * LMP_TICKS_PER_SECOND;

  return ticks > 0 ? CLAMP (ticks, FEWEST_TICKS, MOST_TICKS) : 1;
}

LmpLinker *
lmp_linker_new (void)
{
  LmpLinker *self = g_new (LmpLinker, 1);

  *self = (LmpLinker){ g_ptr_array_new_with_free_func (g_free),
                       g_array_new (FALSE, FALSE, sizeof (LmpSignaturePair)), .next_id = 1 };
  return self;
}

void
lmp_linker_free (LmpLinker *self)
{
  g_ptr_array_unref (self->tracklets);
  g_array_unref (self->pairs);
  g_free (self);
}

void
lmp_linker_reset (LmpLinker *self)
{
  g_ptr_array_set_size (self->tracklets, 0);
  self->is_full = FALSE;
}

void
lmp_linker_begin (LmpLinker *self, const LmpLinkStep *step)
{
  int direction = (step->number > self->step.number) - (step->number < self->step.number);
  gboolean turns_back = direction * self->direction < 0;

  self->step = *step;
  self->direction = direction != 0 ? direction : self->direction;
  g_array_set_size (self->pairs, 0);
  for (guint i = self->tracklets->len; i-- > 0 && step->scene.is_cut;)
    if (!TRACKLET (self, i)->is_drawn)
      g_ptr_array_remove_index (self->tracklets, i);
  for (guint i = 0; i < self->tracklets->len; i++) {
    LmpTracklet *tracklet = TRACKLET (self, i);

    if (turns_back) {
      lmp_kalman_reverse (&tracklet->kalman);
      lmp_kalman_reverse (&tracklet->bridged);
    }
    lmp_tracklet_predict (tracklet, step->ticks, &step->scene);
    for (guint j = 0; j < step->count; j++)
      if (lmp_tracklet_reaches (tracklet, &step->detections[j].box))
        g_array_append_vals (self->pairs, &(LmpSignaturePair){ i, j }, 1);
  }
}

static LmpTracklet *
add_tracklet (LmpLinker *self)
{
  LmpTracklet *tracklet = g_new0 (LmpTracklet, 1);

  tracklet->serial = ++self->births;
  tracklet->class = tracklet->detection = -1;
  tracklet->followed = LMP_STATE_LOST;
  g_ptr_array_add (self->tracklets, tracklet);
  return tracklet;
}

/* A drawn box is seldom cut as the detector cuts it, so overlap decides while it is in sight. */
static double
judge (const LmpTracklet *tracklet, const LmpDetectedBox *detection, double likeness,
       double sparseness)
{
  if (tracklet->is_drawn && tracklet->state != LMP_STATE_LOST) {
    double overlap = lmp_box_overlap (&tracklet->box, &detection->box);

    return overlap > DRAWN_ON ? DRAWN_GAIN * (overlap + MIN (detection->strength, 1) / 4) : 0;
  }
  if (tracklet->is_drawn)
    return lmp_tracklet_judge_return (tracklet, detection, likeness);
  return lmp_tracklet_judge (tracklet, detection, likeness) - (tracklet->id == 0 ? NEWCOMER : 0) +
         (detection->strength >= 1 && tracklet->unplaced <= RECENT ? sparseness : 0);
}

/* Sets each tracklet's detection. @likeness_of gets each detection's likeness to its tracklet. */
static void
assign (LmpLinker *self, const float *likenesses, gboolean *is_taken, double *likeness_of)
{
  g_autoptr (GArray) pairings = g_array_new (FALSE, FALSE, sizeof (LmpPairing));
  const LmpSignaturePair *pairs = (const LmpSignaturePair *) self->pairs->data;
  /* The fewer objects there are, the likelier it is that a sure detection beside one that was
   * just seen is that one, after a jump. */
  double sparseness = SPARSE_WEIGHT * MAX (log ((double) CROWD / MAX (self->step.count, 1)), 0);

  for (guint i = 0; i < self->pairs->len; i++) {
    const LmpTracklet *tracklet = TRACKLET (self, pairs[i].first);
    double gain =
        judge (tracklet, &self->step.detections[pairs[i].second],
               tracklet->views > 0 && likenesses != NULL ? likenesses[i] : NAN, sparseness);

    if (gain > 0)
      g_array_append_vals (pairings, &(LmpPairing){ pairs[i].first, pairs[i].second, gain }, 1);
  }
  lmp_assign (pairings);
  for (guint i = 0; i < pairings->len; i++) {
    const LmpPairing *pairing = &g_array_index (pairings, LmpPairing, i);

    TRACKLET (self, pairing->row)->detection = pairing->column;
    is_taken[pairing->column] = TRUE;
    lmp_tracklet_detect (TRACKLET (self, pairing->row), &self->step.detections[pairing->column]);
  }
  for (guint i = 0; i < self->pairs->len && likenesses != NULL; i++)
    if (TRACKLET (self, pairs[i].first)->detection == pairs[i].second)
      likeness_of[pairs[i].second] = likenesses[i];
}

/* Whether @detection is a second box on the object of @other, on a part of it, or a faint echo. */
static gboolean
repeats (const LmpLinker *self, const LmpDetectedBox *detection, const LmpTracklet *other)
{
  double overlap = lmp_box_overlap (&detection->box, &other->box);

  if (other->is_drawn && other->state != LMP_STATE_LOST && overlap > DRAWN_ON)
    return TRUE;
  if (other->detection < 0)
    return FALSE;

  const LmpDetectedBox *original = &self->step.detections[other->detection];
  double share =
      other->class == detection->class ? lmp_box_share_in (&detection->box, &other->box) : 0;
  return overlap > SAME_OBJECT ||
         (share > PART_OF_OBJECT && detection->score < other->confidence) ||
         (share > ECHO_SHARE && detection->strength < ECHO_STRENGTH * original->strength);
}

static gboolean
is_repeat (const LmpLinker *self, const LmpDetectedBox *detection)
{
  for (guint i = 0; i < self->tracklets->len; i++)
    if (repeats (self, detection, TRACKLET (self, i)))
      return TRUE;
  return FALSE;
}

static void
start_tracklets (LmpLinker *self, const gboolean *is_taken)
{
  for (guint i = 0; i < self->step.count; i++) {
    const LmpDetectedBox *detection = &self->step.detections[i];

    if (is_taken[i] || detection->strength < 1 || is_repeat (self, detection))
      continue;
    if (self->tracklets->len >= LMP_MAX_TRACKLETS) {
      self->is_full = TRUE;
      return;
    }
    LmpTracklet *tracklet = add_tracklet (self);
    tracklet->detection = i;
    lmp_tracklet_detect (tracklet, detection);
  }
}

static double
measure_cover (const LmpLinker *self, const LmpTracklet *tracklet)
{
  double cover = 0;

  for (guint i = 0; i < self->tracklets->len; i++)
    if (TRACKLET (self, i) != tracklet && TRACKLET (self, i)->detection >= 0)
      cover = MAX (cover, lmp_box_share_in (&tracklet->box, &TRACKLET (self, i)->box));
  return cover;
}

void
lmp_linker_match (LmpLinker *self, const LmpSignature *signatures, const float *likenesses)
{
  g_autofree gboolean *is_taken = g_new0 (gboolean, self->step.count + 1);
  g_autofree double *likeness_of = g_new0 (double, self->step.count + 1);

  assign (self, likenesses, is_taken, likeness_of);
  start_tracklets (self, is_taken);
  for (guint i = 0; i < self->tracklets->len; i++) {
    LmpTracklet *tracklet = TRACKLET (self, i);

    tracklet->cover = measure_cover (self, tracklet);
    if (signatures != NULL && tracklet->detection >= 0)
      lmp_tracklet_learn (tracklet, &signatures[tracklet->detection],
                          likeness_of[tracklet->detection]);
  }
}

/* Whether @tracklet has no detection, and has come to lie on an object that has. */
static gboolean
is_duplicate (const LmpLinker *self, const LmpTracklet *tracklet)
{
  for (guint i = 0; i < self->tracklets->len && tracklet->detection < 0; i++) {
    const LmpTracklet *other = TRACKLET (self, i);

    if (other != tracklet && other->state == LMP_STATE_TRACKED && other->id != 0 &&
        (other->detection >= 0 || other->is_drawn || other->serial < tracklet->serial) &&
        lmp_box_overlap (&tracklet->box, &other->box) >
            (tracklet->followed != LMP_STATE_LOST || other->is_drawn ? SAME_OBJECT
                                                                     : SAME_AS_PREDICTION))
      return TRUE;
  }
  return FALSE;
}

void
lmp_linker_end (LmpLinker *self)
{
  const LmpLinkStep *step = &self->step;

  for (guint i = 0; i < self->tracklets->len; i++) {
    LmpTracklet *tracklet = TRACKLET (self, i);

    lmp_tracklet_settle (tracklet, step->width, step->height);
    /* What is there when a shot begins cannot wait: there may be no other frame. */
    if (tracklet->id == 0 && (step->scene.is_cut || lmp_tracklet_is_proven (tracklet)))
      tracklet->id = self->next_id++;
  }
  for (guint i = self->tracklets->len; i-- > 0;) {
    LmpTracklet *tracklet = TRACKLET (self, i);

    if (lmp_tracklet_is_over (tracklet, step->width, step->height))
      g_ptr_array_remove_index (self->tracklets, i);
    else if (!tracklet->is_drawn && tracklet->state != LMP_STATE_LOST &&
             is_duplicate (self, tracklet))
      tracklet->state = LMP_STATE_LOST;
  }
}

LmpTracklet *
lmp_linker_find (const LmpLinker *self, guint id)
{
  for (guint i = 0; i < self->tracklets->len && id != 0; i++)
    if (TRACKLET (self, i)->id == id)
      return TRACKLET (self, i);
  return NULL;
}

/* The found tracklet in sight that @box is drawn on, or NULL. */
static LmpTracklet *
find_under (const LmpLinker *self, const LmpBox *box)
{
  LmpTracklet *best = NULL;
  double most = DRAWN_ON;

  for (guint i = 0; i < self->tracklets->len; i++) {
    LmpTracklet *tracklet = TRACKLET (self, i);
    double overlap = lmp_box_overlap (box, &tracklet->box);

    if (!tracklet->is_drawn && tracklet->state != LMP_STATE_LOST && overlap > most) {
      best = tracklet;
      most = overlap;
    }
  }
  return best;
}

void
lmp_linker_set_drawn (LmpLinker *self, const GArray *results, gboolean is_next_frame)
{
  for (guint i = self->tracklets->len; i-- > 0;)
    if (TRACKLET (self, i)->is_drawn && lmp_results_find (results, TRACKLET (self, i)->id) == NULL)
      g_ptr_array_remove_index (self->tracklets, i);

  for (guint i = 0; i < results->len; i++) {
    const LmpResult *result = &g_array_index (results, LmpResult, i);
    LmpTracklet *tracklet = lmp_linker_find (self, result->id);

    if (tracklet == NULL && result->state == LMP_STATE_LOST)
      continue;
    if (tracklet == NULL && (tracklet = find_under (self, &result->box)) == NULL)
      tracklet = add_tracklet (self);
    if (!is_next_frame && result->state != LMP_STATE_LOST &&
        !lmp_box_equal (&result->box, &tracklet->box))
      tracklet->framing = (LmpBox){ 0 };
    lmp_tracklet_draw (tracklet, result);
    self->next_id = MAX (self->next_id, result->id + 1);
  }
}
