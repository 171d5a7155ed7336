/* The base of Tune's charts and teaching pictures. It scales them with the text, lets them be shown
 * large, and saves them for slides.
 *
 * One figure may be on show at several sizes at once. So it works out its layout from the LmpPlot
 * that each call is given, and never from its widget's size, and it adds no event controllers. It
 * should make good use of any room from 250 by its content-height to about 600 by 300.
 *
 * Properties:
 *   title (string)         its accessible name, and its heading when it is large or saved
 *   caption (string)       nullable; under it when it is large or saved
 *   content-height (int)   the logical pixels that it asks for in its own place
 *   shown (boolean)        to read: whether it can be seen, in its place or large
 *
 * In its own place, two buttons at its right side activate tune.enlarge and tune.save-figure. */
#pragma once

#include "ui/tune/plot.h"

typedef enum {
  LMP_FIGURE_HOVER,
  LMP_FIGURE_LEAVE,
  LMP_FIGURE_PRESS,
  LMP_FIGURE_DRAG, /* moved while pressed; it may be outside the figure */
  LMP_FIGURE_RELEASE,
} LmpFigurePhase;

#define LMP_TYPE_FIGURE (lmp_figure_get_type ())
G_DECLARE_DERIVABLE_TYPE (LmpFigure, lmp_figure, LMP, FIGURE, GtkWidget)

/* All but draw() may be left NULL. Each may change the area of @plot. Points are in the logical
 * pixels of @plot. */
struct _LmpFigureClass {
  GtkWidgetClass parent_class;

  void (*draw) (LmpFigure *self, LmpPlot *plot);
  /* The primary button. A press also gives the figure the focus. */
  void (*pointer) (LmpFigure *self, LmpPlot *plot, LmpFigurePhase phase, double x, double y);
  /* Newly allocated plain text for a tooltip, or NULL. */
  char *(*explain) (LmpFigure *self, LmpPlot *plot, double x, double y);
  /* Returns whether it has used the key. */
  gboolean (*key) (LmpFigure *self, guint keyval, GdkModifierType modifiers);
};

/* Use this in place of gtk_widget_queue_draw(), which would miss the large copy. These take any
 * figure. */
void lmp_figure_redraw (gpointer figure);
gboolean lmp_figure_is_shown (gpointer figure);

/* Draws the figure @width by @height logical pixels large, from the origin of @cr. */
void lmp_figure_draw (LmpFigure *self, cairo_t *cr, double width, double height, gboolean on_paper);
/* A widget that shows @self as large as it has room for, and passes the pointer and keys on. A
 * figure has one at a time. */
GtkWidget *lmp_figure_new_large (LmpFigure *self);
