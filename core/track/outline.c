#include "core/track/outline.h"

#include <math.h>

/* All of these are in boxes. */
#define MOST_OUTWARDS 1.0
#define MOST_INWARDS 0.75
#define AT_EDGE 0.1 /* a box that ends this near the frame's edge may go on beyond it */
#define LEAST_SIDE 0.25

LmpBox
lmp_outline_apply (const LmpOutline *self, const LmpPose *pose)
{
  const float *edges = self->edges;
  LmpBox box = lmp_pose_to_box (pose);

  return lmp_box_around (
      pose->x + (edges[2] - edges[0]) / 2 * box.w, pose->y + (edges[3] - edges[1]) / 2 * box.h,
      MAX (box.w * MAX (1 + edges[0] + edges[2], LEAST_SIDE), MIN (box.w, LMP_MIN_BOX_SIDE)),
      MAX (box.h * MAX (1 + edges[1] + edges[3], LEAST_SIDE), MIN (box.h, LMP_MIN_BOX_SIDE)));
}

LmpOutline
lmp_outline_of (const LmpBox *box, const LmpPose *pose)
{
  LmpBox own = lmp_pose_to_box (pose);

  return (LmpOutline){ { (own.x - box->x) / own.w, (own.y - box->y) / own.h,
                         (box->x + box->w - own.x) / own.w - 1,
                         (box->y + box->h - own.y) / own.h - 1 } };
}

void
lmp_outline_keep_to_frame (LmpOutline *self, const LmpPose *pose, int width, int height)
{
  LmpOutline room = lmp_outline_of (&(LmpBox){ 0, 0, width, height }, pose);

  for (int i = 0; i < 4; i++) {
    if (room.edges[i] < 0)
      self->edges[i] = self->edges[i] < room.edges[i] - AT_EDGE ? self->edges[i] : 0;
    else
      self->edges[i] = MIN (self->edges[i], room.edges[i]);
  }
}

void
lmp_outline_approach (LmpOutline *self, const LmpOutline *wanted, double share)
{
  for (int i = 0; i < 4; i++)
    self->edges[i] +=
        share * (CLAMP (wanted->edges[i], -MOST_INWARDS, MOST_OUTWARDS) - self->edges[i]);
}

LmpPose
lmp_outline_absorb (const LmpOutline *self, LmpPose pose, double share)
{
  LmpBox own = lmp_pose_to_box (&pose), box = lmp_outline_apply (self, &pose);
  double wider = share * log (box.w / own.w), taller = share * log (box.h / own.h);
  double level = pow (cosf (pose.angle), 2);

  pose.x += share * (box.x + box.w / 2 - pose.x);
  pose.y += share * (box.y + box.h / 2 - pose.y);
  pose.w = MAX (pose.w * exp (level * wider + (1 - level) * taller), LMP_MIN_BOX_SIDE);
  pose.h = MAX (pose.h * exp (level * taller + (1 - level) * wider), LMP_MIN_BOX_SIDE);
  return pose;
}
