/* A walk through the places that a review lists, the likeliest mistake first.
 *
 * The list is ranked again after each edit. The tour remembers where it has been, so that going on
 * never returns to a place or passes one over, and going back retraces the same way. */
#pragma once

#include "core/jobs/review/review.h"

typedef struct LmpTour LmpTour;

LmpTour *lmp_tour_new (void);
void lmp_tour_free (LmpTour *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpTour, lmp_tour_free)

/* Takes over @items, of LmpReviewItem, as lmp_review_rank() orders them. */
void lmp_tour_set_items (LmpTour *self, GArray *items);
const GArray *lmp_tour_get_items (const LmpTour *self);

/* Goes one place on, or with a @direction of -1 back. NULL beyond either end; after the last place,
 * the tour begins again. Places of tracks that @annotation no longer has are passed over. */
const LmpReviewItem *lmp_tour_step (LmpTour *self, const LmpAnnotation *annotation, int direction);
/* Where it is, or NULL. */
const LmpReviewItem *lmp_tour_get_place (const LmpTour *self);
/* The number of that place from 1, or 0; and how many there are, visited or not. */
guint lmp_tour_get_position (const LmpTour *self);
guint lmp_tour_count (const LmpTour *self);

/* The place that holds @frame of track @id, or NULL. The one that the tour is at comes first. */
const LmpReviewItem *lmp_tour_find (const LmpTour *self, guint id, gint64 frame);
