/* The tracker's targets, and the order of one frame's work. */
#include "core/track/tracker.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/track/cues/ncc.h"
#include "core/track/cues/network.h"
#include "core/track/cues/stock.h"
#include "core/track/fuse.h"
#include "core/track/inspect.h"
#include "core/track/learn.h"
#include "core/track/measure.h"
#include "core/track/propose.h"
#include "core/track/saved.h"

#define COMPRESSION 1 /* zlib's quickest */

G_STATIC_ASSERT (LMP_MAX_TARGETS == LMP_MAX_SLOTS);

struct LmpTracker {
  LmpCues cues;
  LmpFrame *frame;
  gboolean frame_uploaded;
  GPtrArray *targets; /* by id */
  GArray *results;
  guint next_id;
};

static gboolean
track_frame (LmpCues *cues, const GPtrArray *targets, GError **error)
{
  for (guint i = 0; i < targets->len; i++)
    lmp_propose_first (cues, targets->pdata[i]);
  do {
    if (!lmp_measure (cues, targets, error))
      return FALSE;
    for (guint i = 0; i < targets->len; i++)
      lmp_propose_more (cues, targets, targets->pdata[i]);
  } while (lmp_workspace_has_requests (&cues->workspace));
  lmp_fuse (cues, targets);
  lmp_learn (cues, targets); /* It runs on while the caller fetches the next frame. */
  return TRUE;
}

gboolean
lmp_tracker_settings_leave_out (LmpTrackerSettings *self, const char *part, GError **error)
{
  return lmp_cues_leave_out (&self->without, part, error);
}

LmpTracker *
lmp_tracker_new (LmpQueue *queue, const LmpTrackerSettings *settings)
{
  LmpTracker *self = g_new0 (LmpTracker, 1);

  lmp_cues_init (&self->cues, queue, settings);
  self->targets = g_ptr_array_new_with_free_func (g_free);
  self->results = g_array_new (FALSE, FALSE, sizeof (LmpResult));
  self->next_id = 1;
  return self;
}

void
lmp_tracker_free (LmpTracker *self)
{
  for (guint i = 0; i < self->targets->len; i++)
    lmp_cues_release (&self->cues, self->targets->pdata[i]);
  lmp_cues_clear (&self->cues);
  g_ptr_array_unref (self->targets);
  g_array_unref (self->results);
  g_clear_pointer (&self->frame, lmp_frame_unref);
  g_free (self);
}

/* A driver may compile a kernel only when it is first launched, so a made-up target is tracked. It
 * is small enough for the motion cue. */
gboolean
lmp_tracker_warm_up (LmpTracker *self, GError **error)
{
  g_autoptr (LmpTracker) trial = lmp_tracker_new (self->cues.workspace.queue, &self->cues.settings);
  g_autoptr (LmpFrame) frame = lmp_frame_new (LMP_PIXELS_GREY, 256, 256);

  lmp_tracker_set_stock_cascade (trial, LMP_STOCK_NONE, NULL);
  return lmp_tracker_step (trial, frame, error) &&
         lmp_tracker_place (trial, 1, &(LmpBox){ 116, 116, 24, 24 }, error) &&
         lmp_tracker_step (trial, frame, error);
}

gboolean
lmp_tracker_uses_network (const LmpTracker *self)
{
  return lmp_cues_find (&self->cues, &lmp_network_cue) != NULL;
}

void
lmp_tracker_set_settings (LmpTracker *self, const LmpTrackerSettings *settings)
{
  guint without = self->cues.settings.without;

  self->cues.settings = *settings;
  self->cues.settings.without = without;
}

void
lmp_tracker_set_stock_cascade (LmpTracker *self, LmpStockUse use, LmpCascade *cascade)
{
  LmpCue *stock = lmp_cues_find (&self->cues, &lmp_stock_cue);

  lmp_queue_finish (self->cues.workspace.queue, NULL);
  if (stock != NULL)
    lmp_stock_set_cascade (stock, self->targets, use, cascade);
}

static LmpTarget *
find_target (const LmpTracker *self, guint id, GError **error)
{
  for (guint i = 0; i < self->targets->len; i++)
    if (((LmpTarget *) self->targets->pdata[i])->id == id)
      return self->targets->pdata[i];
  g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("There is no target %u"), id);
  return NULL;
}

/* A lost target that no cue knows. */
static LmpTarget *
add_target (LmpTracker *self, guint id, GError **error)
{
  gboolean taken[LMP_MAX_SLOTS] = { FALSE };
  guint place = 0;

  if (self->targets->len == LMP_MAX_TARGETS) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("At most %d targets can be tracked at once"), LMP_MAX_TARGETS);
    return NULL;
  }
  for (guint i = 0; i < self->targets->len; i++) {
    const LmpTarget *other = self->targets->pdata[i];
    taken[other->slot] = TRUE;
    place += other->id < id;
  }

  LmpTarget *target = g_new0 (LmpTarget, 1);
  target->id = id;
  target->turns = self->cues.settings.turning;
  target->estimate.state = LMP_STATE_LOST;
  while (taken[target->slot])
    target->slot++;
  lmp_slots_reset (&self->cues.workspace.masks, self->cues.workspace.queue, target->slot);
  lmp_target_settle_sharing (target, self->targets);
  g_ptr_array_insert (self->targets, place, target);
  self->next_id = MAX (self->next_id, id + 1);
  return target;
}

