/* Keeps the targets in step with the project. project-writing.c is the other direction. */
#include <glib/gi18n.h>

#include "core/jobs/live/commands/targets.h"
#include "core/jobs/live/commands/tracks.h"
#include "ui/annotate/view.h"
#include "ui/track/project-link-private.h"

/* With less overlap than this, a target is not where its track has it. */
#define LEAST_AGREEMENT 0.3
#define SURE (LMP_MARKS (LMP_MARK_PLACED) | LMP_MARKS (LMP_MARK_TRACKED))

G_DEFINE_FINAL_TYPE (LmpProjectLink, lmp_project_link, G_TYPE_OBJECT)

static guint changed_signal;

#define FOR_EACH_TIE(self, tie)                                                                    \
  GHashTableIter iter;                                                                             \
  g_hash_table_iter_init (&iter, (self)->ties);                                                    \
  for (Tie * (tie); g_hash_table_iter_next (&iter, NULL, (gpointer *) &(tie));)

static LmpSession *
get_session (LmpProjectLink *self)
{
  return lmp_player_get_session (self->player);
}

static void
end_target (LmpProjectLink *self, Tie *tie)
{
  if (!tie->is_cut)
    lmp_session_remove (get_session (self), tie->id);
  tie->is_cut = TRUE;
}

/* From the project to the targets */

/* A target that has no track yet, or a found object, gives way to a new track of its id. */
static void
settle_clashes (LmpProjectLink *self)
{
  const LmpUpdate *update = lmp_player_get_update (self->player);

  for (guint i = 0; update != NULL && i < update->results->len; i++) {
    guint id = g_array_index (update->results, LmpResult, i).id;

    if (find_tie (self, id) == NULL && find_track (self, id) != NULL) {
      add_tie (self, (Tie){ id, .is_cut = TRUE });
      lmp_session_vacate (get_session (self), id);
    }
  }
}

/* The frame on show, unless another is being sought or the tracker is not ready; else NULL. */
static const LmpUpdate *
get_settled_update (LmpProjectLink *self)
{
  const LmpUpdate *update = lmp_player_get_update (self->player);

  return update != NULL && update->frame->number == lmp_session_get_position (get_session (self)) &&
                 lmp_player_get_status (self->player)->engine == LMP_ENGINE_READY
             ? update
             : NULL;
}

/* Targets that are lost or astray, as after a seek, go to where their tracks are sure. */
static void
guide_targets (LmpProjectLink *self)
{
  const LmpUpdate *update = get_settled_update (self);

  for (guint i = 0; update != NULL && i < update->results->len; i++) {
    const LmpResult *result = &g_array_index (update->results, LmpResult, i);
    const LmpTrack *track = lmp_project_link_find_track (self, result->id);
    Tie *tie = find_tie (self, result->id);
    gint64 frame = update->frame->number;

    if (track == NULL || tie->guided == frame || lmp_spell_corrects (&tie->spell, frame))
      continue;
    LmpMark mark = lmp_track_get (track, frame);
    if ((LMP_MARKS (mark.kind) & SURE) &&
        (result->state == LMP_STATE_LOST ||
         lmp_box_overlap (&result->box, &mark.box) < LEAST_AGREEMENT)) {
      tie->guided = frame;
      lmp_session_suggest (get_session (self), update->frame, tie->id, &mark.box);
    }
  }
}

static void
end_spells (LmpProjectLink *self)
{
  FOR_EACH_TIE (self, tie) {
    tie->spell = (LmpSpell){ 0 };
    tie->guided = -1;
  }
}

static void
on_updated (LmpProjectLink *self, LmpUpdate *update)
{
  if (get_annotation (self) == NULL)
    return;
  if (update->jumped)
    end_spells (self);
  lmp_project_link_take_trace (self, update->trace);
  self->skips_results = FALSE;
  self->plays_on = self->plays_on && lmp_player_get_status (self->player)->playing;
  settle_clashes (self);
  if (lmp_view_is_current (self->view))
    guide_targets (self);
}

