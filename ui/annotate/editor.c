#include "ui/annotate/editor.h"

#include <glib/gi18n.h>

struct _LmpEditor {
  GObject parent;

  LmpView *view;
  LmpDocument *document;
  gboolean held;
  guint selected;
  gboolean is_chosen;               /* by the user */
  GHashTable *selection;            /* ids, with the selected one among them */
  GHashTable *flagged[LMP_N_FLAGS]; /* ids */
  gint64 in, out;                   /* -1 where there is none */
  guint last_class;
  AdwToast *toast;
  gboolean joinable; /* whether the last step may still grow */
};

enum {
  CHANGED,
  REPLACING,
  EDITING,
  PLACED,
  INTERPOLATED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (LmpEditor, lmp_editor, G_TYPE_OBJECT)

static gboolean
holds (GHashTable *ids, guint id)
{
  return g_hash_table_contains (ids, GUINT_TO_POINTER (id));
}

static void
put (GHashTable *ids, guint id, gboolean in)
{
  if (in && id != 0)
    g_hash_table_add (ids, GUINT_TO_POINTER (id));
  else
    g_hash_table_remove (ids, GUINT_TO_POINTER (id));
}

static guint
find_highest (GHashTable *ids)
{
  GHashTableIter iter;
  gpointer id;
  guint highest = 0;

  g_hash_table_iter_init (&iter, ids);
  while (g_hash_table_iter_next (&iter, &id, NULL))
    highest = MAX (highest, GPOINTER_TO_UINT (id));
  return highest;
}

static void
announce (LmpEditor *self)
{
  if (!holds (self->selection, self->selected))
    self->selected = find_highest (self->selection);

  const LmpTrack *track = lmp_editor_get_track (self);
  if (track != NULL)
    self->last_class = track->class_index;
  g_signal_emit (self, signals[CHANGED], 0);
}

static gboolean
is_gone (gpointer id, gpointer unused, gpointer editor)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (editor);

  return annotation == NULL ||
         lmp_annotation_find_track (annotation, GPOINTER_TO_UINT (id)) == NULL;
}

/* The id of a deleted track may be given out again, and must not pass its flags on. */
static void
forget_and_announce (LmpEditor *self)
{
  g_hash_table_foreach_remove (self->selection, is_gone, self);
  for (int flag = 0; flag < LMP_N_FLAGS; flag++)
    g_hash_table_foreach_remove (self->flagged[flag], is_gone, self);
  announce (self);
}

/* A solo moves on with the selection, so that what is picked can be seen. */
static void
pick (LmpEditor *self, guint id)
{
  GHashTable *solo = self->flagged[LMP_FLAG_SOLO];

  self->selected = id;
  g_hash_table_remove_all (self->selection);
  put (self->selection, id, TRUE);
  if (id != 0 && g_hash_table_size (solo) > 0 && !holds (solo, id)) {
    g_hash_table_remove_all (solo);
    put (solo, id, TRUE);
  }
}

static void
join_solo (LmpEditor *self, guint id)
{
  if (lmp_editor_count_flagged (self, LMP_FLAG_SOLO) > 0)
    put (self->flagged[LMP_FLAG_SOLO], id, TRUE);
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
    g_signal_connect_swapped (document, "changed", G_CALLBACK (forget_and_announce), self);
    g_signal_connect_swapped (document, "status-changed", G_CALLBACK (announce), self);
  }
  pick (self, 0);
  for (int flag = 0; flag < LMP_N_FLAGS; flag++)
    g_hash_table_remove_all (self->flagged[flag]);
  self->in = self->out = -1;
  self->last_class = 0;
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

static gint64
get_last_frame (LmpEditor *self)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self);

  return annotation != NULL ? MAX (lmp_annotation_get_clip (annotation)->frames - 1, 0) : 0;
}

gboolean
lmp_editor_get_range (LmpEditor *self, gint64 *first, gint64 *last)
{
  gint64 end = get_last_frame (self);

  *last = self->out >= 0 ? MIN (self->out, end) : end;
  *first = CLAMP (self->in, 0, *last);
  return *first > 0 || *last < end;
}

void
lmp_editor_set_range (LmpEditor *self, gint64 first, gint64 last)
{
  self->in = first > 0 ? first : -1;
  self->out = last < get_last_frame (self) ? MAX (last, 0) : -1;
  announce (self);
}

gboolean
lmp_editor_has_flag (LmpEditor *self, LmpTrackFlag flag, guint id)
{
  return holds (self->flagged[flag], id);
}

