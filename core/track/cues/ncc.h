/* Normalised cross-correlation of a patch against positive and negative samples, as in TLD. The
 * model is an LmpSampleStore. */
#pragma once

#include "core/track/cue.h"
#include "core/track/cues/memory.h"

typedef struct {
  float positive; /* the baseline of the best similarity among the positives */
  LmpMemory memory;

  /* Not saved. */
  float last_positive;       /* on the last tracked frame */
  guint32 drawn_serial;      /* of the sample from the last box that the user drew */
  guint8 kinds[LMP_SAMPLES]; /* as last sent to the device */
} LmpNccState;

extern const LmpCueClass lmp_ncc_cue;

/* The distance ratio of TLD: above 0.5 if @positive is the nearer. */
double lmp_relative_score (double positive, double negative);
/* FALSE if @target has no such sample, or it is pinned. The queue must be finished. */
gboolean lmp_ncc_forget (LmpCue *self, const LmpTarget *target, guint32 serial);
