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

guint
lmp_targets_take_id (LmpTargets *self)
{
  if (self->engine->tracker != NULL)
    self->next_id = MAX (self->next_id, lmp_tracker_next_id (self->engine->tracker));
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
  self->next_id = MAX (self->next_id, lmp_tracker_next_id (self->engine->tracker));
  lmp_route_leave (&self->route);
  lmp_engine_fail (self->engine, error);
}

static LmpResult *
find_result (const GArray *results, guint id)
{
  for (guint i = 0; i < results->len; i++)
    if (g_array_index (results, LmpResult, i).id == id)
      return &g_array_index (results, LmpResult, i);
  return NULL;
}

gboolean
lmp_targets_place (LmpTargets *self, LmpFrame *frame, guint id, gboolean is_new, const LmpBox *box,
                   GError **error)
{
  LmpTracker *tracker = self->engine->tracker;

  if (lmp_multi_is_idle (self->engine->multi))
    lmp_route_leave (&self->route);
  if (!lmp_route_travel (&self->route, self->engine->multi, frame,
                         self->must_jump && frame == lmp_route_get_current (&self->route), error))
    return FALSE;

  /* An object that was found on the way may have taken the id. */
  if (is_new && find_result (lmp_tracker_get_results (tracker), id) != NULL)
    id = lmp_targets_take_id (self);
  if (!lmp_tracker_place (tracker, id, box, error))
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
    const GArray *results = lmp_tracker_get_results (tracker);
    g_array_append_vals (update->results, results->data, results->len);
  }
  if (find_result (update->results, self->explained) != NULL) {
    update->insight = g_new (LmpInsight, 1);
    if (!lmp_tracker_explain (tracker, self->explained, update->insight, NULL))
      g_clear_pointer (&update->insight, g_free);
  }
  for (guint i = 0; i < self->drawn->len; i++) {
    const LmpResult *drawn = self->drawn->pdata[i];
    LmpResult *known = find_result (update->results, drawn->id);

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