/* The outline, within @frame if there is one. Near the edge, only the pose is sure to be inside. */
static LmpBox
get_box (const LmpTarget *target, const LmpFrame *frame)
{
  LmpBox outlined = lmp_outline_apply (&target->outline, &target->estimate.pose);
  LmpBox plain = lmp_pose_to_box (&target->estimate.pose);
  const LmpPose *pose = &target->estimate.pose;

  if (target->turns)
    return lmp_box_around (pose->x, pose->y, pose->w, pose->h);
  if (frame == NULL)
    return outlined;
  outlined = lmp_box_clip (&outlined, frame->width, frame->height);
  return outlined.w >= 1 && outlined.h >= 1 ? outlined
                                            : lmp_box_clip (&plain, frame->width, frame->height);
}

static void
update_results (LmpTracker *self)
{
  g_array_set_size (self->results, self->targets->len);
  for (guint i = 0; i < self->targets->len; i++) {
    const LmpTarget *target = self->targets->pdata[i];
    LmpResult *result = &g_array_index (self->results, LmpResult, i);

    *result = (LmpResult){
      .id = target->id,
      .state = target->estimate.state,
      .box = get_box (target, self->frame),
      .confidence = target->confidence,
      .windows = target->seen.windows,
      .angle = target->turns ? target->angle : 0,
      .turns = target->turns,
    };
    lmp_inspect_count_samples (&self->cues, target, result);
  }
}

static void
set_frame (LmpTracker *self, LmpFrame *frame)
{
  if (!self->frame_uploaded)
    lmp_workspace_interrupt (&self->cues.workspace);
  lmp_frame_ref (frame);
  g_clear_pointer (&self->frame, lmp_frame_unref);
  self->frame = frame;
  self->frame_uploaded = FALSE;
  for (guint i = 0; i < self->targets->len; i++)
    lmp_target_fit_to_frame (self->targets->pdata[i], frame->width, frame->height);
}

static void
upload_frame (LmpTracker *self)
{
  if (!self->frame_uploaded)
    lmp_workspace_begin (&self->cues.workspace, self->frame);
  self->frame_uploaded = TRUE;
}

gboolean
lmp_tracker_step (LmpTracker *self, LmpFrame *frame, GError **error)
{
  set_frame (self, frame);
  if (self->targets->len == 0)
    return TRUE;
  upload_frame (self);
  if (!track_frame (&self->cues, self->targets, error))
    return FALSE;
  update_results (self);
  return TRUE;
}

gboolean
lmp_tracker_jump (LmpTracker *self, LmpFrame *frame, GError **error)
{
  set_frame (self, frame);
  lmp_workspace_interrupt (&self->cues.workspace);
  for (guint i = 0; i < self->targets->len; i++)
    lmp_target_restart (self->targets->pdata[i], NULL, frame->width, frame->height);
  update_results (self);
  return lmp_queue_finish (self->cues.workspace.queue, error);
}

const GArray *
lmp_tracker_get_results (const LmpTracker *self)
{
  return self->results;
}

gboolean
lmp_tracker_check_box (const LmpBox *box, int width, int height, GError **error)
{
  LmpBox inside = lmp_box_clip (box, width, height);

  if (!isfinite (box->x + box->y + box->w + box->h) || box->w <= 0 || box->h <= 0)
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_INVALID,
                         _ ("A box needs a positive width and height"));
  else if (inside.w <= 0 || inside.h <= 0)
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("The box lies outside the picture, which is %d×%d"), width, height);
  else if (inside.w < LMP_MIN_BOX_SIDE || inside.h < LMP_MIN_BOX_SIDE)
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("The box is too small: the minimum is %d×%d pixels inside the picture"),
                 LMP_MIN_BOX_SIDE, LMP_MIN_BOX_SIDE);
  else
    return TRUE;
  return FALSE;
}

guint
lmp_tracker_next_id (const LmpTracker *self)
{
  return self->next_id;
}

