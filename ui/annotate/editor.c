#include "ui/annotate/editor.h"

#include <glib/gi18n.h>

struct _LmpEditor {
  GObject parent;

  LmpView *view;
  LmpDocument *document;
  gboolean held;
  guint selected;
  gboolean is_chosen; /* by the user */
  guint last_class;
  AdwToast *toast;
  gboolean joinable; /* whether the last step may still grow */
};

enum {
  CHANGED,
  REPLACING,
  EDITING,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (LmpEditor, lmp_editor, G_TYPE_OBJECT)

static void
announce (LmpEditor *self)
{
  const LmpTrack *track = lmp_editor_get_track (self);

  if (track != NULL)
    self->last_class = track->class_index;
  else
    self->selected = 0;
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
on_updated (LmpEditor *self, LmpUpdate *update)
{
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
dismiss_toast (LmpEditor *self)
{
  g_autoptr (AdwToast) toast = g_steal_pointer (&self->toast);

  if (toast != NULL)
    adw_toast_dismiss (toast);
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
    g_signal_connect_swapped (document, "changed", G_CALLBACK (announce), self);
    g_signal_connect_swapped (document, "status-changed", G_CALLBACK (announce), self);
  }
  self->selected = self->last_class = 0;
  self->joinable = self->held = FALSE;
  announce (self);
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

void
lmp_editor_select (LmpEditor *self, guint id)
{
  self->selected = id;
  self->is_chosen = TRUE;
  announce (self);
}

void
lmp_editor_suggest (LmpEditor *self, guint id)
{
  self->selected = id;
  self->is_chosen = FALSE;
  announce (self);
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

const char *
lmp_correction_label (void)
{
  return _ ("Correct Box");
}

void
lmp_editor_add_track (LmpEditor *self, const LmpBox *box)
{
  self->selected = lmp_annotation_next_id (lmp_editor_get_annotation (self));
  self->is_chosen = TRUE;

  LmpAnnotation *annotation = lmp_editor_edit (self, _ ("New Track"), 0);
  lmp_annotation_place (annotation, self->selected, lmp_editor_get_frame (self), box);
  if (self->last_class < lmp_annotation_count_classes (annotation))
    lmp_annotation_set_class (annotation, self->selected, self->last_class);
  lmp_editor_commit (self);
}

static void
cross_step (LmpEditor *self, const LmpStep *step, void (*cross) (LmpDocument *document))
{
  if (step == NULL)
    return;
  g_signal_emit (self, signals[EDITING], 0, LMP_EVERY_TRACK);
  dismiss_toast (self);
  self->joinable = FALSE;
  lmp_editor_seek (self, step->frame);
  self->selected = step->id;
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
lmp_editor_class_init (LmpEditorClass *class)
{
  G_OBJECT_CLASS (class)->dispose = lmp_editor_dispose;
  signals[CHANGED] = g_signal_new ("changed", LMP_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  signals[REPLACING] = g_signal_new ("replacing", LMP_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 0);
  signals[EDITING] = g_signal_new ("editing", LMP_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
lmp_editor_init (LmpEditor *self)
{
}
