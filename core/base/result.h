/* What the tracker says about a target on one frame. */
#pragma once

#include "core/base/box.h"

typedef enum {
  LMP_STATE_TRACKED,
  LMP_STATE_DOUBTFUL, /* partly hidden or unlike itself: it keeps its box, and nothing is learned */
  LMP_STATE_LOST,
} LmpState;

typedef struct {
  guint id;
  LmpState state;
  LmpBox box;                 /* inside the frame; while lost, where it was last seen */
  double confidence;          /* 0..1 */
  guint positives, negatives; /* samples in its model */
  guint revision;             /* changes whenever the samples do */
  guint windows;              /* scanned for it on this frame */
  const char *class_name;     /* interned; NULL unless a detector has told what it is */
  double angle;               /* degrees clockwise about the box's centre; 0 unless it may turn */
  gboolean turns;             /* it may: the box is then the unturned one, and is not clipped */
} LmpResult;

/* The one with @id in the array @results, or NULL. */
LmpResult *lmp_results_find (const GArray *results, guint id);

/* "tracked", "doubtful" or "lost", untranslated, as in files. */
const char *lmp_state_to_string (LmpState state);
