#include "core/jobs/effects/cover.h"

#include <math.h>

#include "core/base/assignment.h"
#include "core/jobs/faces/faces.h"
#include "core/jobs/tracking/render/conceal.h"

/* A detection with this score starts a mask. Weaker ones only prolong one. */
#define LEAST_SCORE 0.25
/* Each adds its score to this power to the mask's hold, in seconds. */
#define SCORE_POWER 4
#define SHORTEST_HOLD 0.3
/* A box repeats another if they overlap by this much, or if this share of it lies in the other. */
#define REPEAT_OVERLAP 0.4
#define REPEAT_SHARE 0.8
/* From frame to frame, boxes are compared at this many times their size. */
#define SLACK 1.5
#define LEAST_OVERLAP 0.25
/* After a second unseen, a mask reaches this many of its sizes past each side. That grows with the
 * root of the time, as a random walk does, and so most quickly at first. */
#define SPREAD 1.25
#define LONGEST_DOUBT 0.1   /* the seconds unseen that a doubtful box counts as, at most */
#define LONGEST_COAST 0.5   /* seconds for which a mask also stretches along its way */
#define VELOCITY_MEMORY 0.1 /* seconds */

/* Something to hide on the current frame. */
typedef struct {
  guint id; /* 0 for a bare detection */
  LmpBox box;
  double score;
  gboolean is_sure, is_taken;
} Measurement;

/* A place that is hidden. */
typedef struct {
  guint id;             /* of its last measurement */
  gboolean is_anywhere; /* its target has not been seen yet, so it is the whole picture */
  LmpBox box;
  double across, down;   /* pixels a second */
  double unseen, unsure; /* seconds since it had a measurement, and a sure one */
  double hold;           /* for how long it may stay unseen */
} Mask;

struct LmpCover {
  GArray *masks;
  GArray *last;      /* LmpResult, of the frame before */
  int width, height; /* of that frame; 0 at first */
};

#define RESULT(array, i) (&g_array_index (array, LmpResult, i))
#define MEASUREMENT(array, i) (&g_array_index (array, Measurement, i))
#define MASK(self, i) (&g_array_index ((self)->masks, Mask, i))

LmpCover *
lmp_cover_new (void)
{
  LmpCover *self = g_new0 (LmpCover, 1);

  self->masks = g_array_new (FALSE, FALSE, sizeof (Mask));
  self->last = g_array_new (FALSE, FALSE, sizeof (LmpResult));
  return self;
}

void
lmp_cover_free (LmpCover *self)
{
  g_array_unref (self->masks);
  g_array_unref (self->last);
  g_free (self);
}

static LmpBox
resize (const LmpBox *box, double w, double h)
{
  return lmp_box_around (lmp_box_centre_x (box), lmp_box_centre_y (box), w, h);
}

static LmpBox
get_outline (const LmpResult *result)
{
  LmpBox box = lmp_box_hull (&result->box, result->angle);

  if (g_strcmp0 (result->class_name, LMP_FACE_CLASS) != 0)
    return box;
  return resize (&box, fmax (box.w, LMP_LEAST_FACE_ASPECT * box.h), box.h);
}

static void
add_detection (GArray *measurements, const LmpResult *detection)
{
  Measurement fresh = { 0, get_outline (detection), detection->confidence,
                        detection->confidence >= LMP_SURE_FACE };

  for (guint i = 0; i < measurements->len; i++) {
    Measurement *known = MEASUREMENT (measurements, i);

    if (lmp_box_overlap (&fresh.box, &known->box) < REPEAT_OVERLAP &&
        lmp_box_share_in (&fresh.box, &known->box) < REPEAT_SHARE)
      continue;
    if (fresh.score >= LEAST_SCORE)
      known->box = lmp_box_join (&known->box, &fresh.box);
    known->score = fmax (known->score, fresh.score);
    return;
  }
  g_array_append_val (measurements, fresh);
}

static GArray *
list_measurements (const LmpLiveScene *scene)
{
  GArray *measurements = g_array_new (FALSE, FALSE, sizeof (Measurement));

  for (guint i = 0; i < scene->results->len; i++) {
    const LmpResult *result = RESULT (scene->results, i);
    Measurement measurement = { result->id, get_outline (result), 1,
                                result->state == LMP_STATE_TRACKED };

    if (result->state != LMP_STATE_LOST)
      g_array_append_val (measurements, measurement);
  }
  for (guint i = 0; i < scene->detections->len; i++)
    add_detection (measurements, RESULT (scene->detections, i));
  return measurements;
}

/* Where the mask's object may be by now. */
static LmpBox
widen (const Mask *mask)
{
  double coast = fmin (mask->unseen, LONGEST_COAST);
  double doubt = fmin (mask->unsure - mask->unseen, LONGEST_DOUBT);
  double margin = SPREAD * sqrt (mask->box.w * mask->box.h * (mask->unseen + doubt));
  LmpBox ahead = mask->box;

  ahead.x += coast * mask->across;
  ahead.y += coast * mask->down;
  LmpBox way = lmp_box_join (&mask->box, &ahead);
  return resize (&way, way.w + 2 * margin, way.h + 2 * margin);
}

/* An id alone is not enough: if it has passed to another face, the first is still where it was. */
static double
judge (const Mask *mask, const Measurement *measurement)
{
  LmpBox before = resize (&mask->box, SLACK * mask->box.w, SLACK * mask->box.h);
  LmpBox now = resize (&measurement->box, SLACK * measurement->box.w, SLACK * measurement->box.h);
  LmpBox reach = widen (mask);
  double overlap = lmp_box_overlap (&before, &now);

  if (mask->is_anywhere)
    return 0;
  if (measurement->id != 0 && measurement->id == mask->id && lmp_box_overlap (&reach, &now) > 0)
    return 1 + overlap;
  return overlap >= LEAST_OVERLAP ? overlap * measurement->score * mask->hold / LMP_COVER_HOLD : 0;
}

