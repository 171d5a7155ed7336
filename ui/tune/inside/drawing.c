#include "ui/tune/inside/drawing.h"

#include <glib/gi18n.h>
#include <math.h>

#define BLANK_GREY 0.5
#define FRAME_OPACITY 0.4
#define MOST_DECIMALS 8

LmpBox
lmp_fit_shape (const LmpBox *room, double width, double height)
{
  double scale = fmax (fmin (room->w / width, room->h / height), 1 / fmax (width, height));

  return lmp_box_around (lmp_box_centre_x (room), lmp_box_centre_y (room), scale * width,
                         scale * height);
}

void
lmp_plot_fill (const LmpPlot *self, const LmpBox *box)
{
  cairo_rectangle (self->cr, box->x, box->y, box->w, box->h);
  cairo_fill (self->cr);
}

void
lmp_plot_frame (const LmpPlot *self, const LmpBox *box)
{
  lmp_plot_use_ink (self, FRAME_OPACITY);
  cairo_set_line_width (self->cr, 1);
  cairo_rectangle (self->cr, box->x + 0.5, box->y + 0.5, box->w - 1, box->h - 1);
  cairo_stroke (self->cr);
}

void
lmp_plot_use_vote_colour (const LmpPlot *self, gboolean in_favour)
{
  lmp_plot_use_colour (self, in_favour ? "blue_3" : "red_2");
}

void
lmp_plot_draw_grey (const LmpPlot *self, const LmpFrame *pixels, const LmpBox *box)
{
  cairo_surface_t *image =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, pixels->width, pixels->height);
  guchar *data = cairo_image_surface_get_data (image);
  gsize stride = cairo_image_surface_get_stride (image);

  for (int y = 0; data != NULL && y < pixels->height; y++)
    for (int x = 0; x < pixels->width; x++)
      ((guint32 *) (data + y * stride))[x] =
          0x010101 * pixels->planes[0][y * pixels->strides[0] + x];
  cairo_surface_mark_dirty (image);
  lmp_plot_draw_image (self, image, box);
  cairo_surface_destroy (image);
}

void
lmp_plot_draw_window (const LmpPlot *self, const LmpChosenFeature *chosen, const LmpBox *box)
{
  if (chosen->window != NULL) {
    lmp_plot_draw_grey (self, chosen->window->integral.pixels, box);
    return;
  }
  cairo_set_source_rgb (self->cr, BLANK_GREY, BLANK_GREY, BLANK_GREY);
  lmp_plot_fill (self, box);
}

void
lmp_plot_draw_feature (const LmpPlot *self, const LmpChosenFeature *chosen, const LmpBox *room)
{
  LmpBox box = lmp_fit_shape (room, chosen->width, chosen->height);

  lmp_plot_draw_window (self, chosen, &box);
  lmp_chosen_feature_draw (chosen, self->cr, &box, 1);
}

int
lmp_decimals_to_differ (double a, double b, int least)
{
  int decimals = least;

  while (decimals < MOST_DECIMALS && a != b && fabs (a - b) < pow (10, -decimals))
    decimals++;
  return decimals;
}

char *
lmp_describe_side (const LmpChosenFeature *chosen, int side)
{
  int child = chosen->node->children[side];

  if (child != 0)
    /* Translators: what a feature does; it is a tree of several tests. */
    return g_strdup_printf (_ ("goes on to test %d"), child + 1);
  /* Translators: what a feature does to the stage's sum. */
  return g_strdup_printf (_ ("adds %+.3f"), chosen->node->leaves[side]);
}

char *
lmp_describe_unjudged (const LmpChosenFeature *chosen)
{
  if (chosen->window == NULL)
    return g_strdup (_ ("Click a hit or draw a box to see a real window here."));
  if (chosen->verdict->fate == LMP_FATE_SKIPPED)
    return g_strdup (_ ("The scan skips this window, so no feature looks at it."));
  return g_strdup_printf (_ ("Its deviation is %.1f, and no feature looks at a window unless that "
                             "is above %g."),
                          chosen->window->deviation, chosen->cascade->floor);
}
