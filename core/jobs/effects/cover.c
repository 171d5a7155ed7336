#include "core/jobs/effects/cover.h"

#include <math.h>

#include "core/base/assignment.h"
#include "core/jobs/faces/faces.h"
#include "core/jobs/tracking/render/conceal.h"

/* A detection with this score starts a patch. Weaker ones only prolong one. */
#define LEAST_SCORE 0.25
/* Each adds its score to this power to the patch's hold, in seconds. */
#define SCORE_POWER 4
#define SHORTEST_HOLD 0.3
/* A box repeats another if they overlap by this much, or if this share of it lies in the other. */
#define REPEAT_OVERLAP 0.4
#define REPEAT_SHARE 0.8
/* From frame to frame, boxes are compared at this many times their size. */
#define SLACK 1.5
#define LEAST_OVERLAP 0.25
/* After a second unseen, a patch reaches this many of its sizes past each side. That grows with the
 * root of the time, as a random walk does, and so most quickly at first. */
#define SPREAD 1.25
#define LONGEST_DOUBT 0.1   /* the seconds unseen that a doubtful box counts as, at most */
#define LONGEST_COAST 0.5   /* seconds for which a patch also stretches along its way */
#define VELOCITY_MEMORY 0.1 /* seconds */

/* Something to hide on the current frame. */
typedef struct {
  guint id; /* 0 for a bare detection */
  LmpBox box;
  double score;
  gboolean is_sure, is_taken;
} Sighting;

/* A place that is hidden. */
typedef struct {
  guint id;           /* of its last sighting */
  gboolean is_astray; /* its target has not been seen yet, so it is the whole picture */
  LmpBox box;
  double across, down;   /* pixels a second */
  double unseen, unsure; /* seconds since it had a sighting, and a sure one */
  double hold;           /* for how long it may stay unseen */
} Patch;

struct LmpCover {
  GArray *patches;
  GArray *last;      /* LmpResult, of the frame before */
  int width, height; /* of that frame; 0 at first */
};

#define RESULT(array, i) (&g_array_index (array, LmpResult, i))
#define SIGHTING(array, i) (&g_array_index (array, Sighting, i))
#define PATCH(self, i) (&g_array_index ((self)->patches, Patch, i))

LmpCover *
lmp_cover_new (void)
{
  LmpCover *self = g_new0 (LmpCover, 1);

  self->patches = g_array_new (FALSE, FALSE, sizeof (Patch));
  self->last = g_array_new (FALSE, FALSE, sizeof (LmpResult));
  return self;
}

