#include "core/jobs/live/commands/targets.h"

#include "core/jobs/live/runner.h"
#include "core/jobs/tracking/targets.h"

typedef struct {
  LmpRequest parent;
  LmpFrame *frame;
  LmpResult shown; /* while it waits */
  gboolean is_new, is_by_hand;
  GPtrArray *drawn; /* the list that it is on */
} Place;

static void
clear_place (gpointer data)
{
  Place *request = data;

  if (request->drawn != NULL)
    g_ptr_array_remove (request->drawn, &request->shown);
  g_clear_pointer (&request->frame, lmp_frame_unref);
}

static gboolean
show_box (gpointer data, LmpRunner *runner, GError **error)
{
  Place *request = data;
  const LmpFrame *frame = request->frame;

  if (frame != NULL) {
    if (!lmp_tracker_check_box (&request->shown.box, frame->width, frame->height, error))
      return FALSE;
    request->shown.box = lmp_box_clip (&request->shown.box, frame->width, frame->height);
  }
  if (request->is_new)
    request->shown.id = lmp_targets_take_id (&runner->targets);
  request->drawn = runner->targets.drawn;
  g_ptr_array_add (request->drawn, &request->shown);
  if (frame != NULL && request->is_by_hand)
    lmp_targets_trace (&runner->targets, LMP_TRACE_DRAWN, frame, request->shown.id,
                       &request->shown.box);
  return TRUE;
}

/* A box that is no longer on the list was removed while it waited. */
static gboolean
place_box (gpointer data, LmpRunner *runner, GError **error)
{
  Place *request = data;

  LmpFrame *frame = request->frame != NULL ? request->frame : runner->input.frame;
  const LmpResult *shown = &request->shown;

  if (!g_ptr_array_find (request->drawn, shown, NULL))
    return TRUE;
  if (!lmp_targets_place (&runner->targets, frame, shown, error))
    return FALSE;
  if (request->is_by_hand)
    lmp_targets_trace (&runner->targets, LMP_TRACE_LEARNED, frame, shown->id, &shown->box);
  return TRUE;
}

static void
send_place (LmpSession *self, LmpFrame *frame, LmpResult shown, gboolean is_by_hand)
{
  shown.state = LMP_STATE_DOUBTFUL;
  lmp_session_send (
      self, LMP_REQUEST (
                Place, { show_box, place_box, clear_place, .needs_frame = TRUE, .is_work = TRUE },
                frame != NULL ? lmp_frame_ref (frame) : NULL, shown, shown.id == 0, is_by_hand));
}

void
lmp_session_place (LmpSession *self, LmpFrame *frame, guint id, const LmpBox *box)
{
  send_place (self, frame, (LmpResult){ id, .box = *box }, TRUE);
}

void
lmp_session_resume (LmpSession *self, LmpFrame *frame, const LmpTrack *track)
{
  LmpMark mark = lmp_track_get (track, frame->number);
  LmpResult start = { track->id, .box = mark.box, .angle = mark.angle,
                      .turns = track->turns || mark.angle != 0 };

  send_place (self, frame, start, FALSE);
}

/* The request of each command below. */
typedef struct {
  LmpRequest parent;
  guint id;
  guint value; /* on or off, or a sample's serial */
} Change;

static void
set_member (GHashTable *ids, guint id, gboolean is_member)
{
  if (is_member)
    g_hash_table_add (ids, GUINT_TO_POINTER (id));
  else
    g_hash_table_remove (ids, GUINT_TO_POINTER (id));
}

static gboolean
withdraw (gpointer request, LmpRunner *runner, GError **error)
{
  LmpTargets *targets = &runner->targets;
  guint id = ((Change *) request)->id;

  for (guint i = targets->drawn->len; i-- > 0;)
    if (((LmpResult *) targets->drawn->pdata[i])->id == id)
      g_ptr_array_remove_index (targets->drawn, i);
  set_member (targets->frozen, id, FALSE);
  set_member (targets->hidden, id, FALSE);
  return TRUE;
}

