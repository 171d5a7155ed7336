#include "core/media/live/demo/demo.h"

#include <math.h>

#include "core/media/live/demo/paint.h"

#define FACE_SIDE 100  /* in the sailor's own units */
#define WATERLINE 360  /* in the picture */
#define FACE_ABOVE 158 /* from the waterline to the face, in the sailor's units */
#define ROCKING 0.05   /* radians */
#define ROW_OF_BOAT 3  /* the row of waves that hides the keel */

typedef struct {
  double x, y, scale, angle;
} Pose;

static double
phase_of (gint64 number)
{
  return 2 * G_PI * (double) (number % LMP_DEMO_FRAMES) / LMP_DEMO_FRAMES;
}

/* The boat starts on the left, and is farthest away on the right. */
static Pose
pose_at (double phase)
{
  double scale = 0.9 + 0.2 * cos (phase - 0.5);

  return (Pose){
    .x = 422 - 278 * cos (phase),
    .y = WATERLINE - FACE_ABOVE * scale + 4 * sin (5 * phase),
    .scale = scale,
    .angle = ROCKING * sin (4 * phase),
  };
}

LmpBox
lmp_demo_get_box (gint64 number)
{
  Pose pose = pose_at (phase_of (number));
  double side = round (FACE_SIDE * pose.scale);

  return (LmpBox){ round (pose.x - side / 2), round (pose.y - side / 2), side, side };
}

double
lmp_demo_get_visible (gint64 number)
{
  LmpBox face = lmp_demo_get_box (number);
  LmpBox tower = { LMP_DEMO_TOWER_X - LMP_DEMO_TOWER_HALF_WIDTH, 0, 2 * LMP_DEMO_TOWER_HALF_WIDTH,
                   LMP_DEMO_HEIGHT };

  return 1 - lmp_box_intersect (&face, &tower).w / face.w;
}

/* The sky's gradients cost more than all the rest, and never change. */
static cairo_surface_t *
get_sky (void)
{
  static cairo_surface_t *sky;

  if (g_once_init_enter (&sky)) {
    cairo_surface_t *surface =
        cairo_image_surface_create (CAIRO_FORMAT_RGB24, LMP_DEMO_WIDTH, LMP_DEMO_HEIGHT);
    cairo_t *cr = cairo_create (surface);
    lmp_demo_paint_sky (cr);
    cairo_destroy (cr);
    g_once_init_leave (&sky, surface);
  }
  return sky;
}

LmpFrame *
lmp_demo_draw (gint64 number)
{
  LmpFrame *frame = lmp_frame_new (LMP_PIXELS_BGRX, LMP_DEMO_WIDTH, LMP_DEMO_HEIGHT);
  double phase = phase_of (number);
  Pose pose = pose_at (phase);

  frame->number = number;
  frame->time = (double) number / LMP_DEMO_RATE;
  memcpy (frame->planes[0], cairo_image_surface_get_data (get_sky ()),
          lmp_frame_get_plane_size (frame, 0));

  cairo_surface_t *surface = cairo_image_surface_create_for_data (
      frame->planes[0], CAIRO_FORMAT_ARGB32, frame->width, frame->height, frame->strides[0]);
  cairo_t *cr = cairo_create (surface);
  lmp_demo_paint_gulls (cr, phase);
  lmp_demo_paint_waves (cr, 0, ROW_OF_BOAT - 1, phase);

  cairo_save (cr);
  cairo_translate (cr, pose.x, pose.y);
  cairo_rotate (cr, pose.angle);
  cairo_scale (cr, pose.scale, pose.scale);
  lmp_demo_paint_sailor (cr, phase);
  cairo_restore (cr);

  lmp_demo_paint_waves (cr, ROW_OF_BOAT, ROW_OF_BOAT + 1, phase);
  lmp_demo_paint_lighthouse (cr);
  lmp_demo_paint_waves (cr, ROW_OF_BOAT + 2, ROW_OF_BOAT + 2, phase);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return frame;
}
