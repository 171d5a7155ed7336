#include "core/jobs/live/targets.h"

void
lmp_targets_init (LmpTargets *self, LmpEngine *engine, LmpVideo *video, LmpOutputs *outputs)
{
  *self = (LmpTargets){ g_ptr_array_new (),
                        g_hash_table_new (NULL, NULL),
                        g_hash_table_new (NULL, NULL),
                        .engine = engine,
                        .outputs = outputs,
                        .route.video = video,
                        .next_id = 1 };
}

void
lmp_targets_clear (LmpTargets *self)
{
  g_queue_clear (&self->fresh_ids);
  g_ptr_array_unref (self->drawn);
  g_hash_table_unref (self->frozen);
  g_hash_table_unref (self->hidden);
  lmp_route_clear (&self->route);
}

/* Boxes that wait for the tracker have ids too, which no found object may take. */
static void
share_ids (LmpTargets *self)
{
  if (self->engine->multi != NULL)
    self->next_id = lmp_multi_reserve_ids (self->engine->multi, self->next_id);
}

guint
lmp_targets_take_id (LmpTargets *self)
{
  share_ids (self);
  return self->next_id++;
}

void
lmp_targets_advance (LmpTargets *self, LmpFrame *frame, gboolean jump)
{
  lmp_route_extend (&self->route, frame);
  self->must_jump |= jump;
}

/* Ids stay unique in the log and the recording, even if the engine is started again. */
void
lmp_targets_lose_tracker (LmpTargets *self, const GError *error)
{
  share_ids (self);
  lmp_route_leave (&self->route);
  lmp_engine_fail (self->engine, error);
}

gboolean
lmp_targets_find (LmpTargets *self, const LmpFindSettings *settings, GError **error)
{
  /* The frame on show is searched too, even if it is paused. */
  if (settings != NULL)
    lmp_route_leave (&self->route);
  return lmp_multi_find (self->engine->multi, settings, error);
}

gboolean
lmp_targets_place (LmpTargets *self, LmpFrame *frame, guint id, const LmpBox *box, GError **error)
{
  share_ids (self);
  if (lmp_multi_is_idle (self->engine->multi))
    lmp_route_leave (&self->route);
  if (!lmp_route_travel (&self->route, self->engine->multi, frame,
                         self->must_jump && frame == lmp_route_get_current (&self->route), error))
    return FALSE;

  if (!lmp_tracker_place (self->engine->tracker, id, box, error))
    return FALSE;
  g_queue_push_tail (&self->fresh_ids, GUINT_TO_POINTER (id));
  lmp_outputs_add_box (self->outputs, frame, id, box);
  return TRUE;
}

gboolean
lmp_targets_follow (LmpTargets *self, GError **error)
{
  gboolean jump = self->must_jump;

  self->must_jump = FALSE;
  share_ids (self);
  if (!lmp_multi_is_idle (self->engine->multi))
    return lmp_route_travel (&self->route, self->engine->multi,
                             lmp_route_get_current (&self->route), jump, error);
  /* With nothing to follow, playing costs no work on the device. */
  lmp_route_leave (&self->route);
  return TRUE;
}

void
lmp_targets_describe (LmpTargets *self, LmpUpdate *update)
{
  LmpTracker *tracker = self->engine->tracker;

  if (tracker != NULL) {
    const GArray *results = lmp_multi_get_results (self->engine->multi);
    g_array_append_vals (update->results, results->data, results->len);
  }
  if (lmp_results_find (update->results, self->explained) != NULL) {
    update->insight = g_new (LmpInsight, 1);
    if (!lmp_tracker_explain (tracker, self->explained, update->insight, NULL))
      g_clear_pointer (&update->insight, g_free);
  }
  for (guint i = 0; i < self->drawn->len; i++) {
    const LmpResult *drawn = self->drawn->pdata[i];
    LmpResult *known = lmp_results_find (update->results, drawn->id);

    if (known != NULL)
      *known = *drawn;
    else
      g_array_append_vals (update->results, drawn, 1);
  }

  for (guint i = update->results->len; i-- > 0;) {
    guint id = g_array_index (update->results, LmpResult, i).id;
    if (g_hash_table_contains (self->hidden, GUINT_TO_POINTER (id)))
      g_array_remove_index (update->results, i);
    else if (g_hash_table_contains (self->frozen, GUINT_TO_POINTER (id)))
      g_array_append_val (update->frozen, id);
  }
}

void
lmp_targets_announce (LmpTargets *self, LmpChannel *channel)
{
  while (!g_queue_is_empty (&self->fresh_ids)) {
    guint id = GPOINTER_TO_UINT (g_queue_pop_head (&self->fresh_ids));
    if (!g_hash_table_contains (self->hidden, GUINT_TO_POINTER (id)))
      lmp_channel_send_report (channel, &(LmpReport){ LMP_REPORT_PLACED, .id = id });
  }
}
