#include "core/api/private.h"

G_STATIC_ASSERT ((int) LIMPET_STATE_TRACKED == LMP_STATE_TRACKED &&
                 (int) LIMPET_STATE_DOUBTFUL == LMP_STATE_DOUBTFUL &&
                 (int) LIMPET_STATE_LOST == LMP_STATE_LOST);

G_DEFINE_BOXED_TYPE (LimpetResult, limpet_result, limpet_result_copy, limpet_result_free)

LimpetResult *
limpet_result_copy (const LimpetResult *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_memdup2 (self, sizeof *self);
}

void
limpet_result_free (LimpetResult *self)
{
  g_free (self);
}

GPtrArray *
lmp_api_publish_results (const GArray *results)
{
  GPtrArray *published = g_ptr_array_new_full (results->len, (GDestroyNotify) limpet_result_free);

  for (guint i = 0; i < results->len; i++) {
    const LmpResult *result = &g_array_index (results, LmpResult, i);
    LimpetResult fields = {
      .id = result->id,
      .state = (LimpetState) result->state,
      .x = result->box.x,
      .y = result->box.y,
      .width = result->box.w,
      .height = result->box.h,
      .angle = result->angle,
      .confidence = result->confidence,
      .class_name = result->class_name,
    };

    g_ptr_array_add (published, limpet_result_copy (&fields));
  }
  return published;
}
