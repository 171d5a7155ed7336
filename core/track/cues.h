/* The cues of one tracker, and what they do together. A cue that is left out is simply not here. */
#pragma once

#include "core/track/cue.h"

typedef struct {
  LmpWorkspace workspace;
  LmpTrackerSettings settings;
  LmpCue *in_use[LMP_MAX_CUES + 1]; /* ended by NULL */
} LmpCues;

/* Every cue that there is, ended by NULL. */
extern const LmpCueClass *const lmp_cue_classes[];

/* Goes through the cues that have a model of @target and the function @function. */
#define LMP_FOR_EACH_CUE(cue, all, target, function)                                               \
  for (LmpCue *const *next_ = (all)->in_use, *(cue); ((cue) = *next_) != NULL; next_++)            \
    if (((target)->cues >> (cue)->index & 1) != 0 && (cue)->class->function != NULL)

/* Adds the bits of the cues called @name to @without, unless the rest could not track. */
gboolean lmp_cues_leave_out (guint *without, const char *name, GError **error);

/* @queue must outlive the cues, and they must not move. */
void lmp_cues_init (LmpCues *self, LmpQueue *queue, const LmpTrackerSettings *settings);
void lmp_cues_clear (LmpCues *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpCues, lmp_cues_clear)

/* NULL if it is left out. */
LmpCue *lmp_cues_find (const LmpCues *self, const LmpCueClass *class);
/* Gives @target an empty model in @cue, unless it has one. */
void lmp_cues_add_model (LmpCue *cue, LmpTarget *target);
/* Frees all models of @target. */
void lmp_cues_release (LmpCues *self, LmpTarget *target);

/* Asks for a search around @pose. @reach is the sigma of the prior on movement, in cells. Returns
 * the region's index. */
int lmp_cues_add_region (LmpCues *self, const LmpTarget *target, LmpPose pose, float reach,
                         LmpAim purpose);
void lmp_cues_search (LmpCues *self, LmpTarget *target, LmpSearchKind kind);
/* Whether any cue can search for @target. */
gboolean lmp_cues_can_search (const LmpCues *self, const LmpTarget *target);

/* Runs one round, and waits for its measurements. */
gboolean lmp_cues_measure (LmpCues *self, GError **error);
LmpVerdict lmp_cues_verify (const LmpCues *self, const LmpTarget *target,
                            const LmpMeasurement *measurement);
LmpEvidence lmp_cues_score (const LmpCues *self, const LmpTarget *target,
                            const LmpMeasurement *measurement);

void lmp_cues_learn (LmpCues *self, LmpTarget *target, LmpLearning *learning);
/* Enqueues all that was learned. Finish the queue before the next call. */
void lmp_cues_update_models (LmpCues *self);
