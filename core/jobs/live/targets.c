#include "core/jobs/live/targets.h"

#include <glib/gi18n.h>

#include "core/detect/cascade.h"
#include "core/jobs/live/route.h"
#include "core/jobs/tracking/targets.h"

struct LmpTargets {
  LmpEngine *engine;
  LmpChannel *channel;
  LmpOutputs *outputs;

  LmpRoute route;
  gboolean must_jump;
  GQueue waiting;              /* LmpOrder */
  GQueue fresh_ids;            /* placed, and not yet announced */
  GHashTable *frozen, *hidden; /* sets of ids */
  guint next_id, explained;
  gboolean finds_targets; /* the stock cascade starts them */
  gboolean changed;
};

LmpTargets *
lmp_targets_new (LmpEngine *engine, LmpChannel *channel, LmpVideo *video, LmpOutputs *outputs)
{
  LmpTargets *self = g_new (LmpTargets, 1);

  *self = (LmpTargets){ engine, channel, outputs, .route.video = video, .next_id = 1 };
  self->frozen = g_hash_table_new (NULL, NULL);
  self->hidden = g_hash_table_new (NULL, NULL);
  return self;
}

/* Frees @order. Whoever waits for it, or would lose work, gets @error (nullable). */
static void
conclude (LmpTargets *self, LmpOrder *order, const GError *error)
{
  if (error != NULL && order->task != NULL)
    g_task_return_error (order->task, g_error_copy (error));
  else if (error != NULL && (order->kind == LMP_ORDER_PLACE || order->path != NULL))
    lmp_channel_send_failure (self->channel, g_error_copy (error));
  if (order->task != NULL)
    lmp_channel_release_task (self->channel, g_steal_pointer (&order->task));
  lmp_order_free (order);
}

void
lmp_targets_free (LmpTargets *self)
{
  g_autoptr (GError) closed =
      g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("The source was closed"));
  LmpOrder *order;

  while ((order = g_queue_pop_head (&self->waiting)) != NULL)
    conclude (self, order, order->task != NULL ? closed : NULL);
  g_queue_clear (&self->fresh_ids);
  g_hash_table_unref (self->frozen);
  g_hash_table_unref (self->hidden);
  lmp_route_clear (&self->route);
  g_free (self);
}

static guint
take_id (LmpTargets *self)
{
  if (self->engine->tracker != NULL)
    self->next_id = MAX (self->next_id, lmp_tracker_next_id (self->engine->tracker));
  return self->next_id++;
}

static LmpResult *
find_result (const GArray *results, guint id)
{
  for (guint i = 0; i < results->len; i++)
    if (g_array_index (results, LmpResult, i).id == id)
      return &g_array_index (results, LmpResult, i);
  return NULL;
}

static void
withdraw_boxes (LmpTargets *self, guint id)
{
  for (GList *link = self->waiting.head, *next; link != NULL; link = next) {
    LmpOrder *order = link->data;

    next = link->next;
    if (order->kind == LMP_ORDER_PLACE && order->id == id) {
      g_queue_delete_link (&self->waiting, link);
      lmp_order_free (order);
    }
  }
}

static void
set_member (GHashTable *ids, guint id, gboolean is_member)
{
  if (is_member)
    g_hash_table_add (ids, GUINT_TO_POINTER (id));
  else
    g_hash_table_remove (ids, GUINT_TO_POINTER (id));
}

/* The part of an order that shows at once, even while the kernels compile. */
static void
note (LmpTargets *self, const LmpOrder *order)
{
  switch (order->kind) {
  case LMP_ORDER_REMOVE:
    withdraw_boxes (self, order->id);
    set_member (self->frozen, order->id, FALSE);
    set_member (self->hidden, order->id, FALSE);
    break;
  case LMP_ORDER_HIDE:
    set_member (self->hidden, order->id, order->on);
    if (!order->on)
      g_queue_push_tail (&self->fresh_ids, GUINT_TO_POINTER (order->id));
    break;
  case LMP_ORDER_FREEZE:
    set_member (self->frozen, order->id, order->on);
    break;
  case LMP_ORDER_EXPLAIN:
    self->explained = order->id;
    break;
  default:
    break;
  }
}

