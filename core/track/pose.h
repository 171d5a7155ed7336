/* Geometry of poses: boxes that are given by their centre and may be turned. */
#pragma once

#include "core/base/box.h"
#include "kernels/track/types.h"

#define LMP_MIN_BOX_SIDE 4 /* pixels */

LmpPose lmp_pose_from_box (const LmpBox *box);
/* The upright box around the ellipse in the pose: few objects fill their corners. */
LmpBox lmp_pose_to_box (const LmpPose *pose);
/* The pose of that box. */
LmpPose lmp_pose_upright (LmpPose pose);
/* @pose moved by @across widths and @down heights, along its own axes. */
LmpPose lmp_pose_shift (LmpPose pose, double across, double down);
/* @from, moved by @share of the way to @to in place, size and turn. */
LmpPose lmp_pose_mix (const LmpPose *from, const LmpPose *to, double share);
/* The side of a square of the same area. */
double lmp_pose_size (const LmpPose *pose);
double lmp_pose_overlap (const LmpPose *a, const LmpPose *b);
/* How far @to is from @from, in sizes of @from. */
double lmp_pose_distance (const LmpPose *from, const LmpPose *to);
/* The share of the pose's box that is inside the frame. */
double lmp_pose_visible (const LmpPose *pose, int width, int height);
