#include "core/jobs/live/virtual-camera.h"

#include "core/media/convert.h"

gboolean
lmp_virtual_camera_start (LmpVirtualCamera *self, const char *device, LmpEffect kind,
                          GError **error)
{
  if (self->publisher == NULL || g_strcmp0 (device, self->device) != 0) {
    lmp_virtual_camera_stop (self);
    self->publisher = lmp_publisher_new (device, error);
    self->device = g_strdup (device);
  }
  self->kind = kind;
  self->was_finding = FALSE;
  return self->publisher != NULL;
}

void
lmp_virtual_camera_stop (LmpVirtualCamera *self)
{
  g_clear_pointer (&self->publisher, lmp_publisher_free);
  g_clear_pointer (&self->device, g_free);
  lmp_live_effect_clear (&self->effect);
  self->blindness = LMP_BLIND_NOT;
}

static LmpBlindness
judge_sight (LmpVirtualCamera *self, const LmpTargets *targets, const LmpUpdate *update)
{
  if (targets->engine->multi == NULL)
    return LMP_BLIND_NO_TRACKER;
  if (lmp_multi_is_finding (targets->engine->multi)) {
    self->was_finding = TRUE;
    return targets->finds_by_cascade ? LMP_BLIND_CASCADE : LMP_BLIND_NOT;
  }
  if (update->results->len == 0)
    return LMP_BLIND_IDLE;
  return self->was_finding ? LMP_BLIND_STOPPED : LMP_BLIND_NOT;
}

gboolean
lmp_virtual_camera_show (LmpVirtualCamera *self, const LmpTargets *targets, const LmpUpdate *update,
                         gboolean jumped, GError **error)
{
  if (self->publisher == NULL)
    return TRUE;

  const LmpMulti *multi = targets->engine->multi;
  g_autoptr (LmpFrame) canvas = lmp_frame_copy_bgrx (update->frame);
  g_autoptr (GArray) detections = multi != NULL ? lmp_multi_list_detections (multi)
                                                : g_array_new (FALSE, FALSE, sizeof (LmpResult));
  GstVideoFrame picture = lmp_paint_view_frame (canvas);
  LmpRenderOptions options = lmp_render_options_default ();

  options.effect = self->kind;
  options.track = self->subject;
  self->blindness =
      lmp_effect_is_mask (self->kind) ? judge_sight (self, targets, update) : LMP_BLIND_NOT;
  LmpLiveScene scene = {
    .width = canvas->width,
    .height = canvas->height,
    .time = canvas->time,
    .jumped = jumped,
    .is_blind = self->blindness != LMP_BLIND_NOT,
    .results = update->results,
    .detections = detections,
  };
  lmp_live_effect_apply (&self->effect, &picture, &scene, &options);
  if (lmp_publisher_show (self->publisher, canvas, error))
    return TRUE;
  lmp_virtual_camera_stop (self);
  return FALSE;
}
