#include "core/jobs/effects/effect.h"

#include <math.h>

#include "core/jobs/tracking/render/labels.h"

/* A stall counts as so many seconds, so that it neither ends a mask nor jerks the crop. */
#define LONGEST_STEP 0.5

void
lmp_live_effect_clear (LmpLiveEffect *self)
{
  g_clear_pointer (&self->cover, lmp_cover_free);
  *self = (LmpLiveEffect){ 0 };
}

static void
draw_boxes (GstVideoFrame *picture, const LmpLiveScene *scene)
{
  g_autoptr (GArray) labels = lmp_labels_new ();

  for (guint i = 0; i < scene->results->len; i++) {
    const LmpResult *result = &g_array_index (scene->results, LmpResult, i);
    LmpLabel label = { result->id, result->box, result->angle,
                       result->state == LMP_STATE_DOUBTFUL };

    if (result->state == LMP_STATE_LOST)
      continue;
    label.text = result->class_name != NULL
                     ? g_strdup_printf ("%s %u", result->class_name, result->id)
                     : g_strdup_printf ("%u", result->id);
    g_array_append_val (labels, label);
  }
  if (labels->len > 0)
    lmp_paint_labels (picture, labels);
}

static void
hide (LmpLiveEffect *self, GstVideoFrame *picture, const LmpLiveScene *scene, double seconds,
      const LmpRenderOptions *options)
{
  if (self->cover == NULL)
    self->cover = lmp_cover_new ();

  g_autoptr (GArray) areas = lmp_cover_step (self->cover, scene, seconds, options->padding);
  for (guint i = 0; i < areas->len; i++)
    lmp_paint_mask (picture, &g_array_index (areas, LmpBox, i), options);
}

void
lmp_live_effect_apply (LmpLiveEffect *self, GstVideoFrame *picture, const LmpLiveScene *scene,
                       const LmpRenderOptions *options)
{
  double seconds = fmin (fabs (scene->time - self->time), LONGEST_STEP);

  if (scene->jumped || !lmp_effect_is_mask (options->effect))
    g_clear_pointer (&self->cover, lmp_cover_free);
  if (scene->jumped || options->effect != LMP_EFFECT_FOLLOW)
    self->framing = (LmpFraming){ 0 };
  self->time = scene->time;
  self->crop = (LmpBox){ 0, 0, scene->width, scene->height };

  if (options->effect == LMP_EFFECT_FOLLOW) {
    self->crop = lmp_framing_step (&self->framing, scene, seconds, options->track);
    lmp_paint_crop (picture, &self->crop);
  } else if (options->effect == LMP_EFFECT_BOXES) {
    draw_boxes (picture, scene);
  } else {
    hide (self, picture, scene, seconds, options);
  }
}
