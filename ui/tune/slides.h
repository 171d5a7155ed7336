/* Tune's figures and text as slides. */
#pragma once

#include "ui/shell/window.h"
#include "ui/tune/figure.h"

/* Each asks for a file's name, and saves a slide. */
void lmp_slides_offer_figure (LmpWindow *window, LmpFigure *figure);
/* The first line of @text is its heading, and tabs part the cells of a table. */
void lmp_slides_offer_text (LmpWindow *window, const char *text);

/* Appends what can be read in @widget outside its controls: a line for each label, and for each row
 * of a table, with tabs between its cells. */
void lmp_slides_gather_text (GtkWidget *widget, GString *text);
