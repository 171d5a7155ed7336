#include "core/track/pose.h"

#include <math.h>

LmpPose
lmp_pose_from_box (const LmpBox *box)
{
  return (LmpPose){ box->x + box->w / 2, box->y + box->h / 2, box->w, box->h, 0 };
}

LmpBox
lmp_pose_to_box (const LmpPose *pose)
{
  double c = cosf (pose->angle), s = sinf (pose->angle);

  return lmp_box_around (pose->x, pose->y, hypot (pose->w * c, pose->h * s),
                         hypot (pose->w * s, pose->h * c));
}

LmpPose
lmp_pose_upright (LmpPose pose)
{
  LmpBox box = lmp_pose_to_box (&pose);

  return lmp_pose_from_box (&box);
}

LmpPose
lmp_pose_shift (LmpPose pose, double across, double down)
{
  double c = cosf (pose.angle), s = sinf (pose.angle);

  pose.x += c * across * pose.w - s * down * pose.h;
  pose.y += s * across * pose.w + c * down * pose.h;
  return pose;
}

LmpPose
lmp_pose_mix (const LmpPose *from, const LmpPose *to, double share)
{
  return (LmpPose){ from->x + share * (to->x - from->x), from->y + share * (to->y - from->y),
                    from->w * pow (to->w / from->w, share), from->h * pow (to->h / from->h, share),
                    from->angle + share * remainder (to->angle - from->angle, 2 * G_PI) };
}

double
lmp_pose_size (const LmpPose *pose)
{
  return sqrtf (pose->w * pose->h);
}

double
lmp_pose_overlap (const LmpPose *a, const LmpPose *b)
{
  /* Most pairs are far apart, and a box is no wider than its pose's longer side. */
  float reach = (MAX (a->w, a->h) + MAX (b->w, b->h)) / 2;
  if (fabsf (a->x - b->x) >= reach || fabsf (a->y - b->y) >= reach)
    return 0;

  LmpBox first = lmp_pose_to_box (a), second = lmp_pose_to_box (b);
  return lmp_box_overlap (&first, &second);
}

double
lmp_pose_distance (const LmpPose *from, const LmpPose *to)
{
  return hypotf (to->x - from->x, to->y - from->y) / lmp_pose_size (from);
}

double
lmp_pose_visible (const LmpPose *pose, int width, int height)
{
  LmpBox box = lmp_pose_to_box (pose), inside = lmp_box_clip (&box, width, height);

  return inside.w * inside.h / (box.w * box.h);
}
