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
  self->route.trace = self->trace = g_array_new (FALSE, FALSE, sizeof (LmpTraceEntry));
}

void
lmp_targets_clear (LmpTargets *self)
{
  g_queue_clear (&self->fresh_ids);
  g_ptr_array_unref (self->drawn);
  g_hash_table_unref (self->frozen);
  g_hash_table_unref (self->hidden);
  lmp_route_clear (&self->route);
  g_array_unref (self->trace);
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
lmp_targets_reserve_ids (LmpTargets *self, guint first)
{
  self->next_id = MAX (self->next_id, first);
}

void
lmp_targets_trace (LmpTargets *self, LmpTraceKind kind, const LmpFrame *frame, guint id,
                   const LmpBox *box)
{
  LmpTraceEntry entry = { kind, frame->number, { id, LMP_STATE_TRACKED, *box } };

  if (self->route.video != NULL)
    g_array_append_val (self->trace, entry);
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
  self->finds_by_cascade = settings != NULL && settings->cascade != NULL;
  return lmp_multi_find (self->engine->multi, settings, error);
}

gboolean
lmp_targets_visit (LmpTargets *self, LmpFrame *frame, GError **error)
{
  share_ids (self);
  if (lmp_multi_is_idle (self->engine->multi))
    lmp_route_leave (&self->route);
  return lmp_route_travel (&self->route, self->engine->multi, frame,
                           self->must_jump && frame == lmp_route_get_current (&self->route), error);
}

static gboolean
renumber (LmpTargets *self, LmpResult last, GError **error)
{
  LmpTracker *tracker = self->engine->tracker;
  g_autoptr (GBytes) model = lmp_tracker_save_target (tracker, last.id, error);
  guint id = lmp_targets_take_id (self);

  if (model == NULL)
    return FALSE;
  lmp_multi_remove (self->engine->multi, last.id);
  if (g_hash_table_remove (self->frozen, GUINT_TO_POINTER (last.id)))
    g_hash_table_add (self->frozen, GUINT_TO_POINTER (id));
  if (!lmp_tracker_load_target (tracker, id, model, error))
    return FALSE;
  lmp_tracker_freeze (tracker, id, g_hash_table_contains (self->frozen, GUINT_TO_POINTER (id)));
  if (last.state == LMP_STATE_TRACKED)
    lmp_tracker_suggest (tracker, id, &last.box);
  return TRUE;
}

gboolean
lmp_targets_vacate (LmpTargets *self, guint id, GError **error)
{
  const LmpResult *target = lmp_results_find (lmp_tracker_get_results (self->engine->tracker), id);

  if (target != NULL)
    return renumber (self, *target, error);
  if (lmp_results_find (lmp_multi_get_results (self->engine->multi), id) != NULL) {
    lmp_multi_find_afresh (self->engine->multi);
    lmp_route_leave (&self->route);
  }
  return TRUE;
}

gboolean
lmp_targets_place (LmpTargets *self, LmpFrame *frame, const LmpResult *start, GError **error)
{
  LmpTracker *tracker = self->engine->tracker;
  const LmpBox *box = &start->box;
  guint id = start->id;

  if (!lmp_targets_visit (self, frame, error))
    return FALSE;

  const LmpResult *known = lmp_results_find (lmp_tracker_get_results (tracker), id);
  const LmpResult *pose = known != NULL && !start->turns ? known : start;
  if (!(pose->turns ? lmp_tracker_place_turned (tracker, id, box, pose->angle, error)
                    : lmp_tracker_place (tracker, id, box, error)))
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

static void
insert_by_id (GArray *results, const LmpResult *result)
{
  guint index = 0;

  while (index < results->len && g_array_index (results, LmpResult, index).id < result->id)
    index++;
  g_array_insert_vals (results, index, result, 1);
}

void
lmp_targets_describe (LmpTargets *self, LmpUpdate *update)
{
  LmpTracker *tracker = self->engine->tracker;

  g_array_append_vals (update->trace, self->trace->data, self->trace->len);
  g_array_set_size (self->trace, 0);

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
      insert_by_id (update->results, drawn);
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
