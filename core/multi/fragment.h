/* A stretch over which one object was surely followed, and how such fragments join. For hindsight.
 */
#pragma once

#include "core/multi/linker.h"

/* One frame that hindsight has kept. */
typedef struct {
  gint64 number;
  double time;         /* in ticks */
  double pan_x, pan_y; /* the sums of all pans so far */
  guint shot;
  int width, height;
  guint first_unmatched; /* the index of the first of its detections that no tracklet took */
} LmpInstant;

/* A box of a fragment. It is stored less its instant's pan, as if the camera stood still. */
typedef struct {
  guint instant;
  LmpDetectedBox detection; /* its strength is 0 if the box is the full tracker's */
} LmpFix;

/* A filter that has run up to the last of @fixes, or with a @direction of -1 back to the first. */
LmpKalman lmp_fixes_run_filter (const GArray *fixes, const GArray *instants, int direction);

typedef struct LmpFragment LmpFragment;
struct LmpFragment {
  guint serial;            /* of the tracklet that it was */
  GArray *fixes;           /* LmpFix, in order; never empty */
  LmpSignature *signature; /* the mean of its views; NULL without pictures */
  double views;
  LmpFragment *next; /* the one that it is joined to */
  gboolean is_joined_to;
};

LmpFragment *lmp_fragment_new (guint serial);
void lmp_fragment_free (LmpFragment *self);
/* Adds a view, of which @weight says how clear it is. */
void lmp_fragment_learn (LmpFragment *self, const LmpSignature *signature, double weight);

/* Joins the ends of @fragments, which are in the order of their beginnings, to the beginnings that
 * suit them best. @instants is the array of LmpInstant. */
void lmp_fragments_join (const GPtrArray *fragments, const GArray *instants);
