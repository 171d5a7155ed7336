/* The figures that show how a cascade works, each in a file of its name. */
#pragma once

#include "ui/tune/inside/inside-figure.h"
#include "ui/tune/inside/sliding.h"

/* The grey window that is judged, plain and with the chosen feature on it. */
#define LMP_TYPE_WINDOW_FIGURE (lmp_window_figure_get_type ())
G_DECLARE_FINAL_TYPE (LmpWindowFigure, lmp_window_figure, LMP, WINDOW_FIGURE, LmpInsideFigure)

/* How the chosen feature's value comes about, and where it lies beside its threshold. */
#define LMP_TYPE_VALUE_FIGURE (lmp_value_figure_get_type ())
G_DECLARE_FINAL_TYPE (LmpValueFigure, lmp_value_figure, LMP, VALUE_FIGURE, LmpInsideFigure)

/* The chosen stage's votes adding up. Choosing a vote chooses its feature. */
#define LMP_TYPE_VOTES_FIGURE (lmp_votes_figure_get_type ())
G_DECLARE_FINAL_TYPE (LmpVotesFigure, lmp_votes_figure, LMP, VOTES_FIGURE, LmpInsideFigure)

/* The window's integral image, and the four corners that sum the chosen rectangle. */
#define LMP_TYPE_INTEGRAL_FIGURE (lmp_integral_figure_get_type ())
G_DECLARE_FINAL_TYPE (LmpIntegralFigure, lmp_integral_figure, LMP, INTEGRAL_FIGURE, LmpInsideFigure)

/* The levels, with the windows and hits of each. */
#define LMP_TYPE_PYRAMID_FIGURE (lmp_pyramid_figure_get_type ())
G_DECLARE_FINAL_TYPE (LmpPyramidFigure, lmp_pyramid_figure, LMP, PYRAMID_FIGURE, LmpInsideFigure)

/* How soon the windows that the sliding one has passed were rejected. */
#define LMP_TYPE_SLIDING_FIGURE (lmp_sliding_figure_get_type ())
G_DECLARE_FINAL_TYPE (LmpSlidingFigure, lmp_sliding_figure, LMP, SLIDING_FIGURE, LmpInsideFigure)

/* Call it once, before the figure is attached. */
void lmp_sliding_figure_set_slide (LmpSlidingFigure *self, LmpSliding *slide);
