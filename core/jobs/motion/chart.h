/* A quantity of one track against time, drawn with cairo for the window and for files. */
#pragma once

#include <pango/pangocairo.h>

#include "core/annotation/motion/fit.h"
#include "core/jobs/tracking/render/palette.h"

/* Plain data, which borrows what it points to. */
typedef struct {
  const LmpKinematics *kinematics;
  const LmpQuantity *quantity;
  gint64 first, last; /* the frames to show */
  const LmpFit *fit;  /* nullable */
  LmpColour ink, curve, fitted;

  /* Set by lmp_chart_lay_out(). */
  guint begin, end;   /* the points that are shown, without the last */
  LmpBox area;        /* inside the axes */
  double start, stop; /* the times at its sides */
  double low, high;   /* the values at its bottom and top */
} LmpChart;

/* Colours for a light background, or a dark one. */
void lmp_chart_set_colours (LmpChart *self, gboolean dark);
/* Fits the chart with its labels, in the font of @layout, into @bounds. FALSE if there is no value
 * to show, or no room. The functions below need it to have succeeded. */
gboolean lmp_chart_lay_out (LmpChart *self, PangoLayout *layout, const LmpBox *bounds);
void lmp_chart_draw (const LmpChart *self, cairo_t *cr, PangoLayout *layout);

double lmp_chart_get_x (const LmpChart *self, double time);
double lmp_chart_get_y (const LmpChart *self, double value);
/* The point on show whose time is nearest to @x. */
const LmpMotionPoint *lmp_chart_find_point (const LmpChart *self, double x);