static gboolean
place (LmpTracker *self, guint id, const LmpBox *box, gboolean turns, double degrees,
       GError **error)
{
  g_return_val_if_fail (self->frame != NULL, FALSE);

  if (!lmp_tracker_check_box (box, self->frame->width, self->frame->height, error))
    return FALSE;

  LmpBox inside = lmp_box_clip (box, self->frame->width, self->frame->height);
  LmpPose pose = lmp_pose_from_box (degrees == 0 ? &inside : box);
  LmpTarget *target = find_target (self, id, NULL);
  if (target == NULL && (target = add_target (self, id, error)) == NULL)
    return FALSE;

  /* A turned box cannot be clipped, but it is held to the size that tracking allows. */
  pose.w = MIN (pose.w, 2 * MAX (self->frame->width, self->frame->height));
  pose.h = MIN (pose.h, 2 * MAX (self->frame->width, self->frame->height));
  pose.angle = remainder (degrees, 360) * G_PI / 180;
  target->turns = turns;
  target->angle = degrees;
  upload_frame (self);
  if (!lmp_learn_box (&self->cues, target, pose, error))
    return FALSE;
  lmp_target_settle_sharing (target, self->targets);
  update_results (self);
  return TRUE;
}

gboolean
lmp_tracker_place (LmpTracker *self, guint id, const LmpBox *box, GError **error)
{
  return place (self, id, box, self->cues.settings.turning, 0, error);
}

gboolean
lmp_tracker_place_turned (LmpTracker *self, guint id, const LmpBox *box, double degrees,
                          GError **error)
{
  if (isfinite (degrees))
    return place (self, id, box, TRUE, degrees, error);
  g_set_error_literal (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("The angle is not a number"));
  return FALSE;
}

void
lmp_tracker_suggest (LmpTracker *self, guint id, const LmpBox *box)
{
  LmpTarget *target = find_target (self, id, NULL);
  LmpPose pose = lmp_pose_from_box (box);

  if (target == NULL || self->frame == NULL ||
      !lmp_tracker_check_box (box, self->frame->width, self->frame->height, NULL))
    return;
  /* A detector's box is upright, and tells only where a turned target is. */
  if (target->turns) {
    const LmpPose *own = &target->estimate.pose;
    pose = (LmpPose){ pose.x, pose.y, own->w, own->h, own->angle };
  }
  lmp_target_restart (target, &pose, self->frame->width, self->frame->height);
  update_results (self);
}

void
lmp_tracker_remove (LmpTracker *self, guint id)
{
  LmpTarget *target = find_target (self, id, NULL);

  if (target == NULL)
    return;
  lmp_cues_release (&self->cues, target);
  g_ptr_array_remove (self->targets, target);
  update_results (self);
}

void
lmp_tracker_freeze (LmpTracker *self, guint id, gboolean frozen)
{
  LmpTarget *target = find_target (self, id, NULL);

  if (target != NULL)
    target->frozen = frozen;
}

GArray *
lmp_tracker_get_samples (LmpTracker *self, guint id, GError **error)
{
  const LmpTarget *target = find_target (self, id, error);

  return target != NULL ? lmp_inspect_samples (&self->cues, target, error) : NULL;
}

gboolean
lmp_tracker_forget_sample (LmpTracker *self, guint id, guint serial)
{
  const LmpTarget *target = find_target (self, id, NULL);
  LmpCue *ncc = lmp_cues_find (&self->cues, &lmp_ncc_cue);

  lmp_queue_finish (self->cues.workspace.queue, NULL);
  if (target == NULL || ncc == NULL || !lmp_ncc_forget (ncc, target, serial))
    return FALSE;
  update_results (self);
  return TRUE;
}

LmpCascade *
lmp_tracker_get_cascade (LmpTracker *self, guint id, GError **error)
{
  const LmpTarget *target = find_target (self, id, error);

  return target != NULL ? lmp_inspect_cascade (&self->cues, target, error) : NULL;
}

gboolean
lmp_tracker_explain (LmpTracker *self, guint id, LmpInsight *insight, GError **error)
{
  const LmpTarget *target = find_target (self, id, error);

  return target != NULL && lmp_inspect_frame (&self->cues, target, insight, error);
}

GBytes *
lmp_tracker_save_target (LmpTracker *self, guint id, GError **error)
{
  const LmpTarget *target = find_target (self, id, error);
  g_autoptr (GArray) sections = target != NULL ? lmp_saved_take (&self->cues, target, error) : NULL;

  return sections != NULL ? lmp_sections_pack (sections, COMPRESSION) : NULL;
}

gboolean
lmp_tracker_load_target (LmpTracker *self, guint id, GBytes *contents, GError **error)
{
  g_autoptr (GArray) sections = lmp_sections_unpack (contents, error);

  if (sections == NULL || (!lmp_saved_is_sound (sections) && !lmp_sections_fail (error)))
    return FALSE;
  lmp_tracker_remove (self, id);
  lmp_queue_finish (self->cues.workspace.queue, NULL);

  LmpTarget *target = add_target (self, id, error);
  if (target == NULL || !lmp_saved_restore (&self->cues, target, sections, error))
    return FALSE;
  lmp_target_unwrap_angle (target);
  update_results (self);
  return TRUE;
}
