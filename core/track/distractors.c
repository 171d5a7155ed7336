#include "core/track/distractors.h"

#define MAX_UNSEEN 15
/* In time a distractor may have been swapped for the target, when the two passed each other. */
#define MAX_UNPROVEN 200
#define REACH 0.4 /* how far a distractor may be from where it was seen, in its sizes */
#define REACH_GROWTH 0.05

static int
find_nearest (const LmpDistractors *self, const LmpPose *pose)
{
  int nearest = -1;
  double least = 1;

  for (guint i = 0; i < self->count; i++) {
    const LmpDistractor *distractor = &self->distractors[i];
    double distance =
        lmp_pose_distance (&distractor->pose, pose) / (REACH + REACH_GROWTH * distractor->unseen);

    if (distance < least) {
      least = distance;
      nearest = i;
    }
  }
  return nearest;
}

void
lmp_distractors_age (LmpDistractors *self)
{
  for (guint i = self->count; i > 0; i--) {
    LmpDistractor *distractor = &self->distractors[i - 1];

    if (++distractor->unseen > MAX_UNSEEN || ++distractor->unproven > MAX_UNPROVEN)
      *distractor = self->distractors[--self->count];
  }
}

void
lmp_distractors_observe (LmpDistractors *self, const LmpPose *pose, gboolean proven)
{
  int index = find_nearest (self, pose);

  if (index < 0 && proven && self->count < LMP_MAX_DISTRACTORS)
    index = self->count++;
  /* Candidates come best first, so a distractor keeps the first that it meets on a frame. */
  else if (index < 0 || self->distractors[index].unseen == 0)
    return;
  self->distractors[index] =
      (LmpDistractor){ *pose, 0, proven ? 0 : self->distractors[index].unproven };
}

void
lmp_distractors_clear_at (LmpDistractors *self, const LmpPose *pose)
{
  for (guint i = self->count; i > 0; i--)
    if (lmp_pose_distance (pose, &self->distractors[i - 1].pose) < REACH)
      self->distractors[i - 1] = self->distractors[--self->count];
}

gboolean
lmp_distractors_has (const LmpDistractors *self, const LmpPose *pose)
{
  return find_nearest (self, pose) >= 0;
}