static void
move (Mask *mask, const Measurement *measurement)
{
  LmpBox box = measurement->box;

  /* A weak detection is often of a part of its object. */
  if (measurement->id == 0 && !measurement->is_sure)
    box = resize (&box, fmax (box.w, mask->box.w), fmax (box.h, mask->box.h));
  if (mask->unseen > 0) {
    double share = 1 - exp (-mask->unseen / VELOCITY_MEMORY);
    double dx = lmp_box_centre_x (&box) - lmp_box_centre_x (&mask->box);
    double dy = lmp_box_centre_y (&box) - lmp_box_centre_y (&mask->box);

    mask->across += share * (dx / mask->unseen - mask->across);
    mask->down += share * (dy / mask->unseen - mask->down);
  }
  mask->id = measurement->id != 0 ? measurement->id : mask->id;
  mask->box = box;
  mask->unseen = 0;
  mask->unsure = measurement->is_sure ? 0 : mask->unsure;
  mask->hold = measurement->id != 0
                   ? LMP_COVER_HOLD
                   : fmin (mask->hold + pow (measurement->score, SCORE_POWER), LMP_COVER_HOLD);
}

static void
take_measurements (LmpCover *self, GArray *measurements)
{
  g_autoptr (GArray) pairings = g_array_new (FALSE, FALSE, sizeof (LmpPairing));

  for (guint row = 0; row < self->masks->len; row++) {
    for (guint column = 0; column < measurements->len; column++) {
      LmpPairing pairing = { row, column,
                             judge (MASK (self, row), MEASUREMENT (measurements, column)) };

      if (pairing.gain > 0)
        g_array_append_val (pairings, pairing);
    }
  }
  lmp_assign (pairings);
  for (guint i = 0; i < pairings->len; i++) {
    const LmpPairing *pairing = &g_array_index (pairings, LmpPairing, i);

    move (MASK (self, pairing->row), MEASUREMENT (measurements, pairing->column));
    MEASUREMENT (measurements, pairing->column)->is_taken = TRUE;
  }

  for (guint i = 0; i < measurements->len; i++) {
    const Measurement *measurement = MEASUREMENT (measurements, i);
    Mask mask = { .box = measurement->box, .hold = SHORTEST_HOLD };

    if (!measurement->is_taken && measurement->score >= LEAST_SCORE) {
      move (&mask, measurement);
      g_array_append_val (self->masks, mask);
    }
  }
}

/* A found object may also drop out of the results at a flash that is taken for a cut. Only a
 * target, which has no class, is known to have been removed. */
static gboolean
is_over (const LmpCover *self, const Mask *mask, const LmpLiveScene *scene)
{
  const LmpResult *now = lmp_results_find (scene->results, mask->id);
  const LmpResult *before = lmp_results_find (self->last, mask->id);

  return mask->unseen > mask->hold ||
         (now == NULL && before != NULL && before->class_name == NULL) ||
         (mask->is_anywhere && (now == NULL || now->state != LMP_STATE_LOST));
}

static void
age (LmpCover *self, const LmpLiveScene *scene, double seconds)
{
  for (guint i = self->masks->len; i-- > 0;) {
    Mask *mask = MASK (self, i);
    double x = (double) scene->width / self->width, y = (double) scene->height / self->height;

    mask->box = (LmpBox){ x * mask->box.x, y * mask->box.y, x * mask->box.w, y * mask->box.h };
    mask->across *= x;
    mask->down *= y;
    mask->unseen += seconds;
    mask->unsure += seconds;
    if (is_over (self, mask, scene))
      g_array_remove_index (self->masks, i);
  }
}

static void
add_unlocated (LmpCover *self, const LmpLiveScene *scene)
{
  for (guint i = 0; i < scene->results->len; i++) {
    const LmpResult *result = RESULT (scene->results, i);
    Mask mask = { result->id, TRUE, .hold = LMP_COVER_HOLD };

    if (result->state == LMP_STATE_LOST && (result->class_name == NULL || self->width == 0) &&
        lmp_results_find (self->last, result->id) == NULL)
      g_array_append_val (self->masks, mask);
  }
}

GArray *
lmp_cover_step (LmpCover *self, const LmpLiveScene *scene, double seconds, double padding)
{
  g_autoptr (GArray) measurements = list_measurements (scene);
  GArray *areas = g_array_new (FALSE, FALSE, sizeof (LmpBox));
  gboolean covers_all = scene->is_blind;

  age (self, scene, seconds);
  take_measurements (self, measurements);
  add_unlocated (self, scene);
  g_array_set_size (self->last, 0);
  g_array_append_vals (self->last, scene->results->data, scene->results->len);
  self->width = scene->width;
  self->height = scene->height;

  for (guint i = 0; i < self->masks->len; i++) {
    LmpBox wide = widen (MASK (self, i));
    LmpBox area = lmp_mask_pad (&wide, &wide, scene->width, scene->height, padding);

    covers_all |= MASK (self, i)->is_anywhere;
    g_array_append_val (areas, area);
  }
  if (covers_all)
    g_array_append_vals (g_array_set_size (areas, 0),
                         &(LmpBox){ 0, 0, scene->width, scene->height }, 1);
  return areas;
}
