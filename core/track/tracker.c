/* The tracker's targets, and the order of one frame's work. */
#include <glib/gi18n.h>
#include <math.h>

#include "core/track/tracker-private.h"

#define PLACED_ON 0.3 /* the overlap at which a box counts as drawn on another target */

LmpTracker *
lmp_tracker_new (LmpQueue *queue, const LmpTrackerSettings *settings)
{
  LmpTracker *self = g_new0 (LmpTracker, 1);

  self->queue = queue;
  self->params = lmp_track_params_new (settings);
  lmp_survey_init (&self->survey, queue);
  lmp_finder_init (&self->finder);
  lmp_learner_init (&self->learner);
  lmp_booster_init (&self->booster);
  self->grids = g_array_new (FALSE, FALSE, sizeof (LmpSearchGrid));
  self->targets = g_ptr_array_new_with_free_func (g_free);
  self->results = g_array_new (FALSE, FALSE, sizeof (LmpResult));
  self->next_id = 1;
  self->stock_slot = -1;
  return self;
}

void
lmp_tracker_free (LmpTracker *self)
{
  lmp_tracker_set_stock_cascade (self, LMP_STOCK_NONE, NULL);
  lmp_survey_clear (&self->survey);
  lmp_finder_clear (&self->finder);
  lmp_learner_clear (&self->learner);
  lmp_booster_clear (&self->booster);
  lmp_models_clear (&self->models);
  g_array_unref (self->grids);
  g_ptr_array_unref (self->targets);
  g_array_unref (self->results);
  g_clear_pointer (&self->frame, lmp_frame_unref);
  g_free (self);
}

/* A driver may compile a kernel only when it is first launched, so a made-up target is tracked. */
gboolean
lmp_tracker_warm_up (LmpTracker *self, GError **error)
{
  LmpTrackerSettings settings = lmp_tracker_settings_default ();
  g_autoptr (LmpTracker) trial = lmp_tracker_new (self->queue, &settings);
  g_autoptr (LmpFrame) frame = lmp_frame_new (LMP_PIXELS_GREY, 256, 256);

  lmp_tracker_set_stock_cascade (trial, LMP_STOCK_NONE, NULL);
  return lmp_tracker_step (trial, frame, error) &&
         lmp_tracker_place (trial, 1, &(LmpBox){ 96, 96, 64, 64 }, error);
}

void
lmp_tracker_set_settings (LmpTracker *self, const LmpTrackerSettings *settings)
{
  LmpTrackerSettings merged = *settings;

  merged.without = self->params.without;
  self->params = lmp_track_params_new (&merged);
}

LmpTarget *
lmp_tracker_find (const LmpTracker *self, guint id, GError **error)
{
  for (guint i = 0; i < self->targets->len; i++)
    if (((LmpTarget *) self->targets->pdata[i])->id == id)
      return self->targets->pdata[i];
  g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("There is no target %u"), id);
  return NULL;
}

LmpTarget *
lmp_tracker_add_target (LmpTracker *self, guint id, GError **error)
{
  gboolean taken[LMP_MAX_TARGETS] = { FALSE };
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
  target->standing.state = LMP_STATE_LOST;
  while (taken[target->slot])
    target->slot++;
  for (int model = 0; model < LMP_N_MODELS; model++)
    lmp_models_reset (&self->models, self->queue, target->slot, model);
  g_ptr_array_insert (self->targets, place, target);
  self->next_id = MAX (self->next_id, id + 1);
  return target;
}

void
lmp_tracker_update_results (LmpTracker *self)
{
  g_array_set_size (self->results, self->targets->len);
  for (guint i = 0; i < self->targets->len; i++) {
    const LmpTarget *target = self->targets->pdata[i];
    LmpBox box = lmp_pose_to_box (&target->standing.pose);

    g_array_index (self->results, LmpResult, i) = (LmpResult){
      .id = target->id,
      .state = target->standing.state,
      .box =
          self->frame != NULL ? lmp_box_clip (&box, self->frame->width, self->frame->height) : box,
      .confidence = target->confidence,
      .positives = lmp_memory_count (&target->memory, TRUE),
      .negatives = lmp_memory_count (&target->memory, FALSE),
      .revision = target->memory.revision,
      .windows = target->look.windows,
    };
  }
}

gboolean
lmp_tracker_measure (LmpTracker *self, GError **error)
{
  const LmpTuning *tuning = &self->params.tuning;

  lmp_survey_follow (&self->survey, &self->models, tuning,
                     !(self->params.without & LMP_PART_FILTER));
  lmp_finder_run (&self->finder, &self->survey);
  return lmp_survey_verify (&self->survey, &self->models, tuning, error);
}

