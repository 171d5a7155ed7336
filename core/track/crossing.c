#include "core/track/crossing.h"

#include <math.h>

#define NEAR 2.5          /* targets meet when their boxes, grown by this, touch */
#define CLOSE 1.2         /* and from this on, what is measured of one may be the other */
#define MOST_SIZE_RATIO 2 /* of two targets that could be taken for each other */
#define LEAST_SPEED 0.03  /* at which they pass, in sizes a frame; slower ones stand together */
#define LONGEST 40        /* frames for which a path is believed */
#define TOLERANCE 0.06    /* how far a target may be from its path, in sizes */
#define PATH_PULL 0.3     /* of the path, towards a target that is on it */
#define CRUISE_RATE 0.3   /* at which the path's velocity follows the target's between crossings */
#define PATH_CONFIDENCE 0.3

static gboolean
touch (const LmpPose *a, const LmpPose *b, double growth)
{
  LmpPose first = lmp_pose_upright (*a), second = lmp_pose_upright (*b);

  return fabsf (a->x - b->x) < growth * (first.w + second.w) / 2 &&
         fabsf (a->y - b->y) < growth * (first.h + second.h) / 2;
}

static gboolean
are_passing (const LmpTarget *a, const LmpTarget *b)
{
  const LmpPath *first = &a->path, *second = &b->path;
  double size = lmp_pose_size (&first->pose), ratio = size / lmp_pose_size (&second->pose);

  return a != b && !a->shares_with[b->slot] && b->estimate.state != LMP_STATE_LOST &&
         ratio < MOST_SIZE_RATIO && 1 / ratio < MOST_SIZE_RATIO &&
         hypotf (first->velocity_x - second->velocity_x, first->velocity_y - second->velocity_y) >
             LEAST_SPEED * size &&
         touch (&first->pose, &second->pose, NEAR);
}

void
lmp_crossings_predict (const GPtrArray *targets)
{
  for (guint i = 0; i < targets->len; i++) {
    LmpTarget *target = targets->pdata[i];
    LmpPath *path = &target->path;

    if (path->other == NULL || !path->is_close) {
      path->pose = target->estimate.pose;
      path->velocity_x += CRUISE_RATE * (target->estimate.velocity.x - path->velocity_x);
      path->velocity_y += CRUISE_RATE * (target->estimate.velocity.y - path->velocity_y);
    }
    path->pose.x += path->velocity_x;
    path->pose.y += path->velocity_y;
  }
  for (guint i = 0; i < targets->len; i++) {
    LmpTarget *target = targets->pdata[i];
    LmpPath *path = &target->path;
    double nearest = pow (2 * NEAR * MAX (path->pose.w, path->pose.h), 2);

    path->other = NULL;
    for (guint j = 0; j < targets->len && target->estimate.state != LMP_STATE_LOST; j++) {
      const LmpTarget *other = targets->pdata[j];
      double across = other->path.pose.x - path->pose.x, down = other->path.pose.y - path->pose.y;
      double distance = across * across + down * down;

      if (distance < nearest && are_passing (target, other)) {
        nearest = distance;
        path->other = other;
      }
    }
    path->is_close = path->other != NULL && touch (&path->pose, &path->other->path.pose, CLOSE);
    path->frames = path->is_close ? path->frames + 1 : 0;
    if (path->frames > LONGEST || lmp_pose_visible (&path->pose, target->estimate.width,
                                                    target->estimate.height) < LMP_MIN_VISIBLE)
      path->other = NULL;
  }
}

static void
hold_to_path (LmpTarget *target)
{
  LmpEstimate *estimate = &target->estimate;
  const LmpPath *path = &target->path;

  *estimate = (LmpEstimate){ LMP_STATE_DOUBTFUL,
                             path->pose,
                             1,
                             estimate->width,
                             estimate->height,
                             .unproven = estimate->unproven,
                             .velocity = { path->velocity_x, path->velocity_y } };
  target->confidence = PATH_CONFIDENCE;
}

void
lmp_crossings_resolve (const GPtrArray *targets)
{
  for (guint i = 0; i < targets->len; i++) {
    LmpTarget *target = targets->pdata[i];
    const LmpPose *pose = &target->estimate.pose;
    LmpPath *path = &target->path;

    if (path->other == NULL)
      continue;
    const LmpPose *others = &path->other->path.pose;
    gboolean is_in_front = target->seen.is_sure && path->other->estimate.state != LMP_STATE_TRACKED;

    if (target->estimate.state == LMP_STATE_LOST) {
      if (touch (&path->pose, others, 1))
        hold_to_path (target);
    } else if (is_in_front || !touch (pose, others, CLOSE)) {
      path->pose = *pose;
    } else if (lmp_pose_distance (&path->pose, pose) < TOLERANCE) {
      path->pose = lmp_pose_mix (&path->pose, pose, PATH_PULL);
    } else {
      hold_to_path (target);
    }
  }
  /* No sample is kept of two objects at once. */
  for (guint i = 0; i < targets->len; i++) {
    LmpTarget *target = targets->pdata[i];

    if (target->path.is_close && target->path.other != NULL)
      target->seen.is_sure = FALSE;
  }
}
