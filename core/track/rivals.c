#include "core/track/rivals.h"

#define MAX_UNSEEN 15
/* In time a rival may have been swapped for the target, when the two passed each other. */
#define MAX_UNPROVEN 200
#define REACH 0.4 /* how far a rival may be from where it was seen, in its sizes */
#define REACH_GROWTH 0.05

static int
find_nearest (const LmpRivals *self, const LmpPose *pose)
{
  int nearest = -1;
  double least = 1;

  for (guint i = 0; i < self->count; i++) {
    const LmpRival *rival = &self->rivals[i];
    double distance =
        lmp_pose_distance (&rival->pose, pose) / (REACH + REACH_GROWTH * rival->unseen);

    if (distance < least) {
      least = distance;
      nearest = i;
    }
  }
  return nearest;
}

void
lmp_rivals_age (LmpRivals *self)
{
  for (guint i = self->count; i > 0; i--) {
    LmpRival *rival = &self->rivals[i - 1];

    if (++rival->unseen > MAX_UNSEEN || ++rival->unproven > MAX_UNPROVEN)
      *rival = self->rivals[--self->count];
  }
}

void
lmp_rivals_observe (LmpRivals *self, const LmpPose *pose, gboolean proven)
{
  int index = find_nearest (self, pose);

  if (index < 0 && proven && self->count < LMP_MAX_RIVALS)
    index = self->count++;
  /* Candidates come best first, so a rival keeps the first that it meets on a frame. */
  else if (index < 0 || self->rivals[index].unseen == 0)
    return;
  self->rivals[index] = (LmpRival){ *pose, 0, proven ? 0 : self->rivals[index].unproven };
}

void
lmp_rivals_clear_at (LmpRivals *self, const LmpPose *pose)
{
  for (guint i = self->count; i > 0; i--)
    if (lmp_pose_distance (pose, &self->rivals[i - 1].pose) < REACH)
      self->rivals[i - 1] = self->rivals[--self->count];
}

gboolean
lmp_rivals_has (const LmpRivals *self, const LmpPose *pose)
{
  return find_nearest (self, pose) >= 0;
}
