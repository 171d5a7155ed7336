#include "core/track/cues/booster.h"

#include <math.h>

#include "core/detect/train/pool.h"
#include "core/track/target.h"

/* The outline is a target's best feature, so the window is wider than it. */
#define WINDOW_SPAN 1.25
#define FLOOR 3.0f /* grey levels: a stock cascade's 10 would exclude dark targets */

/* The first examples come from the user's box, and are never replaced. */
#define KEPT_POSITIVES 96
#define KEPT_NEGATIVES 256

#define WARP_SHIFT 0.05
#define WARP_SIZE 0.1
#define WARP_ANGLE 0.17
#define PLACEMENT_TRIES 8

void
lmp_booster_init (LmpBooster *self)
{
  lmp_batch_init (&self->examples, sizeof (LmpExample));
  lmp_batch_init (&self->requests, sizeof (LmpBoostRequest));
}

void
lmp_booster_clear (LmpBooster *self)
{
  lmp_batch_clear (&self->examples);
  lmp_batch_clear (&self->requests);
}

void
lmp_boosting_choose_window (double aspect, int *width, int *height)
{
  lmp_choose_window (aspect, LMP_WINDOW_AREA, width, height);
}

void
lmp_boosting_start (LmpBoosting *self, int slot, int width, int height, LmpQueue *queue,
                    LmpSlots *models, LmpBank *bank)
{
  LmpPoolFeature pool[LMP_POOL];
  int stage_ends[LMP_STAGES];

  *self = (LmpBoosting){ width, height, .random = 1, .slot = slot };
  for (int i = 0; i < LMP_POOL; i++)
    pool[i] = lmp_draw_haar_feature (&self->random, width, height);
  for (int i = 0; i < LMP_STAGES; i++)
    stage_ends[i] = 4 << i;

  lmp_slots_reset (models, queue, slot);
  lmp_slots_write (models, queue, slot, offsetof (LmpBoostModel, pool), pool, sizeof pool);
  lmp_queue_finish (queue, NULL);
  self->bank_slot = lmp_bank_add_blank (bank, queue, width, height, stage_ends, LMP_STAGES, FLOOR);
}

LmpWindowFit
lmp_boosting_get_fit (const LmpBoosting *self)
{
  return (LmpWindowFit){ self->width, self->height, WINDOW_SPAN, WINDOW_SPAN };
}

/* Fills @room places from @first on, and then replaces them at random, but for the first @kept. */
static void
add_example (LmpBooster *self, LmpBoosting *boosting, LmpPose pose, guint32 *added, int first,
             int room, int kept)
{
  GArray *examples = self->examples.items;
  gboolean full = *added >= (guint) room;
  LmpWindowFit fit = lmp_boosting_get_fit (boosting);
  LmpExample example = {
    .slot = boosting->slot,
    .index = first + (full ? lmp_draw_from (&boosting->random, kept, room - 1) : (int) (*added)++),
    .window = lmp_window_fit_apply (&fit, pose),
    .width = boosting->width,
    .height = boosting->height,
    .stumps = boosting->stumps,
  };

  /* Two tasks of one launch must not write the same place. */
  for (guint i = examples->len; full && i > 0; i--) {
    const LmpExample *other = &g_array_index (examples, LmpExample, i - 1);
    if (other->slot == example.slot && other->index == example.index)
      return;
  }
  lmp_batch_add (&self->examples, &example);
}

void
lmp_booster_add_positives (LmpBooster *self, LmpBoosting *boosting, LmpPose pose, int count)
{
  for (int i = 0; i < count; i++) {
    double across = lmp_draw_within (&boosting->random, WARP_SHIFT),
           down = lmp_draw_within (&boosting->random, WARP_SHIFT);
    double size = exp (lmp_draw_within (&boosting->random, WARP_SIZE));
    LmpPose view = lmp_pose_shift (lmp_pose_upright (pose), across, down);

    view.w *= size;
    view.h *= size;
    view.angle = lmp_draw_within (&boosting->random, WARP_ANGLE);
    add_example (self, boosting, view, &boosting->examples.positives, 0, LMP_BOOST_POSITIVES,
                 KEPT_POSITIVES);
  }
}

void
lmp_booster_add_negative (LmpBooster *self, LmpBoosting *boosting, LmpPose pose)
{
  add_example (self, boosting, lmp_pose_upright (pose), &boosting->examples.negatives,
               LMP_BOOST_POSITIVES, LMP_BOOST_NEGATIVES, KEPT_NEGATIVES);
}

/* Smaller and smaller, since a target that fills the frame leaves only its own parts. */
static LmpPose
draw_background (LmpBoosting *self, LmpPose target, int width, int height)
{
  LmpPose pose = lmp_pose_upright (target);
  double size = exp (lmp_draw_within (&self->random, 0.4));

  for (int try = 0; try < PLACEMENT_TRIES; try++) {
    pose.x = lmp_draw (&self->random) * width;
    pose.y = lmp_draw (&self->random) * height;
    pose.w *= size;
    pose.h *= size;
    if (lmp_pose_overlap (&pose, &target) < LMP_CLEAR_OVERLAP)
      break;
    size = 0.8;
  }
  return pose;
}

void
lmp_booster_add_background (LmpBooster *self, LmpBoosting *boosting, LmpPose pose, int width,
                            int height, int count)
{
  for (int i = 0; i < count; i++) {
    lmp_booster_add_negative (self, boosting, draw_background (boosting, pose, width, height));
    add_example (self, boosting, draw_background (boosting, pose, width, height),
                 &boosting->examples.held_out, LMP_BOOST_TRAINED, LMP_BOOST_HELD_OUT, 0);
  }
}

void
lmp_booster_train (LmpBooster *self, LmpBoosting *boosting, const LmpBank *bank, int stumps)
{
  const LmpBankSlot *place = lmp_bank_get_slot (bank, boosting->bank_slot);

  if (stumps == LMP_STUMPS || boosting->stumps == 0) {
    boosting->stumps = 0;
    boosting->seed = boosting->random;
  }

  LmpBoostRequest request = {
    .slot = boosting->slot,
    .positives = boosting->examples.positives,
    .negatives = boosting->examples.negatives,
    .from = boosting->stumps,
    .to = MIN (boosting->stumps + stumps, LMP_STUMPS),
    .seed = boosting->seed,
    .first_stage = place->first_stage,
    .first_node = place->first_node,
    .width = boosting->width,
    .height = boosting->height,
  };
  lmp_batch_add (&self->requests, &request);
  boosting->stumps = request.to % LMP_STUMPS;
}

void
lmp_booster_run (LmpBooster *self, LmpQueue *queue, const LmpImage *image, const LmpSlots *models,
                 const LmpBank *bank)
{
  const LmpBuffer *store = &models->buffer;

  lmp_queue_set_stage (queue, "boost");
  guint examples = lmp_batch_send (&self->examples, queue),
        requests = lmp_batch_send (&self->requests, queue);
  LMP_LAUNCH (queue, LMP_FIND_PROGRAM, "add_examples", lmp_range_tasks (queue, examples, 1, 1),
              LMP_BUFFER (&image->colour), LMP_STRUCT (&image->pyramid),
              LMP_BUFFER (&self->examples.buffer), LMP_BUFFER (store));
  LMP_LAUNCH (queue, LMP_FIND_PROGRAM, "train_stumps", lmp_range_tasks (queue, requests, 1, 1),
              LMP_BUFFER (&self->requests.buffer), LMP_BUFFER (store), LMP_BUFFER (&bank->stages),
              LMP_BUFFER (&bank->nodes));
}