void
lmp_cover_free (LmpCover *self)
{
  g_array_unref (self->patches);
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
add_detection (GArray *sightings, const LmpResult *detection)
{
  Sighting fresh = { 0, get_outline (detection), detection->confidence,
                     detection->confidence >= LMP_SURE_FACE };

  for (guint i = 0; i < sightings->len; i++) {
    Sighting *known = SIGHTING (sightings, i);

    if (lmp_box_overlap (&fresh.box, &known->box) < REPEAT_OVERLAP &&
        lmp_box_share_in (&fresh.box, &known->box) < REPEAT_SHARE)
      continue;
    if (fresh.score >= LEAST_SCORE)
      known->box = lmp_box_join (&known->box, &fresh.box);
    known->score = fmax (known->score, fresh.score);
    return;
  }
  g_array_append_val (sightings, fresh);
}

static GArray *
list_sightings (const LmpLiveScene *scene)
{
  GArray *sightings = g_array_new (FALSE, FALSE, sizeof (Sighting));

  for (guint i = 0; i < scene->results->len; i++) {
    const LmpResult *result = RESULT (scene->results, i);
    Sighting sighting = { result->id, get_outline (result), 1, result->state == LMP_STATE_TRACKED };

    if (result->state != LMP_STATE_LOST)
      g_array_append_val (sightings, sighting);
  }
  for (guint i = 0; i < scene->detections->len; i++)
    add_detection (sightings, RESULT (scene->detections, i));
  return sightings;
}

/* Where the patch's object may be by now. */
static LmpBox
widen (const Patch *patch)
{
  double coast = fmin (patch->unseen, LONGEST_COAST);
  double doubt = fmin (patch->unsure - patch->unseen, LONGEST_DOUBT);
  double margin = SPREAD * sqrt (patch->box.w * patch->box.h * (patch->unseen + doubt));
  LmpBox ahead = patch->box;

  ahead.x += coast * patch->across;
  ahead.y += coast * patch->down;
  LmpBox way = lmp_box_join (&patch->box, &ahead);
  return resize (&way, way.w + 2 * margin, way.h + 2 * margin);
}

/* An id alone is not enough: if it has passed to another face, the first is still where it was. */
static double
judge (const Patch *patch, const Sighting *sighting)
{
  LmpBox before = resize (&patch->box, SLACK * patch->box.w, SLACK * patch->box.h);
  LmpBox now = resize (&sighting->box, SLACK * sighting->box.w, SLACK * sighting->box.h);
  LmpBox reach = widen (patch);
  double overlap = lmp_box_overlap (&before, &now);

  if (patch->is_astray)
    return 0;
  if (sighting->id != 0 && sighting->id == patch->id && lmp_box_overlap (&reach, &now) > 0)
    return 1 + overlap;
  return overlap >= LEAST_OVERLAP ? overlap * sighting->score * patch->hold / LMP_COVER_HOLD : 0;
}

static void
move (Patch *patch, const Sighting *sighting)
{
  LmpBox box = sighting->box;

  /* A weak detection is often of a part of its object. */
  if (sighting->id == 0 && !sighting->is_sure)
    box = resize (&box, fmax (box.w, patch->box.w), fmax (box.h, patch->box.h));
  if (patch->unseen > 0) {
    double share = 1 - exp (-patch->unseen / VELOCITY_MEMORY);
    double dx = lmp_box_centre_x (&box) - lmp_box_centre_x (&patch->box);
    double dy = lmp_box_centre_y (&box) - lmp_box_centre_y (&patch->box);

    patch->across += share * (dx / patch->unseen - patch->across);
    patch->down += share * (dy / patch->unseen - patch->down);
  }
  patch->id = sighting->id != 0 ? sighting->id : patch->id;
  patch->box = box;
  patch->unseen = 0;
  patch->unsure = sighting->is_sure ? 0 : patch->unsure;
  patch->hold = sighting->id != 0
                    ? LMP_COVER_HOLD
                    : fmin (patch->hold + pow (sighting->score, SCORE_POWER), LMP_COVER_HOLD);
}

static void
take_sightings (LmpCover *self, GArray *sightings)
{
  g_autoptr (GArray) pairings = g_array_new (FALSE, FALSE, sizeof (LmpPairing));

  for (guint row = 0; row < self->patches->len; row++) {
    for (guint column = 0; column < sightings->len; column++) {
      LmpPairing pairing = { row, column, judge (PATCH (self, row), SIGHTING (sightings, column)) };

      if (pairing.gain > 0)
        g_array_append_val (pairings, pairing);
    }
  }
  lmp_assign (pairings);
  for (guint i = 0; i < pairings->len; i++) {
    const LmpPairing *pairing = &g_array_index (pairings, LmpPairing, i);

    move (PATCH (self, pairing->row), SIGHTING (sightings, pairing->column));
    SIGHTING (sightings, pairing->column)->is_taken = TRUE;
  }

  for (guint i = 0; i < sightings->len; i++) {
    const Sighting *sighting = SIGHTING (sightings, i);
    Patch patch = { .box = sighting->box, .hold = SHORTEST_HOLD };

    if (!sighting->is_taken && sighting->score >= LEAST_SCORE) {
      move (&patch, sighting);
      g_array_append_val (self->patches, patch);
    }
  }
}

/* A found object may also drop out of the results at a flash that is taken for a cut. Only a
 * target, which has no class, is known to have been removed. */
static gboolean
is_over (const LmpCover *self, const Patch *patch, const LmpLiveScene *scene)
{
  const LmpResult *now = lmp_results_find (scene->results, patch->id);
  const LmpResult *before = lmp_results_find (self->last, patch->id);

  return patch->unseen > patch->hold ||
         (now == NULL && before != NULL && before->class_name == NULL) ||
         (patch->is_astray && (now == NULL || now->state != LMP_STATE_LOST));
}

static void
age (LmpCover *self, const LmpLiveScene *scene, double seconds)
{
  for (guint i = self->patches->len; i-- > 0;) {
    Patch *patch = PATCH (self, i);
    double x = (double) scene->width / self->width, y = (double) scene->height / self->height;

    patch->box = (LmpBox){ x * patch->box.x, y * patch->box.y, x * patch->box.w, y * patch->box.h };
    patch->across *= x;
    patch->down *= y;
    patch->unseen += seconds;
    patch->unsure += seconds;
    if (is_over (self, patch, scene))
      g_array_remove_index (self->patches, i);
  }
}

static void
add_strays (LmpCover *self, const LmpLiveScene *scene)
{
  for (guint i = 0; i < scene->results->len; i++) {
    const LmpResult *result = RESULT (scene->results, i);
    Patch stray = { result->id, TRUE, .hold = LMP_COVER_HOLD };

    if (result->state == LMP_STATE_LOST && (result->class_name == NULL || self->width == 0) &&
        lmp_results_find (self->last, result->id) == NULL)
      g_array_append_val (self->patches, stray);
  }
}

GArray *
lmp_cover_step (LmpCover *self, const LmpLiveScene *scene, double seconds, double padding)
{
  g_autoptr (GArray) sightings = list_sightings (scene);
  GArray *areas = g_array_new (FALSE, FALSE, sizeof (LmpBox));
  gboolean covers_all = scene->is_blind;

  age (self, scene, seconds);
  take_sightings (self, sightings);
  add_strays (self, scene);
  g_array_set_size (self->last, 0);
  g_array_append_vals (self->last, scene->results->data, scene->results->len);
  self->width = scene->width;
  self->height = scene->height;

  for (guint i = 0; i < self->patches->len; i++) {
    LmpBox wide = widen (PATCH (self, i));
    LmpBox area = lmp_mask_pad (&wide, &wide, scene->width, scene->height, padding);

    covers_all |= PATCH (self, i)->is_astray;
    g_array_append_val (areas, area);
  }
  if (covers_all)
    g_array_append_vals (g_array_set_size (areas, 0),
                         &(LmpBox){ 0, 0, scene->width, scene->height }, 1);
  return areas;
}
