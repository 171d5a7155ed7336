#include "core/network/plan/tensor.h"

#define MAX_PIXELS (1 << 24)

LmpTensor
lmp_tensor_new_map (LmpPlan *plan, gint64 width, gint64 height, gint64 channels)
{
  if (width <= 0 || height <= 0 || lmp_shape_count (&LMP_TUPLE (width, height, channels)) <= 0 ||
      width * height > MAX_PIXELS)
    return LMP_REFUSED;

  LmpMap map = { width, height, channels, .parent = LMP_NONE };
  g_array_append_val (plan->maps, map);
  return (LmpTensor){ LMP_TENSOR_MAP, plan->maps->len - 1 };
}

LmpTensor
lmp_tensor_new_like (LmpPlan *plan, const LmpTensor *model)
{
  const LmpMap *map = lmp_plan_get_map (plan, model->map);
  LmpTensor like = *model;

  like.map = lmp_tensor_new_map (plan, map->width, map->height, map->channels).map;
  return like;
}

LmpTuple
lmp_tensor_get_shape (const LmpPlan *plan, const LmpTensor *self)
{
  const LmpMap *map = lmp_plan_get_map (plan, self->map);
  int pixels = map->width * map->height;

  if (self->flat)
    return self->channels_last ? LMP_TUPLE (1, pixels, map->channels)
                               : LMP_TUPLE (1, map->channels, pixels);
  return self->channels_last ? LMP_TUPLE (1, map->height, map->width, map->channels)
                             : LMP_TUPLE (1, map->channels, map->height, map->width);
}

gboolean
lmp_tensor_is_planar (const LmpTensor *self)
{
  return self->kind == LMP_TENSOR_MAP && !self->flat && !self->channels_last;
}

LmpStep *
lmp_plan_add_step (LmpPlan *plan, int input, int output)
{
  LmpStep step = { LMP_STEP_RESAMPLE,        input,    output, LMP_NONE, LMP_NONE,
                   .window = { 1, 1, 1, 1 }, .zoom = 1 };

  g_array_append_val (plan->steps, step);
  return lmp_plan_get_step (plan, plan->steps->len - 1);
}

int
lmp_tensor_detach (LmpPlan *plan, const LmpTensor *self)
{
  /* The inputs are the first maps. */
  if (self->map >= (int) plan->inputs->len &&
      lmp_plan_get_map (plan, self->map)->parent == LMP_NONE)
    return self->map;
  return lmp_plan_add_step (plan, self->map, lmp_tensor_new_like (plan, self).map)->output;
}

LmpTensor
lmp_tensor_take_channels (LmpPlan *plan, const LmpTensor *self, int first, int count)
{
  LmpMap whole = *lmp_plan_get_map (plan, self->map);
  LmpTensor part = lmp_tensor_new_map (plan, whole.width, whole.height, count);

  if (part.kind == LMP_TENSOR_MAP) {
    lmp_plan_get_map (plan, part.map)->parent = self->map;
    lmp_plan_get_map (plan, part.map)->first_channel = first;
  }
  return part;
}

LmpTensor
lmp_tensor_concatenate (LmpPlan *plan, const LmpTensor *parts, int count, gboolean channels)
{
  LmpMap first = *lmp_plan_get_map (plan, parts[0].map);
  gint64 total = 0;

  for (int i = 0; i < count; i++) {
    const LmpMap *map = lmp_plan_get_map (plan, parts[i].map);

    if (channels ? map->width != first.width || map->height != first.height
                 : map->channels != first.channels)
      return LMP_REFUSED;
    total += channels ? map->channels : map->width * map->height;
  }

  LmpTensor whole = channels ? lmp_tensor_new_map (plan, first.width, first.height, total)
                             : lmp_tensor_new_map (plan, total, 1, first.channels);
  for (int i = 0, at = 0; i < count && whole.kind == LMP_TENSOR_MAP; i++) {
    int index = lmp_tensor_detach (plan, &parts[i]);
    LmpMap *part = lmp_plan_get_map (plan, index);

    part->parent = whole.map;
    *(channels ? &part->first_channel : &part->first_pixel) = at;
    at += channels ? part->channels : part->width * part->height;
  }
  whole.flat = parts[0].flat;
  whole.channels_last = parts[0].channels_last;
  return whole;
}
