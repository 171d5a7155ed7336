/* Feeds and trains the cascade that each target learns. Training starts afresh again and again, a
 * few stumps a frame; the scan uses the last cascade that was finished. */
#pragma once

#include "core/track/finder.h"
#include "core/track/slots.h"
#include "kernels/track/boost.h"

/* One target's share. The examples themselves are on the device. */
typedef struct {
  gint32 width, height; /* of the cascade's window */
  struct {
    guint32 positives, negatives, held_out;
  } examples; /* how many there are */
  guint32 random;

  int slot, bank_slot;
  guint32 seed; /* of the training under way */
  int stumps;   /* trained in it */
} LmpBoosting;

typedef struct {
  LmpBatch examples, requests;
} LmpBooster;

void lmp_booster_init (LmpBooster *self);
void lmp_booster_clear (LmpBooster *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpBooster, lmp_booster_clear)

/* The window's size for a box of @aspect. */
void lmp_boosting_choose_window (double aspect, int *width, int *height);
/* Starts a cascade with no examples: draws its pool of features, and takes a slot of the bank. */
void lmp_boosting_start (LmpBoosting *self, int slot, int width, int height, LmpQueue *queue,
                         LmpSlots *models, LmpBank *bank);
LmpWindowFit lmp_boosting_get_fit (const LmpBoosting *self);

/* Adds @count slightly moved, resized and turned views of the target at @pose. */
void lmp_booster_add_positives (LmpBooster *self, LmpBoosting *boosting, LmpPose pose, int count);
void lmp_booster_add_negative (LmpBooster *self, LmpBoosting *boosting, LmpPose pose);
/* Adds random windows of a frame, clear of the target at @pose: @count each as negatives and to be
 * held out. */
void lmp_booster_add_background (LmpBooster *self, LmpBoosting *boosting, LmpPose pose, int width,
                                 int height, int count);
/* Asks for @stumps more; LMP_STUMPS makes a whole new cascade. At most once for each run. */
void lmp_booster_train (LmpBooster *self, LmpBoosting *boosting, const LmpBank *bank, int stumps);

/* Enqueues all that was asked for. Finish the queue before the next run. */
void lmp_booster_run (LmpBooster *self, LmpQueue *queue, const LmpImage *image,
                      const LmpSlots *models, const LmpBank *bank);
