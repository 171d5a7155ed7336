#include "core/jobs/tuning/alteration.h"

#include <math.h>

#include "core/image/blur.h"
#include "core/image/equalise.h"
#include "core/media/convert.h"

#define QUARTER_TURN 90
/* A file that claims pixels of a more extreme shape is not believed. */
#define MOST_ASPECT 4.0

gboolean
lmp_alteration_is_none (const LmpAlteration *self)
{
  return lmp_alteration_equal (self, &(LmpAlteration){ 0 });
}

gboolean
lmp_alteration_equal (const LmpAlteration *a, const LmpAlteration *b)
{
  return a->blur == b->blur && a->dimming == b->dimming && a->equalise == b->equalise &&
         a->angle == b->angle &&
         (a->angle == 0 || (a->pivot_x == b->pivot_x && a->pivot_y == b->pivot_y));
}

static double
get_aspect (const LmpFrame *frame)
{
  double aspect = frame->pixel_aspect;

  return aspect >= 1 / MOST_ASPECT && aspect <= MOST_ASPECT ? aspect : 1;
}

/* Turns the picture as it is shown, which differs if its pixels are not square. */
static cairo_matrix_t
make_turn (const LmpAlteration *self, const LmpFrame *frame, double degrees)
{
  cairo_matrix_t matrix;

  cairo_matrix_init_translate (&matrix, self->pivot_x, self->pivot_y);
  cairo_matrix_scale (&matrix, 1 / get_aspect (frame), 1);
  cairo_matrix_rotate (&matrix, degrees * G_PI / 180);
  cairo_matrix_scale (&matrix, get_aspect (frame), 1);
  cairo_matrix_translate (&matrix, -self->pivot_x, -self->pivot_y);
  return matrix;
}

static cairo_t *
draw_on (LmpFrame *frame)
{
  cairo_surface_t *surface = lmp_frame_get_surface (frame);
  cairo_t *cr = cairo_create (surface);

  cairo_surface_destroy (surface);
  return cr;
}

static LmpFrame *
dim (const LmpFrame *frame, double dimming)
{
  LmpFrame *dimmed = lmp_frame_copy_bgrx (frame);
  cairo_t *cr = draw_on (dimmed);

  cairo_paint_with_alpha (cr, dimming);
  cairo_destroy (cr);
  return dimmed;
}

LmpFrame *
lmp_alteration_turn (const LmpAlteration *self, LmpFrame *frame, const LmpBox *area)
{
  g_autoptr (LmpFrame) upright = lmp_frame_to_bgrx (frame);
  LmpFrame *turned = lmp_frame_new_like (frame, LMP_PIXELS_BGRX, frame->width, frame->height);
  cairo_matrix_t matrix = make_turn (self, frame, self->angle);
  cairo_surface_t *source = lmp_frame_get_surface (upright);
  cairo_t *cr = draw_on (turned);

  if (area != NULL) {
    cairo_rectangle (cr, area->x, area->y, area->w, area->h);
    cairo_clip (cr);
  }
  cairo_set_matrix (cr, &matrix);
  cairo_set_source_surface (cr, source, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_BILINEAR);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (source);
  return turned;
}

static gboolean
replace (LmpFrame **frame, LmpFrame *next)
{
  lmp_frame_unref (*frame);
  *frame = next;
  return next != NULL;
}

LmpFrame *
lmp_alteration_apply (const LmpAlteration *self, LmpQueue *queue, LmpFrame *frame, GError **error)
{
  g_autoptr (LmpFrame) changed = lmp_frame_ref (frame);

  if (self->blur > 0 && !replace (&changed, lmp_blur (queue, changed, self->blur, error)))
    return NULL;
  if (self->dimming > 0)
    replace (&changed, dim (changed, self->dimming));
  if (self->equalise && !replace (&changed, lmp_equalise (queue, changed, error)))
    return NULL;
  if (self->angle != 0)
    replace (&changed, lmp_alteration_turn (self, changed, NULL));

  LmpFrame *result = lmp_frame_copy_bgrx (changed);
  result->number = frame->number;
  result->time = frame->time;
  return result;
}

static gboolean
lies_sideways (const LmpAlteration *self)
{
  return lround (self->angle / QUARTER_TURN) % 2 != 0;
}

LmpBox
lmp_alteration_move_box (const LmpAlteration *from, const LmpAlteration *to, const LmpFrame *frame,
                         const LmpBox *box)
{
  if (box->w <= 0 || (from->angle == 0 && to->angle == 0) || lmp_alteration_equal (from, to))
    return *box;

  cairo_matrix_t back = make_turn (from, frame, -from->angle);
  cairo_matrix_t forth = make_turn (to, frame, to->angle);
  double x = lmp_box_centre_x (box), y = lmp_box_centre_y (box);

  cairo_matrix_transform_point (&back, &x, &y);
  cairo_matrix_transform_point (&forth, &x, &y);
  if (lies_sideways (from) != lies_sideways (to))
    return lmp_box_around (x, y, box->h / get_aspect (frame), box->w * get_aspect (frame));
  return lmp_box_around (x, y, box->w, box->h);
}

void
lmp_alteration_pivot_on (LmpAlteration *self, const LmpAlteration *from, const LmpFrame *frame,
                         const LmpBox *box)
{
  LmpBox plain = box->w > 0 ? lmp_alteration_move_box (from, &(LmpAlteration){ 0 }, frame, box)
                            : (LmpBox){ 0, 0, frame->width, frame->height };

  self->pivot_x = lmp_box_centre_x (&plain);
  self->pivot_y = lmp_box_centre_y (&plain);
}
