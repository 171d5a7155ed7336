/* The feature that is chosen in an answer, and how it is drawn. */
#pragma once

#include <cairo.h>

#include "core/jobs/tuning/lab.h"

/* It borrows from its answer. */
typedef struct {
  const LmpCascade *cascade;
  const LmpWindowVerdict *verdict;
  const LmpGreyWindow *window; /* the one in question, or NULL */
  gboolean is_judged;          /* whether the cascade's stages have looked at that */
  int width, height;           /* of the window, in its own pixels */

  int stage, tree, place, rect;
  const LmpTreeNode *root, *node; /* the tree, and its node at @place */
  int n_nodes;
  LmpFeature feature; /* that node's */
} LmpChosenFeature;

/* @answer must be a cascade's. */
LmpChosenFeature lmp_chosen_feature_get (const LmpAnswer *answer);

/* Draws it over @box, which is the window in the units of @cr. For Haar, white is added and black
 * is taken away. For LBP, each of the outer cells is compared with the black one. */
void lmp_chosen_feature_draw (const LmpChosenFeature *self, cairo_t *cr, const LmpBox *box,
                              double line_width);
/* Makes the outline of the pixels of rectangle @index the path of @cr. */
void lmp_chosen_feature_trace (const LmpChosenFeature *self, int index, cairo_t *cr,
                               const LmpBox *box);

/* Whether @vote is among the higher ones of the tree at @root, and so speaks for the object. */
gboolean lmp_vote_is_in_favour (const LmpTreeNode *root, int n_nodes, float vote);
