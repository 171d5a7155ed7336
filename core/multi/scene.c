#include "core/multi/scene.h"

#include <math.h>

#define PROGRAM "multi/scene.cl"

/* A cut changes much of the picture, and spoils the correlation far more than is usual of late. */
#define CUT_CHANGED 0.35
#define CUT_MISMATCH 0.3
#define CUT_SURPRISE 3
#define UNREST_RATE 0.3

#define LEAST_PAN 0.1 /* pixels of the miniature; things that move make a still camera seem to */

void
lmp_scene_look (LmpScene *self, LmpQueue *queue, const LmpImage *image)
{
  const LmpOctave *octaves = image->pyramid.octaves;
  LmpBuffer spare = self->before;
  int n = 0;

  while (n + 1 < image->pyramid.count &&
         MIN (octaves[n + 1].width, octaves[n + 1].height) >= LMP_MINIATURE_SIDE)
    n++;
  self->before = self->now;
  self->now = spare;
  self->is_compared = octaves->width == self->width && octaves->height == self->height;
  self->width = octaves->width;
  self->height = octaves->height;

  lmp_queue_set_stage (queue, "scene");
  lmp_buffer_reserve (queue, &self->now, LMP_MINIATURE_PIXELS * sizeof (float));
  LMP_LAUNCH (queue, PROGRAM, "make_miniature", lmp_range_tasks (queue, LMP_MINIATURE_SIDE, 1, 1),
              LMP_BUFFER (&image->grey), LMP_STRUCT (&octaves[n]), LMP_BUFFER (&self->now));
  if (!self->is_compared)
    return;
  lmp_buffer_reserve (queue, &self->match_buffer, sizeof self->matches);
  LMP_LAUNCH (
      queue, PROGRAM, "match_shifts", lmp_range_tasks (queue, LMP_SHIFT_SIDE, LMP_SHIFT_SIDE, 1),
      LMP_BUFFER (&self->before), LMP_BUFFER (&self->now), LMP_BUFFER (&self->match_buffer));
  lmp_buffer_read (queue, &self->match_buffer, 0, self->matches, sizeof self->matches);
}

/* The shift of the @best match, which is number @index of a line whose matches are @stride apart.
 * A parabola through its neighbours gives the fraction. */
static double
refine (const LmpShiftMatch *best, int index, int stride)
{
  double shift = index - LMP_SHIFT_REACH;

  if (index > 0 && index < LMP_SHIFT_SIDE - 1) {
    double before = best[-stride].correlation, after = best[stride].correlation;
    double curvature = 2 * best->correlation - before - after;

    shift += curvature > 0 ? (after - before) / (2 * curvature) : 0;
  }
  return fabs (shift) < LEAST_PAN ? 0 : shift;
}

LmpSceneChange
lmp_scene_judge (LmpScene *self)
{
  const LmpShiftMatch *matches = self->matches[0];
  int best = LMP_SHIFT_SIDE * LMP_SHIFT_SIDE / 2;

  if (!self->is_compared)
    return (LmpSceneChange){ TRUE };
  for (int i = 0; i < LMP_SHIFT_SIDE * LMP_SHIFT_SIDE; i++)
    if (matches[i].correlation > matches[best].correlation)
      best = i;

  double mismatch = 1 - matches[best].correlation;
  gboolean is_cut = matches[best].changed > CUT_CHANGED && mismatch > CUT_MISMATCH &&
                    mismatch > CUT_SURPRISE * self->unrest;
  self->unrest += UNREST_RATE * (mismatch - self->unrest);
  if (is_cut)
    return (LmpSceneChange){ TRUE };
  return (LmpSceneChange){
    .pan_x = refine (&matches[best], best % LMP_SHIFT_SIDE, 1) * self->width / LMP_MINIATURE_SIDE,
    .pan_y = refine (&matches[best], best / LMP_SHIFT_SIDE, LMP_SHIFT_SIDE) * self->height /
             LMP_MINIATURE_SIDE,
  };
}

void
lmp_scene_clear (LmpScene *self)
{
  lmp_buffer_clear (&self->before);
  lmp_buffer_clear (&self->now);
  lmp_buffer_clear (&self->match_buffer);
}
