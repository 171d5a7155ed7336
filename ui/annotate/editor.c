#include <glib/gi18n.h>

#include "core/annotation/compare.h"
#include "ui/annotate/editor-private.h"

#define ACTION_PREFIX "annotate."

enum {
  CHANGED,
  REPLACING,
  EDITING,
  PLACED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (LmpEditor, lmp_editor, G_TYPE_OBJECT)

static void
dismiss_toast (LmpEditor *self)
{
  g_autoptr (AdwToast) toast = g_steal_pointer (&self->toast);

  if (toast != NULL)
    adw_toast_dismiss (toast);
}

static gboolean
is_toast_spent (LmpEditor *self)
{
  const char *action = self->toast != NULL ? adw_toast_get_action_name (self->toast) : NULL;

  return action != NULL && g_str_has_prefix (action, ACTION_PREFIX) &&
         !g_action_group_get_action_enabled (G_ACTION_GROUP (lmp_view_get_actions (self->view)),
                                             action + strlen (ACTION_PREFIX));
}

static void
announce (LmpEditor *self)
{
  lmp_editor_prune (self);
  lmp_editor_store_workspace (self, -1);

  const LmpTrack *track = lmp_editor_get_track (self);
  if (track != NULL)
    self->last_class = track->class_index;
  g_signal_emit (self, signals[CHANGED], 0);
  if (is_toast_spent (self))
    dismiss_toast (self);
}

static void
on_document_changed (LmpEditor *self)
{
  self->revision++;
  announce (self);
}

static void
on_updated (LmpEditor *self, LmpUpdate *update)
{
  gint64 position = lmp_editor_get_position (self);

  /* A video that was only opened in another view has not left the frame that is remembered. */
  lmp_editor_store_workspace (self, position > 0 ? position : self->left_on);
  if (self->document != NULL && lmp_view_is_current (self->view))
    announce (self);
}

LmpEditor *
lmp_editor_new (LmpView *view)
{
  LmpEditor *self = g_object_new (LMP_TYPE_EDITOR, NULL);

  self->view = view;
  g_signal_connect_object (lmp_view_get_player (view), "updated", G_CALLBACK (on_updated), self,
                           G_CONNECT_SWAPPED);
  return self;
}

LmpView *
lmp_editor_get_view (LmpEditor *self)
{
  return self->view;
}

LmpWindow *
lmp_editor_get_window (LmpEditor *self)
{
  return lmp_view_get_window (self->view);
}

static void
on_toast_dismissed (LmpEditor *self, AdwToast *toast)
{
  if (self->toast == toast)
    g_clear_object (&self->toast);
}

void
lmp_editor_add_toast (LmpEditor *self, AdwToast *toast)
{
  g_set_object (&self->toast, toast);
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (on_toast_dismissed), self,
                           G_CONNECT_SWAPPED);
  lmp_window_add_toast (lmp_editor_get_window (self), toast);
}

void
lmp_editor_tell (LmpEditor *self, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  dismiss_toast (self);
  lmp_editor_add_toast (self, adw_toast_new (markup));
}

gboolean
lmp_editor_refuse_locked (LmpEditor *self, guint id)
{
  if (!lmp_ids_have (self->flagged[LMP_FLAG_LOCKED], id))
    return FALSE;

  g_autofree char *name = lmp_editor_describe (self, id);
  g_autofree char *text = g_strdup_printf (_ ("“%s” is locked"), name);
  lmp_editor_tell (self, text);
  return TRUE;
}

static void
close_document (LmpEditor *self)
{
  if (self->document == NULL)
    return;
  g_signal_handlers_disconnect_by_data (self->document, self);
  lmp_document_close (self->document);
  g_clear_object (&self->document);
}

void
lmp_editor_set_document (LmpEditor *self, LmpDocument *document)
{
  g_signal_emit (self, signals[REPLACING], 0);
  dismiss_toast (self);
  close_document (self);
  if (g_set_object (&self->document, document)) {
    g_signal_connect_swapped (document, "changed", G_CALLBACK (on_document_changed), self);
    g_signal_connect_swapped (document, "status-changed", G_CALLBACK (announce), self);
  }
  lmp_editor_load_workspace (self);
  self->last_class = 0;
  self->joinable = self->held = FALSE;

  self->left_on = document != NULL ? lmp_document_get_workspace (document)->frame : 0;
  on_document_changed (self);
  lmp_editor_resume (self);
}

