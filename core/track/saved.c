#include "core/track/saved.h"

#define MAX_FRAMES_ACROSS 16

GArray *
lmp_saved_take (const LmpCues *cues, const LmpTarget *target, GError **error)
{
  g_autoptr (GArray) sections = lmp_sections_new ();
  LmpSavedTarget *saved =
      (LmpSavedTarget *) lmp_sections_add (sections, LMP_TARGET_TAG, sizeof *saved);
  LmpQueue *queue = cues->workspace.queue;

  /* A loaded target is a lost one, so the file has the pose in which to seek it. */
  LmpPose pose = target->estimate.lost_frames < LMP_RESHAPE_DELAY
                     ? lmp_target_get_sought_pose (target)
                     : target->estimate.pose;

  *saved = (LmpSavedTarget){ pose,           target->cells_w,        target->cells_h,
                             target->aspect, target->estimate.width, target->estimate.height };
  lmp_slots_read (&cues->workspace.masks, queue, target->slot, 0, &saved->mask, sizeof saved->mask);
  LMP_FOR_EACH_CUE (cue, cues, target, is_sound) {
    const LmpCueClass *class = cue->class;
    guint8 *bytes =
        lmp_sections_add (sections, class->tag, class->saved_state_size + class->saved_model_size);

    if (class->saved_state_size > 0)
      memcpy (bytes, target->states[cue->index], class->saved_state_size);
    lmp_slots_read (&cue->models, queue, target->slot, 0, bytes + class->saved_state_size,
                    class->saved_model_size);
  }
  return lmp_queue_finish (queue, error) ? g_steal_pointer (&sections) : NULL;
}

static gboolean
is_sound_target (const LmpSavedTarget *self)
{
  const LmpPose *pose = &self->pose;
  double far = MAX_FRAMES_ACROSS * (double) MAX (self->frame_width, self->frame_height);

  return lmp_is_within (self->frame_width, 1, LMP_MAX_FRAME_SIDE) &&
         lmp_is_within (self->frame_height, 1, LMP_MAX_FRAME_SIDE) &&
         lmp_is_within (pose->x, -far, far) && lmp_is_within (pose->y, -far, far) &&
         lmp_is_within (pose->w, 1, far) && lmp_is_within (pose->h, 1, far) &&
         lmp_is_within (pose->angle, -2 * G_PI, 2 * G_PI) &&
         lmp_is_within (self->cells_w, 2, LMP_GRID) && lmp_is_within (self->cells_h, 2, LMP_GRID) &&
         lmp_is_within (self->aspect, 1.0 / LMP_MAX_FRAME_SIDE, LMP_MAX_FRAME_SIDE) &&
         lmp_are_within (&self->mask, sizeof self->mask, 0, LMP_MAX_SHARE);
}

gboolean
lmp_saved_is_sound (const GArray *sections)
{
  const LmpSection *own = lmp_sections_find (sections, LMP_TARGET_TAG);

  for (const LmpCueClass *const *next = lmp_cue_classes, *class; (class = *next) != NULL; next++) {
    const LmpSection *section =
        class->is_sound != NULL ? lmp_sections_find (sections, class->tag) : NULL;

    if (section != NULL &&
        (section->size != class->saved_state_size + class->saved_model_size ||
         !class->is_sound (section->bytes, section->bytes + class->saved_state_size)))
      return FALSE;
  }
  return own != NULL && own->size == sizeof (LmpSavedTarget) &&
         is_sound_target ((const LmpSavedTarget *) own->bytes);
}

static void
restore_model (LmpCue *cue, LmpTarget *target, const LmpSection *section)
{
  const LmpCueClass *class = cue->class;

  lmp_cues_add_model (cue, target);
  if (class->saved_state_size > 0)
    memcpy (target->states[cue->index], section->bytes, class->saved_state_size);
  if (class->restore != NULL)
    class->restore (cue, target, target->states[cue->index]);
  lmp_slots_write (&cue->models, cue->workspace->queue, target->slot, 0,
                   section->bytes + class->saved_state_size, class->saved_model_size);
}

gboolean
lmp_saved_restore (LmpCues *cues, LmpTarget *target, const GArray *sections, GError **error)
{
  const LmpSavedTarget *saved =
      (const LmpSavedTarget *) lmp_sections_find (sections, LMP_TARGET_TAG)->bytes;
  LmpQueue *queue = cues->workspace.queue;

  target->estimate.pose = saved->pose;
  lmp_target_restart (target, NULL, saved->frame_width, saved->frame_height);
  target->trusted_frames = LMP_LONG_GONE;
  target->cells_w = saved->cells_w;
  target->cells_h = saved->cells_h;
  target->aspect = saved->aspect;
  lmp_slots_write (&cues->workspace.masks, queue, target->slot, 0, &saved->mask,
                   sizeof saved->mask);

  for (LmpCue **cue = cues->in_use; *cue != NULL; cue++) {
    const LmpSection *section =
        (*cue)->class->is_sound != NULL ? lmp_sections_find (sections, (*cue)->class->tag) : NULL;

    /* A cue that was left out has no say, but its kernels still read the target's slot. */
    lmp_slots_reset (&(*cue)->models, queue, target->slot);
    if (section != NULL)
      restore_model (*cue, target, section);
    else if ((*cue)->class->needs_no_section)
      lmp_cues_add_model (*cue, target);
  }
  lmp_cues_update_models (cues);
  return lmp_queue_finish (queue, error);
}
