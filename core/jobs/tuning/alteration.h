/* Changes to a picture before it is scanned, which show what a detector can bear. */
#pragma once

#include "core/base/box.h"
#include "core/base/frame.h"
#include "core/compute/queue.h"

/* Plain data. All zero leaves the picture as it is, and the changes are made in this order. */
typedef struct {
  double blur;             /* a Gaussian's standard deviation, in pixels */
  double dimming;          /* the share of the brightness that is taken away */
  gboolean equalise;       /* as OpenCV's equalizeHist does, which leaves the picture grey */
  double angle;            /* degrees clockwise; the size stays, and what is uncovered is black */
  double pivot_x, pivot_y; /* the point that a turn leaves in place */
} LmpAlteration;

gboolean lmp_alteration_is_none (const LmpAlteration *self);
gboolean lmp_alteration_equal (const LmpAlteration *a, const LmpAlteration *b);

/* A new BGRX frame whose unused bytes are 255, as the picture of an update has them. It waits. */
LmpFrame *lmp_alteration_apply (const LmpAlteration *self, LmpQueue *queue, LmpFrame *frame,
                                GError **error);
/* Only the last step: a new BGRX frame with @frame turned. It is black outside @area, unless that
 * is NULL. */
LmpFrame *lmp_alteration_turn (const LmpAlteration *self, LmpFrame *frame, const LmpBox *area);

/* Where @box, which lies on @frame as @from changes it, lies when @to changes it instead. It stays
 * upright, and its sides change places at each quarter turn. An empty box stays empty. */
LmpBox lmp_alteration_move_box (const LmpAlteration *from, const LmpAlteration *to,
                                const LmpFrame *frame, const LmpBox *box);
/* Makes @self turn about the object in @box, which lies on @frame as @from changes it, so that no
 * angle takes the object out of the picture. With an empty box it turns about the middle. */
void lmp_alteration_pivot_on (LmpAlteration *self, const LmpAlteration *from, const LmpFrame *frame,
                              const LmpBox *box);
