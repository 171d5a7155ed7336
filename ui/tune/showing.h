/* Tune's actions for an audience:
 *   tune.enlarge, tune.save-figure      for the figure in focus
 *   tune.save-large, tune.close-large   for the one that is shown large
 *   tune.copy-text, tune.save-text      for the explanations and tables on show */
#pragma once

#include "ui/shell/view.h"
#include "ui/tune/large-figure.h"

/* @view owns @large, and @texts, which end with NULL: the widgets whose text is meant, in order. */
void lmp_showing_add_actions (LmpView *view, LmpLargeFigure *large, GtkWidget *const *texts);