guint
lmp_editor_count_flagged (LmpEditor *self, LmpTrackFlag flag)
{
  return g_hash_table_size (self->flagged[flag]);
}

void
lmp_editor_set_flag (LmpEditor *self, LmpTrackFlag flag, const GArray *ids, gboolean on)
{
  for (guint i = 0; i < ids->len; i++) {
    guint id = g_array_index (ids, guint, i);

    put (self->flagged[flag], id, on);
    if (flag == LMP_FLAG_HIDDEN && on)
      put (self->flagged[LMP_FLAG_SOLO], id, FALSE);
    if (flag == LMP_FLAG_LOCKED && on)
      g_signal_emit (self, signals[EDITING], 0, id);
  }
  forget_and_announce (self);
}

gboolean
lmp_editor_is_hidden (LmpEditor *self, guint id)
{
  return lmp_editor_count_flagged (self, LMP_FLAG_SOLO) > 0
             ? !lmp_editor_has_flag (self, LMP_FLAG_SOLO, id)
             : lmp_editor_has_flag (self, LMP_FLAG_HIDDEN, id);
}

gboolean
lmp_editor_is_locked (LmpEditor *self, guint id)
{
  return lmp_editor_has_flag (self, LMP_FLAG_LOCKED, id);
}

gboolean
lmp_editor_refuse_locked (LmpEditor *self, guint id)
{
  if (!lmp_editor_is_locked (self, id))
    return FALSE;

  g_autofree char *name = lmp_editor_describe (self, id);
  g_autofree char *title = g_markup_printf_escaped (_ ("“%s” is locked"), name);
  dismiss_toast (self);
  lmp_editor_add_toast (self, adw_toast_new (title));
  return TRUE;
}

void
lmp_editor_select (LmpEditor *self, guint id)
{
  pick (self, id);
  self->is_chosen = TRUE;
  forget_and_announce (self);
}

void
lmp_editor_suggest (LmpEditor *self, guint id)
{
  pick (self, id);
  self->is_chosen = FALSE;
  forget_and_announce (self);
}

void
lmp_editor_select_many (LmpEditor *self, const GArray *ids, guint id)
{
  g_hash_table_remove_all (self->selection);
  for (guint i = 0; i < ids->len; i++) {
    put (self->selection, g_array_index (ids, guint, i), TRUE);
    join_solo (self, g_array_index (ids, guint, i));
  }
  self->selected = id;
  self->is_chosen = TRUE;
  forget_and_announce (self);
}

void
lmp_editor_toggle_selected (LmpEditor *self, guint id)
{
  gboolean adds = !holds (self->selection, id);

  put (self->selection, id, adds);
  if (adds && id != 0) {
    self->selected = id;
    join_solo (self, id);
  }
  self->is_chosen = TRUE;
  forget_and_announce (self);
}

gboolean
lmp_editor_is_selected (LmpEditor *self, guint id)
{
  return holds (self->selection, id);
}

guint
lmp_editor_count_selected (LmpEditor *self)
{
  return g_hash_table_size (self->selection);
}

/* The tracks that are in @ids, or with NULL all. */
static GArray *
list_ids (LmpEditor *self, GHashTable *ids)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self);
  GArray *list = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; annotation != NULL && i < lmp_annotation_count_tracks (annotation); i++) {
    guint id = lmp_annotation_get_track (annotation, i)->id;
    if (ids == NULL || holds (ids, id))
      g_array_append_val (list, id);
  }
  return list;
}

GArray *
lmp_editor_list_selected (LmpEditor *self)
{
  return list_ids (self, self->selection);
}

GArray *
lmp_editor_list_tracks (LmpEditor *self)
{
  return list_ids (self, NULL);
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

void
lmp_editor_tell_interpolated (LmpEditor *self)
{
  g_signal_emit (self, signals[INTERPOLATED], 0);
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

  join_solo (self, id);
  pick (self, id);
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
  pick (self, step->id);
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
  signals[INTERPOLATED] = g_signal_new ("interpolated", LMP_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL,
                                        NULL, NULL, G_TYPE_NONE, 0);
}

static void
lmp_editor_init (LmpEditor *self)
{
  self->selection = g_hash_table_new (NULL, NULL);
  for (int flag = 0; flag < LMP_N_FLAGS; flag++)
    self->flagged[flag] = g_hash_table_new (NULL, NULL);
}