/* A camera that changes its mode shows much the same scene, so a target keeps its place in it. */
static void
fit_to_frame (LmpTracker *self, LmpTarget *target)
{
  double across = (double) self->frame->width / target->standing.width,
         down = (double) self->frame->height / target->standing.height;
  double size = sqrt (across * down);
  LmpPose *pose = &target->standing.pose;

  if (across == 1 && down == 1)
    return;
  *pose = (LmpPose){ pose->x * across, pose->y * down, MAX (pose->w * size, LMP_MIN_BOX_SIDE),
                     MAX (pose->h * size, LMP_MIN_BOX_SIDE), pose->angle };
  target->standing.width = self->frame->width;
  target->standing.height = self->frame->height;
  target->standing.suspect_frames = target->rivals.count = 0;
  target->move_x = target->move_y = 0;
}

static void
each_target (LmpTracker *self, void (*action) (LmpTracker *, LmpTarget *))
{
  for (guint i = 0; i < self->targets->len; i++)
    action (self, self->targets->pdata[i]);
}

static void
set_frame (LmpTracker *self, LmpFrame *frame)
{
  lmp_frame_ref (frame);
  g_clear_pointer (&self->frame, lmp_frame_unref);
  self->frame = frame;
  self->frame_uploaded = FALSE;
  each_target (self, fit_to_frame);
}

static void
ensure_uploaded (LmpTracker *self)
{
  if (!self->frame_uploaded)
    lmp_survey_begin (&self->survey, self->frame);
  self->frame_uploaded = TRUE;
}

static gboolean
follow_targets (LmpTracker *self, GError **error)
{
  ensure_uploaded (self);
  each_target (self, lmp_pursuit_begin);
  do {
    if (!lmp_tracker_measure (self, error))
      return FALSE;
    each_target (self, lmp_pursuit_continue);
  } while (lmp_survey_has_requests (&self->survey));
  each_target (self, lmp_pursuit_decide);
  lmp_pursuit_separate (self);

  /* Nobody waits for learning: it runs while the caller fetches the next frame. */
  each_target (self, lmp_teach_frame);
  lmp_teach_run (self);
  lmp_queue_flush (self->queue);
  return TRUE;
}

gboolean
lmp_tracker_step (LmpTracker *self, LmpFrame *frame, GError **error)
{
  set_frame (self, frame);
  if (self->targets->len > 0 && !follow_targets (self, error))
    return FALSE;
  lmp_tracker_update_results (self);
  return lmp_stock_start_targets (self, error);
}

gboolean
lmp_tracker_jump (LmpTracker *self, LmpFrame *frame, GError **error)
{
  set_frame (self, frame);
  for (guint i = 0; i < self->targets->len; i++) {
    LmpTarget *target = self->targets->pdata[i];

    target->standing = (LmpStanding){ LMP_STATE_LOST, target->standing.pose, LMP_LONG_GONE,
                                      frame->width, frame->height };
    target->confidence = target->move_x = target->move_y = 0;
    target->rivals.count = 0;
    target->look = (LmpLook){ 0 };
  }
  lmp_tracker_update_results (self);
  return lmp_queue_finish (self->queue, error);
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

static void
allow_sharing (LmpTracker *self, LmpTarget *target)
{
  target->may_share = FALSE;
  for (guint i = 0; i < self->targets->len; i++) {
    LmpTarget *other = self->targets->pdata[i];

    if (other != target && other->standing.state != LMP_STATE_LOST &&
        lmp_pose_overlap (&other->standing.pose, &target->standing.pose) > PLACED_ON)
      target->may_share = other->may_share = TRUE;
  }
}

gboolean
lmp_tracker_place (LmpTracker *self, guint id, const LmpBox *box, GError **error)
{
  g_return_val_if_fail (self->frame != NULL, FALSE);

  if (!lmp_tracker_check_box (box, self->frame->width, self->frame->height, error))
    return FALSE;

  LmpBox inside = lmp_box_clip (box, self->frame->width, self->frame->height);
  LmpTarget *target = lmp_tracker_find (self, id, NULL);
  if (target == NULL && (target = lmp_tracker_add_target (self, id, error)) == NULL)
    return FALSE;

  ensure_uploaded (self);
  if (!lmp_teach_box (self, target, lmp_pose_from_box (&inside), error) ||
      !lmp_stock_fit (self, target, error))
    return FALSE;
  allow_sharing (self, target);
  lmp_tracker_update_results (self);
  return TRUE;
}

void
lmp_tracker_remove (LmpTracker *self, guint id)
{
  LmpTarget *target = lmp_tracker_find (self, id, NULL);

  if (target == NULL)
    return;
  lmp_queue_finish (self->queue, NULL);
  if (target->boosting.fit.width > 0)
    lmp_bank_remove (&self->finder.bank, target->boosting.bank_slot);
  g_ptr_array_remove (self->targets, target);
  lmp_tracker_update_results (self);
}

void
lmp_tracker_freeze (LmpTracker *self, guint id, gboolean frozen)
{
  LmpTarget *target = lmp_tracker_find (self, id, NULL);

  if (target != NULL)
    target->frozen = frozen;
}
