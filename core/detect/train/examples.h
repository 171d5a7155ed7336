/* The trainer's examples on the device, and boosting on them. It belongs to its queue's thread. */
#pragma once

#include "core/detect/cascade.h"
#include "core/image/image.h"
#include "kernels/detect/train/types.h"

/* Fill in the layout of a zeroed one, call lmp_examples_start(), and clear it at the end. */
typedef struct {
  LmpExampleLayout layout;
  LmpBuffer integrals; /* as kernels/detect/train/examples.cl stores them */
  LmpBuffer inverses;  /* a float an example */
  LmpBuffer scores;    /* likewise */
  LmpBuffer levels;    /* for each feature of the pool, a byte an example */
  LmpBuffer nodes;     /* the stumps so far */
  int n_nodes;

  /*< private >*/
  LmpBuffer cuts, pool, labels, list, list_length, splits;
  int features, next_feature;
} LmpExamples;

/* Makes room for the examples, which start blank. */
void lmp_examples_start (LmpExamples *self, LmpQueue *queue);
void lmp_examples_clear (LmpExamples *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpExamples, lmp_examples_clear)

/* Waits. Sets the first @count @labels to 1, or to 0 where an example has too little contrast for a
 * scan to judge it. */
gboolean lmp_examples_label_judged (LmpExamples *self, LmpQueue *queue, int count, gint8 *labels,
                                    GError **error);
/* Waits. Fills @pixels with the rows of one example's window. */
gboolean lmp_examples_read (LmpExamples *self, LmpQueue *queue, int index, guint8 *pixels,
                            GError **error);

/* These enqueue their work; what they are given is free as soon as they return. */

/* Stores @count views of @image, each at a different index. */
void lmp_examples_cut (LmpExamples *self, LmpQueue *queue, const LmpImage *image,
                       const LmpCut *cuts, int count);
/* Works out every example's score under the stumps so far. */
void lmp_examples_score (LmpExamples *self, LmpQueue *queue);
/* Sets up for boosting with a @pool of @features. @labels holds 1 for each positive, -1 for each
 * negative, and 0 for an example that takes no part; both classes must be there. */
void lmp_examples_measure (LmpExamples *self, LmpQueue *queue, const LmpPoolFeature *pool,
                           int features, const gint8 *labels);
/* Adds @count stumps, each the best of the next @draws features. The pool holds a multiple of that.
 */
void lmp_examples_boost (LmpExamples *self, LmpQueue *queue, int count, int draws);