void
lmp_targets_submit (LmpTargets *self, LmpOrder *order)
{
  g_autoptr (GError) error = NULL;

  if (order->frame != NULL &&
      !lmp_tracker_check_box (&order->box, order->frame->width, order->frame->height, &error)) {
    conclude (self, order, error);
    return;
  }

  if (order->starts_target)
    order->id = take_id (self);
  note (self, order);

  /* A fetch must bring no update, as updates are what sets fetches off. */
  self->changed = self->changed || order->task == NULL;
  g_queue_push_tail (&self->waiting, order);
}

void
lmp_targets_advance (LmpTargets *self, LmpFrame *frame, gboolean jump)
{
  lmp_route_extend (&self->route, frame);
  self->must_jump = self->must_jump || jump;
}

static gboolean
is_idle (const LmpTargets *self)
{
  return !self->finds_targets && lmp_tracker_get_results (self->engine->tracker)->len == 0;
}

static gboolean
place (LmpTargets *self, LmpOrder *order, GError **error)
{
  LmpTracker *tracker = self->engine->tracker;
  LmpFrame *current = lmp_route_get_current (&self->route);

  if (order->frame == NULL)
    order->frame = lmp_frame_ref (current);
  if (is_idle (self))
    lmp_route_leave (&self->route);
  if (!lmp_route_travel (&self->route, tracker, order->frame,
                         self->must_jump && order->frame == current, error))
    return FALSE;

  /* The stock cascade may have started a target on the way. */
  if (order->starts_target && find_result (lmp_tracker_get_results (tracker), order->id) != NULL)
    order->id = take_id (self);
  if (!lmp_tracker_place (tracker, order->id, &order->box, error))
    return FALSE;
  g_queue_push_tail (&self->fresh_ids, GUINT_TO_POINTER (order->id));
  lmp_outputs_add_box (self->outputs, order->frame, order->id, &order->box);
  return TRUE;
}

static gboolean
load (LmpTargets *self, const LmpOrder *order, GError **error)
{
  if (!lmp_target_load (self->engine->tracker, order->id, order->path, error))
    return FALSE;
  g_queue_push_tail (&self->fresh_ids, GUINT_TO_POINTER (order->id));
  return TRUE;
}

static gboolean
save (LmpTargets *self, const LmpOrder *order, GError **error)
{
  LmpTracker *tracker = self->engine->tracker;

  if (order->id == 0 ? !lmp_target_save_all (tracker, order->path, error)
                     : !lmp_target_save (tracker, order->id, order->path, error))
    return FALSE;
  lmp_channel_send_saved (self->channel, order->path);
  return TRUE;
}

static gboolean
answer (const LmpOrder *order, gpointer result, GDestroyNotify free_result)
{
  if (result != NULL)
    g_task_return_pointer (order->task, result, free_result);
  return result != NULL;
}

static gboolean
carry_out (LmpTargets *self, LmpOrder *order, GError **error)
{
  LmpTracker *tracker = self->engine->tracker;

  switch (order->kind) {
  case LMP_ORDER_PLACE:
    return place (self, order, error);
  case LMP_ORDER_LOAD_TARGET:
    return load (self, order, error);
  case LMP_ORDER_SAVE_TARGET:
    return save (self, order, error);
  case LMP_ORDER_FETCH_SAMPLES:
    return answer (order, lmp_tracker_get_samples (tracker, order->id, error),
                   (GDestroyNotify) g_array_unref);
  case LMP_ORDER_FETCH_CASCADE:
    return answer (order, lmp_tracker_get_cascade (tracker, order->id, error),
                   (GDestroyNotify) lmp_cascade_unref);
  case LMP_ORDER_REMOVE:
    lmp_tracker_remove (tracker, order->id);
    break;
  case LMP_ORDER_FREEZE:
    lmp_tracker_freeze (tracker, order->id, order->on);
    break;
  case LMP_ORDER_FORGET_SAMPLE:
    lmp_tracker_forget_sample (tracker, order->id, order->number);
    break;
  case LMP_ORDER_SET_SETTINGS:
    lmp_tracker_set_settings (tracker, &order->settings);
    break;
  case LMP_ORDER_SET_STOCK:
    lmp_tracker_set_stock_cascade (tracker, order->stock_use, order->cascade);
    self->finds_targets = order->stock_use == LMP_STOCK_START;
    break;
  default:
    break;
  }
  return TRUE;
}

