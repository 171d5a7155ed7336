/* What the figures of a scan's inside draw and say alike. */
#pragma once

#include "ui/tune/feature.h"
#include "ui/tune/plot.h"

#define LMP_LINE_HEIGHT 16
#define LMP_FIGURE_GAP 12

/* The largest box of that shape in the middle of @room. */
LmpBox lmp_fit_shape (const LmpBox *room, double width, double height);

void lmp_plot_fill (const LmpPlot *self, const LmpBox *box);
/* A hairline round @box. */
void lmp_plot_frame (const LmpPlot *self, const LmpBox *box);
void lmp_plot_use_vote_colour (const LmpPlot *self, gboolean in_favour);

/* @pixels are grey. */
void lmp_plot_draw_grey (const LmpPlot *self, const LmpFrame *pixels, const LmpBox *box);
/* The window's pixels, or an even grey if there is none. */
void lmp_plot_draw_window (const LmpPlot *self, const LmpChosenFeature *chosen, const LmpBox *box);
/* The same with the feature on it, as large as fits in @room. */
void lmp_plot_draw_feature (const LmpPlot *self, const LmpChosenFeature *chosen,
                            const LmpBox *room);

/* Enough decimals to tell @a from @b, and at least @least. */
int lmp_decimals_to_differ (double a, double b, int least);
/* Free these with g_free(). */
/* What a side of the chosen node does, such as "adds +0.659". */
char *lmp_describe_side (const LmpChosenFeature *chosen, int side);
/* Why no stage has judged the window. */
char *lmp_describe_unjudged (const LmpChosenFeature *chosen);
