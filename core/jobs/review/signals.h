/* Measures the signs of a mistake along a track. This is private to the folder. */
#pragma once

#include "core/jobs/review/review.h"

/* Each is from 0 to 1. Those that mark an event fade over the frames around it. */
typedef enum {
  LMP_SIGNAL_JUMP,      /* a step unlike those beside it */
  LMP_SIGNAL_NEAR_JUMP, /* a large one, fading slowly: a drift ends in a jump back */
  LMP_SIGNAL_SWERVE,    /* the velocity changes */
  LMP_SIGNAL_NEW_LOOK,  /* the look changes for good */
  LMP_SIGNAL_ODD_LOOK,  /* it is unlike the track's usual one */
  LMP_SIGNAL_MEETING,   /* the overlap with another track's box, fading slowly */
  LMP_SIGNAL_JUMP_IN_MEETING,
  LMP_SIGNAL_SWERVE_IN_MEETING,
  LMP_SIGNAL_NEW_LOOK_IN_MEETING,
  LMP_SIGNAL_ODD_ASPECT, /* for its class */
  LMP_SIGNAL_SMALL,      /* likewise */
  LMP_SIGNAL_AT_EDGE,
  LMP_SIGNAL_END,
  LMP_SIGNAL_SHORT,
  LMP_SIGNAL_LOW_CONFIDENCE,
  LMP_SIGNAL_DOUBTFUL,
  LMP_SIGNAL_DISPUTED,
  LMP_SIGNAL_UNSEEN, /* interpolated, far from a stored box */
  LMP_N_SIGNALS,
} LmpSignal;

/* What all the tracks tell together: where they meet, and what is usual in a class. */
typedef struct LmpCrowd LmpCrowd;

LmpCrowd *lmp_crowd_new (const LmpAnnotation *annotation);
void lmp_crowd_free (LmpCrowd *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpCrowd, lmp_crowd_free)

/* For the track at @index, on @count frames from @first that all have a box. The result is new, and
 * holds one signal after the other, each with a value for every frame. @appearances is nullable. */
float *lmp_signals_measure (const LmpCrowd *crowd, guint index, gint64 first, int count,
                            const LmpAppearances *appearances);