static void
on_project_changed (LmpProjectLink *self)
{
  const LmpAnnotation *annotation = get_annotation (self);

  if (annotation == NULL)
    return;
  if (self->step != get_last_step (self))
    self->step = NULL;
  if (lmp_annotation_next_id (annotation) > self->reserved) {
    self->reserved = lmp_annotation_next_id (annotation);
    lmp_session_reserve_ids (get_session (self), self->reserved);
  }
  FOR_EACH_TIE (self, tie) {
    if (find_track (self, tie->id) == NULL)
      end_target (self, tie);
  }
  settle_clashes (self);
  if (lmp_view_is_current (self->view))
    g_signal_emit (self, changed_signal, 0);
}

static void
on_editing (LmpProjectLink *self, guint id)
{
  if (get_annotation (self) == NULL)
    return;
  self->plays_on = FALSE;
  if (id == LMP_EVERY_TRACK) {
    self->skips_results = lmp_player_get_status (self->player)->playing;
    end_spells (self);
  }
}

static void
forget_project (LmpProjectLink *self)
{
  g_hash_table_remove_all (self->ties);
  g_clear_pointer (&self->as_left, lmp_annotation_free);
  self->step = NULL;
  self->plays_on = self->skips_results = FALSE;
}

/* The targets of one project must not write into the next. */
static void
on_replacing (LmpProjectLink *self)
{
  FOR_EACH_TIE (self, tie) {
    end_target (self, tie);
  }
  self->step = NULL;
}

/* For the view */

/* Annotate is made after Track, so it is looked for here. */
void
lmp_project_link_source_changed (LmpProjectLink *self)
{
  forget_project (self);
  self->reserved = 0;
  if (self->editor != NULL)
    return;

  LmpView *annotate = lmp_window_get_view (lmp_view_get_window (self->view), "annotate");
  self->editor = lmp_annotate_view_get_editor (annotate);
  g_object_connect (self->editor, "swapped-object-signal::changed", on_project_changed, self,
                    "swapped-object-signal::editing", on_editing, self,
                    "swapped-object-signal::replacing", on_replacing, self, NULL);
  g_object_bind_property (annotate, "subtitle", self->view, "subtitle", G_BINDING_SYNC_CREATE);
}

void
lmp_project_link_enter (LmpProjectLink *self)
{
  g_autoptr (LmpAnnotation) as_left = g_steal_pointer (&self->as_left);

  if (get_annotation (self) == NULL || as_left == NULL)
    return;

  const LmpUpdate *update = get_settled_update (self);
  FOR_EACH_TIE (self, tie) {
    const LmpTrack *track = lmp_project_link_find_track (self, tie->id);
    const LmpTrack *before = lmp_annotation_find_track (as_left, tie->id);

    /* Copies of an annotation share the tracks that have not changed. */
    if (track == NULL || track == before)
      continue;
    *tie = (Tie){ tie->id, .guided = -1 };
    if (update != NULL && lmp_track_get (track, update->frame->number).kind == LMP_MARK_PLACED)
      lmp_session_resume (get_session (self), update->frame, track);
  }
  guide_targets (self);
}

void
lmp_project_link_leave (LmpProjectLink *self)
{
  guint selected = lmp_player_get_selected (self->player);

  if (get_annotation (self) == NULL)
    return;
  self->plays_on = lmp_player_get_status (self->player)->playing;
  self->as_left = lmp_annotation_copy (get_annotation (self));
  if (lmp_project_link_find_track (self, selected) != NULL)
    lmp_editor_select (self->editor, selected);
}

LmpEditor *
lmp_project_link_get_editor (LmpProjectLink *self)
{
  return get_annotation (self) != NULL ? self->editor : NULL;
}