void
lmp_editor_resume (LmpEditor *self)
{
  gint64 frame = self->left_on;

  if (!lmp_view_is_current (self->view))
    return;
  self->left_on = 0;
  if (frame > 0 && lmp_editor_get_position (self) == 0)
    lmp_editor_seek (self, frame);
}

guint64
lmp_editor_get_revision (LmpEditor *self)
{
  return self->revision;
}

LmpDocument *
lmp_editor_get_document (LmpEditor *self)
{
  return self->document;
}

const LmpAnnotation *
lmp_editor_get_annotation (LmpEditor *self)
{
  return self->document != NULL ? lmp_document_get_annotation (self->document) : NULL;
}

gint64
lmp_editor_get_frame (LmpEditor *self)
{
  const LmpUpdate *update = lmp_player_get_update (lmp_view_get_player (self->view));

  return update != NULL ? update->frame->number : 0;
}

gint64
lmp_editor_get_position (LmpEditor *self)
{
  LmpSession *session = lmp_player_get_session (lmp_view_get_player (self->view));

  return session != NULL ? lmp_session_get_position (session) : 0;
}

static void
move (LmpEditor *self, gint64 frame, void (*seek) (LmpSession *session, gint64 number))
{
  LmpPlayer *player = lmp_view_get_player (self->view);
  LmpSession *session = lmp_player_get_session (player);
  gint64 wanted = CLAMP (frame, 0, lmp_video_get_info (lmp_player_get_video (player))->frames - 1);

  if (wanted == lmp_session_get_position (session) && !lmp_session_get_status (session)->playing)
    return;
  lmp_session_pause (session);
  seek (session, wanted);
  lmp_editor_store_workspace (self, wanted);
  announce (self);
}

void
lmp_editor_seek (LmpEditor *self, gint64 frame)
{
  move (self, frame, lmp_session_seek);
}

void
lmp_editor_scrub (LmpEditor *self, gint64 frame)
{
  move (self, frame, lmp_session_scrub);
}

void
lmp_editor_set_held (LmpEditor *self, gboolean held)
{
  self->held = held;
  if (held)
    lmp_editor_seek (self, lmp_editor_get_frame (self));
}

gboolean
lmp_editor_is_held (LmpEditor *self)
{
  return self->held;
}

gboolean
lmp_editor_is_chosen (LmpEditor *self)
{
  return self->selected != 0 && self->is_chosen;
}

void
lmp_editor_refresh (LmpEditor *self)
{
  announce (self);
}

guint
lmp_editor_get_selected (LmpEditor *self)
{
  return self->selected;
}

const LmpTrack *
lmp_editor_get_track (LmpEditor *self)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self);

  return annotation != NULL ? lmp_annotation_find_track (annotation, self->selected) : NULL;
}

LmpMark
lmp_editor_get_mark (LmpEditor *self)
{
  const LmpTrack *track = lmp_editor_get_track (self);
  gint64 frame = lmp_editor_get_frame (self);

  return track != NULL ? lmp_track_get (track, frame) : (LmpMark){ frame };
}

char *
lmp_editor_describe (LmpEditor *self, guint id)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self);

  return lmp_annotation_describe_track (annotation, lmp_annotation_find_track (annotation, id));
}

static LmpAnnotation *
edit (LmpEditor *self, const LmpStep *step, guint touched)
{
  if (touched != 0)
    g_signal_emit (self, signals[EDITING], 0, touched);
  dismiss_toast (self);
  self->joinable = TRUE;
  return lmp_document_edit (self->document, step);
}

LmpAnnotation *
lmp_editor_edit (LmpEditor *self, const char *label, guint touched)
{
  return edit (self, &(LmpStep){ label, lmp_editor_get_frame (self), self->selected }, touched);
}

LmpAnnotation *
lmp_editor_edit_on (LmpEditor *self, const char *label, guint touched)
{
  return lmp_editor_can_join (self, label) ? edit (self, NULL, touched)
                                           : lmp_editor_edit (self, label, touched);
}

