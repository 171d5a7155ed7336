/* Grows a region of the clicked colour at rising tolerances, and takes the one that changes least
 * from one to the next, as maximally stable regions do (Matas et al. 2002). */
#include "core/jobs/motion/marker.h"

#include <math.h>

#include "core/media/convert.h"

#define REACH_SHARE 0.1 /* of the frame's shorter side: how far from the click a marker may go */
#define LEAST_REACH 24

#define FIRST_TOLERANCE 32 /* a distance between colours, with channels from 0 to 255 */
#define TOLERANCE_STEP 1.25
#define LEVELS 10
#define STABLE_STEPS 2  /* from a little below a tolerance to a little above... */
#define MOST_GROWTH 1.5 /* ...a marker's area grows less than this, beside its blurred rim */
#define RIM 1.0         /* pixels */

#define LEAST_AREA 9
#define LEAST_SOLIDITY 0.88 /* its area, over that of the ellipse with its moments */
#define MOST_ELONGATION 3   /* as motion blur gives it */

#define PADDING 1.18 /* the tracker needs the marker's edge inside the box */
#define LEAST_SIDE 10

typedef struct {
  const LmpFrame *frame; /* BGRX */
  int x, y, reach;
  double colour[3];
} Search;

typedef struct {
  double area, x, y; /* x and y are the centroid's, from the click's pixel */
  double xx, xy, yy; /* the covariance */
} Region;

static const guint8 *
get_pixel (const Search *self, int dx, int dy)
{
  const LmpFrame *frame = self->frame;

  return frame->planes[0] + (gsize) CLAMP (self->y + dy, 0, frame->height - 1) * frame->strides[0] +
         (gsize) CLAMP (self->x + dx, 0, frame->width - 1) * 4;
}

static gboolean
is_alike (const Search *self, int dx, int dy, double tolerance)
{
  const guint8 *pixel = get_pixel (self, dx, dy);
  double square = 0;

  for (int i = 0; i < 3; i++)
    square += (pixel[i] - self->colour[i]) * (pixel[i] - self->colour[i]);
  return square <= tolerance * tolerance;
}

static Region
normalise (Region sums)
{
  double n = sums.area, x = sums.x / n, y = sums.y / n;

  /* A pixel has a spread of its own. */
  return (Region){
    n, x, y, sums.xx / n - x * x + 1.0 / 12, sums.xy / n - x * y, sums.yy / n - y * y + 1.0 / 12
  };
}

/* FALSE if the region runs out of reach. */
static gboolean
grow (const Search *self, double tolerance, Region *region)
{
  int side = 2 * self->reach + 1, count = 0;
  g_autofree guint8 *seen = g_new0 (guint8, (gsize) side * side);
  g_autofree int *waiting = g_new (int, (gsize) side *side);
  Region sums = { 0 };

  waiting[count++] = side * side / 2;
  seen[waiting[0]] = TRUE;
  while (count > 0) {
    int index = waiting[--count], dx = index % side - self->reach, dy = index / side - self->reach;
    const int neighbours[] = { index - 1, index + 1, index - side, index + side };

    if (sums.area > 0 && !is_alike (self, dx, dy, tolerance))
      continue;
    if (ABS (dx) == self->reach || ABS (dy) == self->reach)
      return FALSE;
    sums = (Region){ sums.area + 1,     sums.x + dx,       sums.y + dy,
                     sums.xx + dx * dx, sums.xy + dx * dy, sums.yy + dy * dy };
    for (guint i = 0; i < G_N_ELEMENTS (neighbours); i++) {
      if (!seen[neighbours[i]])
        waiting[count++] = neighbours[i];
      seen[neighbours[i]] = TRUE;
    }
  }
  *region = normalise (sums);
  return TRUE;
}

static gboolean
is_compact (const Region *region)
{
  double mean = (region->xx + region->yy) / 2;
  double spread = hypot ((region->xx - region->yy) / 2, region->xy);
  double major = 2 * sqrt (mean + spread), minor = 2 * sqrt (fmax (mean - spread, 0));

  return region->area >= LEAST_AREA && major <= MOST_ELONGATION * minor &&
         region->area >= LEAST_SOLIDITY * G_PI * major * minor;
}

static double
get_growth (const Region *inner, const Region *outer)
{
  return outer->area / (G_PI * pow (sqrt (inner->area / G_PI) + RIM, 2));
}

static const Region *
choose_region (const Region *regions, int count)
{
  const Region *best = NULL;
  double least = MOST_GROWTH;

  for (int i = 1; i + STABLE_STEPS - 1 < count; i++) {
    const Region *outer = &regions[i + STABLE_STEPS - 1];
    double growth = get_growth (&regions[i - 1], outer);

    if (growth < least && is_compact (&regions[i]) && is_compact (outer)) {
      least = growth;
      best = outer;
    }
  }
  return best;
}

gboolean
lmp_marker_find (LmpFrame *frame, double x, double y, LmpBox *box)
{
  if (!(x >= 0 && y >= 0 && x < frame->width && y < frame->height))
    return FALSE;

  g_autoptr (LmpFrame) pixels = lmp_frame_to_bgrx (frame);
  Search search = { pixels, (int) x, (int) y,
                    (int) fmax (REACH_SHARE * MIN (frame->width, frame->height), LEAST_REACH) };
  Region regions[LEVELS];
  int count = 0;

  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      for (int i = 0; i < 3; i++)
        search.colour[i] += get_pixel (&search, dx, dy)[i] / 9.0;
  while (count < LEVELS &&
         grow (&search, FIRST_TOLERANCE * pow (TOLERANCE_STEP, count), &regions[count]))
    count++;

  const Region *best = choose_region (regions, count);
  if (best == NULL)
    return FALSE;

  /* An ellipse is four standard deviations wide. */
  LmpBox whole = lmp_box_around (search.x + 0.5 + best->x, search.y + 0.5 + best->y,
                                 fmax (4 * PADDING * sqrt (best->xx), LEAST_SIDE),
                                 fmax (4 * PADDING * sqrt (best->yy), LEAST_SIDE));
  *box = lmp_box_clip (&whole, frame->width, frame->height);
  return TRUE;
}
