#include "core/annotation/motion/kinematics.h"

#include <math.h>

#include "core/annotation/motion/polynomial.h"

/* The default window lasts about this long, within these numbers of points. */
#define USUAL_SECONDS 0.2
#define USUAL_LEAST 5
#define USUAL_MOST 51

/* A timestamp that is this near its place at a steady rate has only been rounded. */
#define ROUNDING_SECONDS 0.00101
#define ROUNDING_FRAMES 0.3

double
lmp_annotation_get_true_time (const LmpAnnotation *self, gint64 frame)
{
  double rate = lmp_annotation_get_calibration (self)->capture_rate;

  return rate > 0 ? frame / rate : lmp_clip_get_time (lmp_annotation_get_clip (self), frame);
}

/* Matroska keeps whole milliseconds, which at 240 frames a second would pass for a shudder. */
static void
undo_rounding (LmpKinematics *self, double rate)
{
  double slack = fmin (ROUNDING_SECONDS, ROUNDING_FRAMES / rate);

  for (guint i = 0; i < self->count; i++)
    if (!(fabs (self->points[i].time - self->points[i].frame / rate) <= slack))
      return;
  for (guint i = 0; i < self->count; i++)
    self->points[i].time = self->points[i].frame / rate;
}

static gboolean
continues (const LmpMark *before, const LmpMark *mark)
{
  return before != NULL && lmp_mark_has_box (before) &&
         (mark->frame == before->frame + 1 ||
          (mark->kind == LMP_MARK_PLACED && before->kind == LMP_MARK_PLACED));
}

static void
collect (LmpKinematics *self, const LmpAnnotation *annotation, const LmpTrack *track)
{
  gint64 frames = lmp_annotation_get_clip (annotation)->frames;
  LmpMarkIter iter = lmp_track_iterate (track, 0);
  double turns = 0;

  for (const LmpMark *mark, *before = NULL;
       (mark = lmp_mark_iter_next (&iter)) != NULL && mark->frame < frames; before = mark) {
    if (!lmp_mark_has_box (mark))
      continue;

    double x = lmp_box_centre_x (&mark->box), y = lmp_box_centre_y (&mark->box);
    gboolean goes_on = continues (before, mark);

    /* Imported angles wrap. Between two boxes the track turns the shorter way. */
    if (goes_on)
      turns += 360 * round ((before->angle - mark->angle) / 360);
    lmp_units_convert_point (&self->units, &x, &y);
    self->has_angle |= mark->angle != 0;
    self->points[self->count++] = (LmpMotionPoint){
      .frame = mark->frame,
      .time = lmp_annotation_get_true_time (annotation, mark->frame),
      .starts_stretch = !goes_on,
      .is_doubtful = mark->kind == LMP_MARK_DOUBTFUL,
      .measured = { x, y, mark->angle + turns },
    };
  }
  for (guint i = 0; i < self->count && !self->has_angle; i++)
    self->points[i].measured[LMP_COORDINATE_ANGLE] = NAN;
}

static int
choose_window (const LmpKinematics *self, int wanted)
{
  double seconds = 0, steps = 0;

  if (wanted > 0)
    return CLAMP (wanted | 1, LMP_LEAST_WINDOW, LMP_MOST_WINDOW);
  for (guint i = 1; i < self->count; i++) {
    if (!self->points[i].starts_stretch) {
      seconds += self->points[i].time - self->points[i - 1].time;
      steps++;
    }
  }

  double points = seconds > 0 ? round (USUAL_SECONDS * steps / seconds) : 0;
  return (int) fmin (fmax (points, USUAL_LEAST), USUAL_MOST) | 1;
}

/* Two points give only a line, and one only itself. */
static void
smooth_point (LmpMotionPoint *point, LmpCoordinate coordinate, const LmpMotionPoint *window,
              guint size)
{
  LmpSums sums = { point->time, fmax (window[size - 1].time - window->time, DBL_MIN) };
  LmpPolynomial curve;
  guint terms = isnan (point->measured[coordinate]) ? 0 : MIN (size, LMP_MOST_TERMS);

  for (guint i = 0; i < size && terms > 0; i++)
    lmp_sums_add (&sums, window[i].time, window[i].measured[coordinate]);
  while (terms > 0 && !lmp_sums_solve (&sums, terms, &curve))
    terms--;
  for (guint order = 0; order < LMP_MOST_TERMS; order++)
    point->smooth[coordinate][order] =
        order < terms ? lmp_polynomial_get (&curve, order, point->time) : NAN;
}

static void
smooth_stretch (LmpMotionPoint *points, guint count, guint window)
{
  guint size = MIN (window, count);

  for (guint i = 0; i < count; i++) {
    guint first = MIN (i - MIN (i, size / 2), count - size);

    for (LmpCoordinate coordinate = 0; coordinate < LMP_N_COORDINATES; coordinate++)
      smooth_point (&points[i], coordinate, &points[first], size);
  }
}

LmpKinematics *
lmp_kinematics_new (const LmpAnnotation *annotation, const LmpTrack *track)
{
  const LmpCalibration *calibration = lmp_annotation_get_calibration (annotation);
  const LmpClip *clip = lmp_annotation_get_clip (annotation);
  LmpKinematics *self = g_new0 (LmpKinematics, 1);

  self->units = lmp_units_new (calibration, clip->height, clip->pixel_aspect);
  self->has_angle = track->turns;
  self->points = g_new0 (LmpMotionPoint, lmp_track_count_marks (track) + 1);
  collect (self, annotation, track);
  if (calibration->capture_rate == 0 && clip->rate > 0)
    undo_rounding (self, clip->rate);
  self->window = choose_window (self, calibration->smoothing);

  for (guint start = 0, end = 1; start < self->count; end++) {
    if (end == self->count || self->points[end].starts_stretch) {
      smooth_stretch (&self->points[start], end - start, self->window);
      start = end;
    }
  }
  return self;
}

void
lmp_kinematics_free (LmpKinematics *self)
{
  g_free (self->points);
  g_free (self);
}

guint
lmp_kinematics_find (const LmpKinematics *self, gint64 frame)
{
  guint low = 0, high = self->count;

  while (low < high) {
    guint middle = low + (high - low) / 2;

    if (self->points[middle].frame < frame)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}