void
lmp_editor_commit (LmpEditor *self)
{
  lmp_document_commit (self->document);
}

gboolean
lmp_editor_can_join (LmpEditor *self, const char *label)
{
  const LmpStep *last = lmp_document_get_undo (self->document);

  return self->joinable && g_str_equal (last->label, label) &&
         last->frame == lmp_editor_get_frame (self) && last->id == self->selected;
}

void
lmp_editor_seal (LmpEditor *self)
{
  self->joinable = FALSE;
}

void
lmp_editor_tell_placed (LmpEditor *self, guint id)
{
  g_signal_emit (self, signals[PLACED], 0, id);
}

const char *
lmp_correction_label (void)
{
  return _ ("Correct Box");
}

void
lmp_editor_add_track (LmpEditor *self, const LmpBox *box)
{
  guint id = lmp_annotation_next_id (lmp_editor_get_annotation (self));

  lmp_editor_join_solo (self, id);
  lmp_editor_pick (self, id);
  self->is_chosen = TRUE;

  LmpAnnotation *annotation = lmp_editor_edit (self, _ ("New Track"), 0);
  lmp_annotation_place (annotation, self->selected, lmp_editor_get_frame (self), box);
  if (self->last_class < lmp_annotation_count_classes (annotation))
    lmp_annotation_set_class (annotation, self->selected, self->last_class);
  lmp_editor_commit (self);
}

/* One undo too many must not eat into finished work. */
static gboolean
refuse_step (LmpEditor *self, const LmpStep *step)
{
  g_autoptr (GArray) locked = lmp_editor_list_ids (self, self->flagged[LMP_FLAG_LOCKED]);

  for (guint i = 0; i < locked->len; i++) {
    guint id = g_array_index (locked, guint, i);

    if (!lmp_annotation_has_same_track (lmp_editor_get_annotation (self),
                                        lmp_step_get_other_side (step), id))
      return lmp_editor_refuse_locked (self, id);
  }
  return FALSE;
}

static void
cross_step (LmpEditor *self, const LmpStep *step, void (*cross) (LmpDocument *document))
{
  if (step == NULL || refuse_step (self, step))
    return;
  g_signal_emit (self, signals[EDITING], 0, LMP_EVERY_TRACK);
  dismiss_toast (self);
  self->joinable = FALSE;
  lmp_editor_seek (self, step->frame);
  lmp_editor_pick (self, step->id);
  cross (self->document);
}

void
lmp_editor_undo (LmpEditor *self)
{
  cross_step (self, lmp_document_get_undo (self->document), lmp_document_undo);
}

void
lmp_editor_redo (LmpEditor *self)
{
  cross_step (self, lmp_document_get_redo (self->document), lmp_document_redo);
}

static void
lmp_editor_dispose (GObject *object)
{
  g_clear_object (&LMP_EDITOR (object)->toast);
  close_document (LMP_EDITOR (object));
  G_OBJECT_CLASS (lmp_editor_parent_class)->dispose (object);
}

static void
lmp_editor_finalize (GObject *object)
{
  LmpEditor *self = LMP_EDITOR (object);

  g_hash_table_unref (self->selection);
  for (int flag = 0; flag < LMP_N_FLAGS; flag++)
    g_hash_table_unref (self->flagged[flag]);
  G_OBJECT_CLASS (lmp_editor_parent_class)->finalize (object);
}

static void
lmp_editor_class_init (LmpEditorClass *class)
{
  G_OBJECT_CLASS (class)->finalize = lmp_editor_finalize;
  G_OBJECT_CLASS (class)->dispose = lmp_editor_dispose;
  signals[CHANGED] = g_signal_new ("changed", LMP_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  signals[REPLACING] = g_signal_new ("replacing", LMP_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 0);
  signals[EDITING] = g_signal_new ("editing", LMP_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[PLACED] = g_signal_new ("placed", LMP_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
lmp_editor_init (LmpEditor *self)
{
  self->selection = g_hash_table_new (NULL, NULL);
  for (int flag = 0; flag < LMP_N_FLAGS; flag++)
    self->flagged[flag] = g_hash_table_new (NULL, NULL);
}
