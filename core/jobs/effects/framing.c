#include "core/jobs/effects/framing.h"

#include <math.h>

#include "core/jobs/tracking/render/crop.h"

/* Seconds. */
#define PATIENCE 1.0 /* before it turns to another object */
#define FAREWELL 1.5 /* before it shows the whole picture */
#define RUN_UP 1.0   /* after turning to an object, until it may hurry */

#define MUCH_LARGER 1.5 /* in each side */
#define SAME_PLACE 0.3  /* an overlap */

/* The subject may move by this share of the crop, and change its size by this factor, unheeded. */
#define STILL_ZONE 0.05
#define STILL_ZOOM 1.12

/* The springs' natural frequencies, in radians a second. They stiffen as the subject's far side
 * goes from this share of the way to the crop's edge to the edge itself. */
#define CALM 3.0
#define HURRIED 12.0
#define COMFORT 0.55

static LmpBox
to_shares (const LmpBox *box, const LmpLiveScene *scene)
{
  return (LmpBox){ box->x / scene->width, box->y / scene->height, box->w / scene->width,
                   box->h / scene->height };
}

static double
get_area (const LmpResult *result)
{
  return result->box.w * result->box.h;
}

static const LmpResult *
find_in_sight (const LmpLiveScene *scene, guint id)
{
  const LmpResult *result = lmp_results_find (scene->results, id);

  return result != NULL && result->state != LMP_STATE_LOST ? result : NULL;
}

static const LmpResult *
find_largest (const LmpLiveScene *scene)
{
  const LmpResult *largest = NULL;

  for (guint i = 0; i < scene->results->len; i++) {
    const LmpResult *result = &g_array_index (scene->results, LmpResult, i);

    if (result->state != LMP_STATE_LOST &&
        (largest == NULL || get_area (result) > get_area (largest)))
      largest = result;
  }
  return largest;
}

/* Whether @result is the subject under a new id, as after a cut. */
static gboolean
is_in_place (const LmpFraming *self, const LmpResult *result, const LmpLiveScene *scene)
{
  LmpBox box = to_shares (&result->box, scene);

  return self->missing < PATIENCE && lmp_box_overlap (&box, &self->seen) > SAME_PLACE;
}

/* NULL while there is nothing to follow, or it waits for the subject to show again. */
static const LmpResult *
choose_subject (LmpFraming *self, const LmpLiveScene *scene, double seconds, guint preferred)
{
  const LmpResult *wanted = find_in_sight (scene, preferred), *largest = find_largest (scene);
  const LmpResult *current = find_in_sight (scene, self->subject);

  if (wanted != NULL || largest == NULL)
    return wanted;
  if (current == NULL)
    return self->subject == 0 || self->missing >= PATIENCE || is_in_place (self, largest, scene)
               ? largest
               : NULL;

  gboolean is_outshone = get_area (largest) > MUCH_LARGER * MUCH_LARGER * get_area (current);
  self->outshone = is_outshone ? self->outshone + seconds : 0;
  return self->outshone >= PATIENCE ? largest : current;
}

static double
keep_inside (double centre, double size)
{
  return CLAMP (centre, size / 2, 1 - size / 2);
}

/* The aims move only as far as it takes to bring the subject back into the still zone. */
static void
aim_at_subject (LmpFraming *self, gboolean is_new)
{
  double share = fmax (self->seen.w, self->seen.h), size = lmp_crop_choose_share (share, share);
  double x = lmp_box_centre_x (&self->seen), y = lmp_box_centre_y (&self->seen);
  double zone = is_new ? 0 : STILL_ZONE * size, zoom = is_new ? 1 : STILL_ZOOM;

  size = fmax (CLAMP (self->size.aim, size / zoom, size * zoom), fmin (share, 1));
  self->size.aim = size;
  self->x.aim = keep_inside (CLAMP (self->x.aim, x - zone, x + zone), size);
  self->y.aim = keep_inside (CLAMP (self->y.aim, y - zone, y + zone), size);
}

static double
choose_frequency (const LmpFraming *self)
{
  double across = fabs (lmp_box_centre_x (&self->seen) - self->x.value) + self->seen.w / 2;
  double down = fabs (lmp_box_centre_y (&self->seen) - self->y.value) + self->seen.h / 2;
  double urgency = (2 * fmax (across, down) / self->size.value - COMFORT) / (1 - COMFORT);

  return CALM + (HURRIED - CALM) * CLAMP (urgency, 0, 1) * fmin (self->followed / RUN_UP, 1);
}

/* The exact motion of a critically damped spring, so the rate of the frames does not matter. */
static void
advance (LmpSpring *spring, double frequency, double seconds)
{
  double offset = spring->value - spring->aim, slope = spring->speed + frequency * offset;
  double decay = exp (-frequency * seconds);

  spring->value = spring->aim + (offset + slope * seconds) * decay;
  spring->speed = (spring->speed - frequency * slope * seconds) * decay;
}

LmpBox
lmp_framing_step (LmpFraming *self, const LmpLiveScene *scene, double seconds, guint preferred)
{
  LmpSpring *springs[] = { &self->x, &self->y, &self->size };

  self->missing += seconds;
  self->followed += seconds;
  const LmpResult *subject = choose_subject (self, scene, seconds, preferred);
  if (subject != NULL) {
    gboolean is_new =
        self->subject == 0 || (subject->id != self->subject && !is_in_place (self, subject, scene));

    if (is_new)
      self->followed = self->outshone = 0;
    self->subject = subject->id;
    self->seen = to_shares (&subject->box, scene);
    self->missing = 0;
    aim_at_subject (self, is_new);
  } else if (self->subject == 0 || self->missing >= FAREWELL) {
    self->subject = 0;
    self->x.aim = self->y.aim = 0.5;
    self->size.aim = 1;
  }

  /* The first frame has nothing to glide from. */
  for (guint i = 0; i < G_N_ELEMENTS (springs) && !self->has_begun; i++)
    springs[i]->value = springs[i]->aim;
  if (!self->has_begun)
    self->followed = RUN_UP;
  self->has_begun = TRUE;

  double frequency = subject != NULL ? choose_frequency (self) : CALM;
  for (guint i = 0; i < G_N_ELEMENTS (springs); i++)
    advance (springs[i], frequency, seconds);

  double size = fmin (self->size.value, 1);
  return lmp_box_around (keep_inside (self->x.value, size) * scene->width,
                         keep_inside (self->y.value, size) * scene->height, size * scene->width,
                         size * scene->height);
}
