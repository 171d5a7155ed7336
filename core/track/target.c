#include "core/track/target.h"

#include <math.h>

#define DRAWN_ON 0.3 /* the overlap at which a box counts as drawn on another target */

gboolean
lmp_target_is_taken (const LmpTarget *self, const GPtrArray *targets, const LmpPose *pose)
{
  for (guint i = 0; i < targets->len; i++) {
    const LmpTarget *other = targets->pdata[i];

    if (other == self || self->shares_with[other->slot] ||
        other->estimate.state != LMP_STATE_TRACKED)
      continue;
    if (lmp_pose_overlap (&other->seen.expected, pose) > LMP_SAME_OBJECT)
      return TRUE;
  }
  return lmp_distractors_has (&self->distractors, pose);
}

void
lmp_target_settle_sharing (LmpTarget *self, const GPtrArray *targets)
{
  for (guint i = 0; i < targets->len; i++) {
    LmpTarget *other = targets->pdata[i];

    self->shares_with[other->slot] = other->shares_with[self->slot] =
        self->estimate.state != LMP_STATE_LOST && other->estimate.state != LMP_STATE_LOST &&
        lmp_pose_overlap (&other->estimate.pose, &self->estimate.pose) > DRAWN_ON;
  }
}

LmpPose
lmp_target_get_sought_pose (const LmpTarget *self)
{
  LmpPose pose = self->estimate.pose;
  double growth = sqrt (lmp_pose_size (&pose) / lmp_pose_size (&self->settled));

  pose.w = MAX (self->settled.w * growth, LMP_MIN_BOX_SIDE);
  pose.h = MAX (self->settled.h * growth, LMP_MIN_BOX_SIDE);
  return pose;
}

void
lmp_target_unwrap_angle (LmpTarget *self)
{
  self->angle += remainder (self->estimate.pose.angle * 180 / G_PI - self->angle, 360);
}

void
lmp_target_restart (LmpTarget *self, const LmpPose *pose, int width, int height)
{
  if (pose != NULL) {
    self->estimate = (LmpEstimate){ LMP_STATE_TRACKED, *pose, 0, width, height };
    lmp_distractors_clear_at (&self->distractors, pose);
  } else {
    self->estimate =
        (LmpEstimate){ LMP_STATE_LOST, self->estimate.pose, LMP_LONG_GONE, width, height };
    self->distractors.count = 0;
  }
  self->outline = (LmpOutline){ 0 };
  self->settled = self->estimate.pose;
  self->confidence = pose != NULL;
  self->path = (LmpPath){ 0 };
  self->seen = (LmpObservation){ 0 };
}

void
lmp_target_fit_to_frame (LmpTarget *self, int width, int height)
{
  LmpEstimate *estimate = &self->estimate;
  double across = (double) width / estimate->width, down = (double) height / estimate->height;
  double size = sqrt (across * down);
  LmpPose *pose = &estimate->pose;

  if (across == 1 && down == 1)
    return;
  *pose = (LmpPose){ pose->x * across, pose->y * down, MAX (pose->w * size, LMP_MIN_BOX_SIDE),
                     MAX (pose->h * size, LMP_MIN_BOX_SIDE), pose->angle };
  self->settled = *pose;
  estimate->width = width;
  estimate->height = height;
  estimate->tentative.frames = self->distractors.count = 0;
  estimate->velocity = (LmpVelocity){ 0 };
  self->path = (LmpPath){ 0 };
}