const LmpTrack *
lmp_project_link_find_track (LmpProjectLink *self, guint id)
{
  const Tie *tie = find_tie (self, id);

  return tie != NULL && !tie->is_cut && get_annotation (self) != NULL ? find_track (self, id)
                                                                      : NULL;
}

gboolean
lmp_project_link_keeps_track (LmpProjectLink *self, guint id)
{
  return lmp_project_link_find_track (self, id) != NULL &&
         (!find_tie (self, id)->is_own || lmp_editor_is_locked (self->editor, id));
}

GArray *
lmp_project_link_list_others (LmpProjectLink *self)
{
  const LmpUpdate *update = lmp_player_get_update (self->player);
  GArray *marks = g_array_new (FALSE, FALSE, sizeof (LmpTrackMark));

  if (get_annotation (self) == NULL || update == NULL)
    return marks;
  lmp_annotation_list (get_annotation (self), update->frame->number, LMP_MARKS_WITH_BOX, marks);
  for (guint i = marks->len; i-- > 0;) {
    guint id = g_array_index (marks, LmpTrackMark, i).track->id;
    const Tie *tie = find_tie (self, id);
    gboolean is_target = tie != NULL && !tie->is_cut &&
                         (tie->is_leaving ? !lmp_project_link_keeps_track (self, id)
                                          : lmp_results_find (update->results, id) != NULL);

    if (is_target || lmp_editor_is_hidden (self->editor, id))
      g_array_remove_index (marks, i);
  }
  return marks;
}

void
lmp_project_link_follow (LmpProjectLink *self, const LmpTrack *track)
{
  LmpFrame *frame = lmp_player_get_update (self->player)->frame;

  add_tie (self, (Tie){ track->id, .spell = { frame->number, 1 } });
  lmp_session_resume (get_session (self), frame, track);
}

void
lmp_project_link_set_leaving (LmpProjectLink *self, guint id, gboolean is_leaving)
{
  Tie *tie = find_tie (self, id);

  if (tie != NULL)
    tie->is_leaving = is_leaving;
}

void
lmp_project_link_conclude_leaving (LmpProjectLink *self)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));

  FOR_EACH_TIE (self, tie) {
    if (tie->is_leaving && !tie->is_cut && !lmp_project_link_keeps_track (self, tie->id))
      g_array_append_val (ids, tie->id);
    tie->is_cut |= tie->is_leaving;
  }
  if (ids->len == 0)
    return;

  LmpAnnotation *annotation =
      lmp_editor_edit (self->editor, _ ("Delete Track"),
                       ids->len == 1 ? g_array_index (ids, guint, 0) : LMP_EVERY_TRACK);
  for (guint i = 0; i < ids->len; i++)
    lmp_annotation_remove_track (annotation, g_array_index (ids, guint, i));
  self->skips_results = FALSE;
  lmp_editor_commit (self->editor);
}

static void
lmp_project_link_finalize (GObject *object)
{
  LmpProjectLink *self = LMP_PROJECT_LINK (object);

  forget_project (self);
  g_hash_table_unref (self->ties);
  G_OBJECT_CLASS (lmp_project_link_parent_class)->finalize (object);
}

static void
lmp_project_link_class_init (LmpProjectLinkClass *class)
{
  G_OBJECT_CLASS (class)->finalize = lmp_project_link_finalize;
  changed_signal = g_signal_new ("changed", LMP_TYPE_PROJECT_LINK, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
lmp_project_link_init (LmpProjectLink *self)
{
  self->ties = g_hash_table_new_full (NULL, NULL, NULL, g_free);
}

LmpProjectLink *
lmp_project_link_new (LmpView *view)
{
  LmpProjectLink *self = g_object_new (LMP_TYPE_PROJECT_LINK, NULL);

  self->view = view;
  self->player = lmp_view_get_player (view);
  g_signal_connect_object (self->player, "updated", G_CALLBACK (on_updated), self,
                           G_CONNECT_SWAPPED);
  return self;
}