static gboolean
remove_target (gpointer request, LmpRunner *runner, GError **error)
{
  lmp_multi_remove (runner->engine.multi, ((Change *) request)->id);
  return TRUE;
}

void
lmp_session_remove (LmpSession *self, guint id)
{
  lmp_session_send (self, LMP_REQUEST (Change, { withdraw, remove_target }, id));
}

static gboolean
hide (gpointer data, LmpRunner *runner, GError **error)
{
  const Change *request = data;

  set_member (runner->targets.hidden, request->id, request->value);
  if (!request->value)
    g_queue_push_tail (&runner->targets.fresh_ids, GUINT_TO_POINTER (request->id));
  runner->input.owes_update = TRUE;
  return TRUE;
}

void
lmp_session_hide (LmpSession *self, guint id, gboolean hidden)
{
  lmp_session_send (self, LMP_REQUEST (Change, { hide }, id, hidden));
}

static gboolean
show_frozen (gpointer data, LmpRunner *runner, GError **error)
{
  const Change *request = data;

  set_member (runner->targets.frozen, request->id, request->value);
  return TRUE;
}

static gboolean
freeze (gpointer data, LmpRunner *runner, GError **error)
{
  const Change *request = data;

  if (request->value && !lmp_multi_adopt (runner->engine.multi, request->id, error))
    return FALSE;
  lmp_tracker_freeze (runner->engine.tracker, request->id, request->value);
  return TRUE;
}

void
lmp_session_freeze (LmpSession *self, guint id, gboolean frozen)
{
  lmp_session_send (self, LMP_REQUEST (Change, { show_frozen, freeze }, id, frozen));
}

static gboolean
forget_sample (gpointer data, LmpRunner *runner, GError **error)
{
  const Change *request = data;

  lmp_tracker_forget_sample (runner->engine.tracker, request->id, request->value);
  return TRUE;
}

void
lmp_session_forget_sample (LmpSession *self, guint id, guint serial)
{
  lmp_session_send (self, LMP_REQUEST (Change, { .run_on_tracker = forget_sample }, id, serial));
}

static gboolean
save (gpointer data, LmpRunner *runner, GError **error)
{
  const Change *request = data;
  const char *path = request->parent.path;
  const LmpEngine *engine = &runner->engine;

  if (request->id == 0 ? !lmp_multi_adopt_all (engine->multi, error) ||
                             !lmp_target_save_all (engine->tracker, path, error)
                       : !lmp_multi_adopt (engine->multi, request->id, error) ||
                             !lmp_target_save (engine->tracker, request->id, path, error))
    return FALSE;
  lmp_channel_send_saved (runner->channel, path);
  return TRUE;
}

void
lmp_session_save_target (LmpSession *self, guint id, const char *path)
{
  lmp_session_send (
      self, LMP_REQUEST (Change,
                         { .run_on_tracker = save, .is_work = TRUE, .path = g_strdup (path) }, id));
}

/* Ids go in the order of the commands. */
static gboolean
take_id (gpointer request, LmpRunner *runner, GError **error)
{
  ((Change *) request)->id = lmp_targets_take_id (&runner->targets);
  runner->owes_demo_box = FALSE;
  return TRUE;
}

static gboolean
load (gpointer data, LmpRunner *runner, GError **error)
{
  const Change *request = data;

  if (!lmp_target_load (runner->engine.tracker, request->id, request->parent.path, error))
    return FALSE;
  g_queue_push_tail (&runner->targets.fresh_ids, GUINT_TO_POINTER (request->id));
  return TRUE;
}

void
lmp_session_load_target (LmpSession *self, const char *path)
{
  lmp_session_send (
      self, LMP_REQUEST (Change, { take_id, load, .is_work = TRUE, .path = g_strdup (path) }));
}
