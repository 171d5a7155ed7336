#include "ui/annotate/trails.h"

#include <math.h>

/* A trail has so many points at most, however fast the video, and fades in so many strokes. */
#define MOST_POINTS 32
#define BANDS 4
#define WIDTH 2.0
#define FAINT_ALPHA 0.35

typedef struct {
  double x[MOST_POINTS], y[MOST_POINTS]; /* in the widget, from the frame on show outwards */
  int count, full_count;                 /* how many there are, and would be without an end */
} Path;

static gboolean
add_point (Path *path, const LmpCanvas *canvas, const LmpTrack *track, gint64 frame)
{
  LmpMark mark = lmp_track_get (track, frame);

  if (!lmp_mark_has_box (&mark))
    return FALSE;
  path->x[path->count] = lmp_box_centre_x (&mark.box);
  path->y[path->count] = lmp_box_centre_y (&mark.box);
  lmp_viewport_to_widget (canvas->viewport, &path->x[path->count], &path->y[path->count]);
  path->count++;
  return TRUE;
}

/* The points lie on multiples of a stride, so that they keep still while the video plays. */
static Path
follow (const LmpCanvas *canvas, const LmpClip *clip, const LmpTrack *track, gint64 frame,
        int direction)
{
  double frames = fmax (LMP_TRAIL_SECONDS * clip->rate, 2);
  gint64 stride = ceil (frames / (MOST_POINTS - 2));
  Path path = { .full_count = (int) (frames / stride) + 1 };
  gint64 next = (direction < 0 ? (frame + stride - 1) / stride : frame / stride) * stride;

  for (gboolean goes_on = add_point (&path, canvas, track, frame);
       goes_on && path.count < path.full_count;) {
    next += direction * stride;
    goes_on = next >= 0 && next < clip->frames && add_point (&path, canvas, track, next);
  }
  return path;
}

static void
trace (cairo_t *cr, const Path *path, int first, int last)
{
  cairo_new_path (cr);
  for (int i = first; i <= MIN (last, path->count - 1); i++)
    cairo_line_to (cr, path->x[i], path->y[i]);
}

static void
stroke (cairo_t *cr, const GdkRGBA *colour, double alpha, double width, gboolean edged)
{
  if (edged) {
    cairo_set_source_rgba (cr, 0, 0, 0, 0.5 * alpha);
    cairo_set_line_width (cr, width + 2);
    cairo_stroke_preserve (cr);
  }
  cairo_set_source_rgba (cr, colour->red, colour->green, colour->blue, alpha);
  cairo_set_line_width (cr, width);
  cairo_stroke (cr);
}

void
lmp_trail_draw (const LmpCanvas *canvas, const LmpClip *clip, const LmpTrack *track, gint64 frame,
                LmpTrailLook look)
{
  static const double dots[] = { 2, 4 };
  const GdkRGBA *colour = lmp_colour_for_id (track->id);
  gboolean is_strong = look == LMP_TRAIL_STRONG;
  Path past = follow (canvas, clip, track, frame, -1);
  cairo_t *cr = canvas->cr;

  cairo_save (cr);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  for (int band = 0; band < BANDS; band++) {
    double strength = 1 - (double) band / (is_strong ? 2 * BANDS : BANDS + 1);

    trace (cr, &past, band * past.full_count / BANDS, (band + 1) * past.full_count / BANDS);
    stroke (cr, colour, strength * (look == LMP_TRAIL_FAINT ? FAINT_ALPHA : 1), WIDTH + is_strong,
            is_strong);
  }
  if (is_strong) {
    Path future = follow (canvas, clip, track, frame, 1);

    cairo_set_dash (cr, dots, G_N_ELEMENTS (dots), 0);
    trace (cr, &future, 0, future.count);
    stroke (cr, colour, 1, WIDTH, TRUE);
  }
  cairo_restore (cr);
}
