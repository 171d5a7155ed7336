#include "core/jobs/tracking/render/conceal.h"

#include <math.h>

#include "core/media/convert.h"

/* A mask keeps only the mean colours of this many cells along its shorter side, whatever its size,
 * so that a large face is as well hidden as a small one. */
static const int cells_by_strength[LMP_MAX_STRENGTH] = { 10, 7, 4, 3, 2 };
#define SMALLEST_CELL 4
/* Enlarging the cells in two smooth steps leaves no trace of their grid. */
#define FIRST_ENLARGEMENT 3

gboolean
lmp_mask_touches_edge (const LmpBox *box, int width, int height)
{
  return fmin (box->x, box->y) < 1 || box->x + box->w > width - 1 || box->y + box->h > height - 1;
}

/* Pads one axis. Where the edge at 0 or at @limit cuts the object, the box shows less than its
 * @whole length, and the padding follows that. No strip narrower than the padding stays bare at an
 * edge. */
static void
pad_axis (double *start, double *length, double whole, int limit, double share)
{
  double low = *start, high = *start + *length;

  if (low < 1 && high < limit - 1)
    low = fmin (low, high - whole);
  else if (high > limit - 1)
    high = fmax (high, low + whole);
  double margin = share * (high - low);
  low = low - 2 * margin < 1 ? fmin (low - margin, 0) : low - margin;
  high = high + 2 * margin > limit - 1 ? fmax (high + margin, limit) : high + margin;
  *start = low;
  *length = high - low;
}

LmpBox
lmp_mask_pad (const LmpBox *box, const LmpBox *whole, int width, int height, double share)
{
  LmpBox padded = *box;

  /* An object that is never seen whole is taken to be square at least. */
  pad_axis (&padded.x, &padded.w, fmax (whole->w, box->h), width, share);
  pad_axis (&padded.y, &padded.h, fmax (whole->h, box->w), height, share);
  return padded;
}

/* A context on @frame whose path is @area, or the ellipse in it. */
static cairo_t *
outline (LmpFrame *frame, const LmpBox *area, gboolean ellipse)
{
  cairo_surface_t *surface = lmp_frame_get_surface (frame);
  cairo_t *cr = cairo_create (surface);

  cairo_surface_destroy (surface);
  if (ellipse) {
    cairo_translate (cr, lmp_box_centre_x (area), lmp_box_centre_y (area));
    cairo_scale (cr, area->w / 2, area->h / 2);
    cairo_arc (cr, 0, 0, 1, 0, 2 * G_PI);
    cairo_identity_matrix (cr);
  } else {
    cairo_rectangle (cr, area->x, area->y, area->w, area->h);
  }
  return cr;
}

/* Fills the path of @cr with @from, stretched over @area, and destroys @cr. */
static void
stretch (LmpFrame *from, cairo_t *cr, const LmpBox *area, cairo_filter_t filter)
{
  cairo_surface_t *source = lmp_frame_get_surface (from);

  cairo_translate (cr, area->x, area->y);
  cairo_scale (cr, area->w / from->width, area->h / from->height);
  cairo_set_source_surface (cr, source, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), filter);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_fill (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (source);
}

static void
blur (LmpFrame *cells, cairo_t *cr, const LmpBox *area)
{
  g_autoptr (LmpFrame) larger = lmp_frame_new (LMP_PIXELS_BGRX, FIRST_ENLARGEMENT * cells->width,
                                               FIRST_ENLARGEMENT * cells->height);
  const LmpBox all = { 0, 0, larger->width, larger->height };

  stretch (cells, outline (larger, &all, FALSE), &all, CAIRO_FILTER_BILINEAR);
  stretch (larger, cr, area, CAIRO_FILTER_BILINEAR);
}

void
lmp_mask_apply (LmpFrame *frame, const LmpBox *area, const LmpRenderOptions *options)
{
  LmpBox whole = lmp_box_from_corners (floor (area->x), floor (area->y), ceil (area->x + area->w),
                                       ceil (area->y + area->h));
  LmpBox inside = lmp_box_clip (&whole, frame->width, frame->height);
  if (inside.w < 1 || inside.h < 1)
    return;

  cairo_t *cr = options->ellipse ? outline (frame, &whole, TRUE) : outline (frame, &inside, FALSE);
  if (options->effect == LMP_EFFECT_SOLID) {
    cairo_set_source_rgb (cr, 0, 0, 0);
    cairo_fill (cr);
    cairo_destroy (cr);
    return;
  }

  int across = cells_by_strength[CLAMP (options->strength, 1, LMP_MAX_STRENGTH) - 1];
  double cell = MAX (MIN (whole.w, whole.h) / across, SMALLEST_CELL);
  g_autoptr (LmpFrame) cells = lmp_frame_average (frame, &inside, MAX (lround (inside.w / cell), 1),
                                                  MAX (lround (inside.h / cell), 1));
  if (options->effect == LMP_EFFECT_PIXELATE)
    stretch (cells, cr, &inside, CAIRO_FILTER_NEAREST);
  else
    blur (cells, cr, &inside);
}
