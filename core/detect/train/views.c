#include "core/detect/train/views.h"

#include <math.h>

#include "core/detect/train/pool.h"

/* The most that a view differs by. Lengths are shares of the box. */
#define SHIFT 0.06
#define GROWTH 0.12
#define STRETCH 0.12
#define TURN 0.45 /* radians; small turns are the most likely */
#define SMEAR 0.15
#define LIGHT 0.4
#define COVER 0.4

#define MIRROR_CHANCE 0.3
#define SMEAR_CHANCE 0.3
#define COVER_CHANCE 0.25
#define RIM_CHANCE 0.3

LmpCut
lmp_view_plainly (const LmpBox *box)
{
  return (LmpCut){ .centre = { box->x + box->w / 2, box->y + box->h / 2 },
                   .across = { box->w, 0 },
                   .down = { 0, box->h } };
}

static void
point_anywhere (float vector[2], double length, guint32 *random)
{
  double angle = lmp_draw_within (random, G_PI);

  vector[0] = length * cos (angle);
  vector[1] = length * sin (angle);
}

/* Another object may pass in front, and what shows in the corners is mostly not the object. */
static void
hide_parts (LmpCut *cut, const LmpBox *box, int width, int height, guint32 *random)
{
  LmpBox other = *box;

  other.x = lmp_draw (random) * (width - box->w);
  other.y = lmp_draw (random) * (height - box->h);
  cut->elsewhere[0] = other.x - box->x;
  cut->elsewhere[1] = other.y - box->y;
  if (lmp_draw (random) < COVER_CHANCE)
    point_anywhere (cut->cover, 1 / (0.5 - COVER * lmp_draw (random)), random);
  if (lmp_draw (random) < RIM_CHANCE)
    cut->rim = 1 / pow (0.5 + lmp_draw_within (random, SHIFT), 2);
}

LmpCut
lmp_view_at_random (const LmpBox *box, int width, int height, gboolean may_mirror, guint32 *random)
{
  LmpCut cut = lmp_view_plainly (box);
  double growth = lmp_draw_within (random, GROWTH), stretch = lmp_draw_within (random, STRETCH);
  double w = box->w * exp (growth + stretch / 2), h = box->h * exp (growth - stretch / 2);
  double turn = lmp_draw_within (random, TURN / 2);

  turn += lmp_draw_within (random, TURN / 2);
  if (lmp_draw (random) < MIRROR_CHANCE && may_mirror)
    w = -w;
  cut.centre[0] += box->w * lmp_draw_within (random, SHIFT);
  cut.centre[1] += box->h * lmp_draw_within (random, SHIFT);
  cut.across[0] = w * cos (turn);
  cut.across[1] = w * sin (turn);
  cut.down[0] = -h * sin (turn);
  cut.down[1] = h * cos (turn);
  if (lmp_draw (random) < SMEAR_CHANCE)
    point_anywhere (cut.smear, SMEAR * sqrt (box->w * box->h) * lmp_draw (random), random);
  point_anywhere (cut.light, LIGHT * lmp_draw (random), random);
  hide_parts (&cut, box, width, height, random);
  return cut;
}

static int
count_dealt (const LmpViewDealer *self)
{
  return (gint64) self->views * self->boxes_dealt / self->boxes;
}

GArray *
lmp_view_dealer_deal (LmpViewDealer *self, const LmpFrame *frame, const GArray *boxes,
                      guint32 *random)
{
  GArray *cuts = g_array_new (FALSE, FALSE, sizeof (LmpCut));

  g_return_val_if_fail (self->boxes_dealt + boxes->len <= self->boxes, cuts);
  for (guint i = 0; i < boxes->len; i++) {
    int view = count_dealt (self);

    for (self->boxes_dealt++; view < count_dealt (self); view++) {
      LmpCut cut = lmp_view_at_random (&g_array_index (boxes, LmpBox, i), frame->width,
                                       frame->height, self->may_mirror, random);
      cut.index = view;
      g_array_append_val (cuts, cut);
    }
  }
  return cuts;
}