/* Ids stay unique in the log and the recording, even if the engine is started again. */
static void
lose_tracker (LmpTargets *self, const GError *error)
{
  self->next_id = MAX (self->next_id, lmp_tracker_next_id (self->engine->tracker));
  self->finds_targets = FALSE;
  self->changed = TRUE;
  lmp_route_leave (&self->route);
  lmp_engine_fail (self->engine, error);
}

static void
work_off (LmpTargets *self)
{
  gboolean has_frame = lmp_route_get_current (&self->route) != NULL;

  for (GList *link = self->waiting.head, *next; link != NULL; link = next) {
    g_autoptr (GError) error = NULL;
    LmpOrder *order = link->data;

    next = link->next;
    if (order->kind == LMP_ORDER_PLACE && !has_frame)
      continue;
    g_queue_delete_link (&self->waiting, link);
    self->changed = self->changed || order->task == NULL;
    if (self->engine->state == LMP_ENGINE_FAILED)
      error = g_error_copy (self->engine->error);
    else if (!carry_out (self, order, &error) &&
             g_error_matches (error, LMP_ERROR, LMP_ERROR_DEVICE))
      lose_tracker (self, error);
    conclude (self, order, error);
  }
}

static void
follow (LmpTargets *self, LmpFrame *frame)
{
  g_autoptr (GError) error = NULL;

  /* With nothing to follow, playing costs no work on the device. */
  if (is_idle (self))
    lmp_route_leave (&self->route);
  else if (!lmp_route_travel (&self->route, self->engine->tracker, frame, self->must_jump, &error))
    lose_tracker (self, error);
  self->must_jump = FALSE;
}

gboolean
lmp_targets_settle (LmpTargets *self)
{
  LmpFrame *frame = lmp_route_get_current (&self->route);

  if (self->engine->state != LMP_ENGINE_COMPILING)
    work_off (self);
  if (self->engine->state == LMP_ENGINE_READY && frame != NULL)
    follow (self, frame);

  gboolean changed = self->changed;
  self->changed = FALSE;
  return changed;
}

static void
describe_waiting (const LmpTargets *self, GArray *results)
{
  for (const GList *link = self->waiting.head; link != NULL; link = link->next) {
    const LmpOrder *order = link->data;
    if (order->kind != LMP_ORDER_PLACE)
      continue;

    LmpResult result = { order->id, LMP_STATE_DOUBTFUL, order->box };
    LmpResult *known = find_result (results, order->id);
    if (order->frame != NULL)
      result.box = lmp_box_clip (&order->box, order->frame->width, order->frame->height);
    if (known != NULL)
      *known = result;
    else
      g_array_append_val (results, result);
  }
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
  describe_waiting (self, update->results);

  for (guint i = update->results->len; i-- > 0;) {
    guint id = g_array_index (update->results, LmpResult, i).id;
    if (g_hash_table_contains (self->hidden, GUINT_TO_POINTER (id)))
      g_array_remove_index (update->results, i);
    else if (g_hash_table_contains (self->frozen, GUINT_TO_POINTER (id)))
      g_array_append_val (update->frozen, id);
  }
}

void
lmp_targets_announce (LmpTargets *self)
{
  while (!g_queue_is_empty (&self->fresh_ids)) {
    guint id = GPOINTER_TO_UINT (g_queue_pop_head (&self->fresh_ids));
    if (!g_hash_table_contains (self->hidden, GUINT_TO_POINTER (id)))
      lmp_channel_send_report (self->channel, &(LmpReport){ LMP_REPORT_PLACED, .id = id });
  }
}
