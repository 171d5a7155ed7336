#include "ui/annotate/commands.h"

#include <glib/gi18n.h>

#include "core/annotation/edit.h"
#include "ui/annotate/selecting.h"

/* What a command needs of the selected track on the frame on show. */
typedef enum {
  NEEDS_TRACK = 1 << 0,
  NEEDS_BOX = 1 << 1,
  NEEDS_NO_KEY = 1 << 2, /* no hand-placed box */
  NEEDS_MIDDLE = 1 << 3, /* boxes before, and here or after */
  NEEDS_KEYS_AROUND = 1 << 4,
  NEEDS_OTHER = 1 << 5, /* another track */
  NEEDS_ANY = 1 << 6,   /* any track, selected or not */
  NEEDS_MANY = 1 << 7,  /* several selected */
} Needs;

static void
split (LmpAnnotation *annotation, guint id, gint64 frame)
{
  lmp_annotation_split (annotation, id, frame);
}

static void
place_here (LmpAnnotation *annotation, guint id, gint64 frame)
{
  const LmpTrack *track = lmp_annotation_find_track (annotation, id);
  LmpMark mark = lmp_track_get (track, frame);
  const LmpMark *source =
      lmp_mark_has_box (&mark) ? &mark : lmp_track_find_nearest_box (track, frame);

  if (source != NULL)
    lmp_annotation_place (annotation, id, frame, &source->box);
}

static void
toggle_occluded (LmpAnnotation *annotation, guint id, gint64 frame)
{
  LmpMark mark = lmp_track_get (lmp_annotation_find_track (annotation, id), frame);

  lmp_annotation_set_occluded (annotation, id, frame, !mark.occluded);
}

static void
delete_track (LmpAnnotation *annotation, guint id, gint64 frame)
{
  lmp_annotation_remove_track (annotation, id);
}

typedef struct {
  const char *name, *label;
  void (*apply) (LmpAnnotation *annotation, guint id, gint64 frame);
  Needs needs;
} Edit;

static const Edit edits[] = {
  { "place", N_ ("Place Box"), place_here, NEEDS_TRACK | NEEDS_NO_KEY },
  { "occlude", N_ ("Occluded"), toggle_occluded, NEEDS_BOX },
  { "interpolate", N_ ("Interpolate"), lmp_annotation_interpolate, NEEDS_KEYS_AROUND },
  { "absent", N_ ("Mark Absent"), lmp_annotation_set_absent, NEEDS_TRACK },
  { "begin", N_ ("Start Here"), lmp_annotation_begin, NEEDS_MIDDLE },
  { "end", N_ ("End Here"), lmp_annotation_end, NEEDS_TRACK },
  { "split", N_ ("Split"), split, NEEDS_MIDDLE },
  { "delete-box", N_ ("Delete Box"), lmp_annotation_delete_box, NEEDS_BOX },
  { "delete", N_ ("Delete Track"), delete_track, NEEDS_TRACK },
};

static Needs
find_met_by (const LmpTrack *track, gint64 frame)
{
  LmpMark mark = lmp_track_get (track, frame);
  gint64 before, after;

  return NEEDS_TRACK | (lmp_mark_has_box (&mark) ? NEEDS_BOX : 0) |
         (mark.kind != LMP_MARK_PLACED ? NEEDS_NO_KEY : 0) |
         (lmp_track_can_split (track, frame) ? NEEDS_MIDDLE : 0) |
         (lmp_track_get_keys_around (track, frame, &before, &after) ? NEEDS_KEYS_AROUND : 0);
}

/* The selected tracks that have what an edit @needs and may change. @locked gets the id of one that
 * is passed over for its lock, or 0. */
static GArray *
choose_tracks (LmpEditor *editor, Needs needs, guint *locked)
{
  GArray *ids = lmp_editor_list_selected (editor);

  *locked = 0;
  for (guint i = ids->len; i-- > 0;) {
    guint id = g_array_index (ids, guint, i);
    const LmpTrack *track = lmp_annotation_find_track (lmp_editor_get_annotation (editor), id);
    gboolean fits = (needs & ~find_met_by (track, lmp_editor_get_frame (editor))) == 0;

    if (fits && lmp_editor_is_locked (editor, id))
      *locked = id;
    if (!fits || *locked == id)
      g_array_remove_index (ids, i);
  }
  return ids;
}

static void
offer_undo (LmpEditor *editor, const char *markup)
{
  AdwToast *toast = adw_toast_new (markup);

  adw_toast_set_button_label (toast, _ ("_Undo"));
  adw_toast_set_action_name (toast, "annotate.undo");
  lmp_editor_add_toast (editor, toast);
}

/* Of boxes that differ, O makes all occluded. */
static void
keep_unoccluded (const LmpAnnotation *annotation, GArray *ids, gint64 frame)
{
  guint kept = 0;

  for (guint i = 0; i < ids->len; i++) {
    guint id = g_array_index (ids, guint, i);

    if (!lmp_track_get (lmp_annotation_find_track (annotation, id), frame).occluded)
      g_array_index (ids, guint, kept++) = id;
  }
  if (kept > 0)
    g_array_set_size (ids, kept);
}

/* Returns whether the track is gone, as it is if the edit leaves it no box. */
static gboolean
apply_edit (const Edit *edit, LmpAnnotation *annotation, guint id, gint64 frame)
{
  edit->apply (annotation, id, frame);

  const LmpTrack *track = lmp_annotation_find_track (annotation, id);
  if (track != NULL && lmp_track_find (track, 0, 1, LMP_MARKS_WITH_BOX) != NULL)
    return FALSE;
  lmp_annotation_remove_track (annotation, id);
  return TRUE;
}

static void
tell_deleted (LmpEditor *editor, guint count, const char *name)
{
  g_autofree char *title =
      count == 1
          ? g_markup_printf_escaped (_ ("“%s” deleted"), name)
          : g_strdup_printf (ngettext ("%u track deleted", "%u tracks deleted", count), count);

  offer_undo (editor, title);
}

static void
edit_tracks (LmpEditor *editor, const Edit *edit, const GArray *ids)
{
  gint64 frame = lmp_editor_get_frame (editor);
  guint touched = ids->len == 1 ? g_array_index (ids, guint, 0) : LMP_EVERY_TRACK, deleted = 0;
  LmpAnnotation *annotation = lmp_editor_edit (editor, _ (edit->label), touched);
  g_autoptr (GArray) placed = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) added = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree char *deleted_name = NULL;

  for (guint i = 0; i < ids->len; i++) {
    guint id = g_array_index (ids, guint, i), new_id = lmp_annotation_next_id (annotation);
    g_autofree char *name = lmp_editor_describe (editor, id);
    LmpMark mark = lmp_track_get (lmp_annotation_find_track (annotation, id), frame);

    if (edit->apply == place_here ||
        (edit->apply == lmp_annotation_delete_box && mark.kind == LMP_MARK_PLACED))
      g_array_append_val (placed, id);
    if (apply_edit (edit, annotation, id, frame) && deleted++ == 0)
      deleted_name = g_steal_pointer (&name);
    if (lmp_annotation_find_track (annotation, new_id) != NULL)
      g_array_append_val (added, new_id);
  }
  if (deleted > 0)
    tell_deleted (editor, deleted, deleted_name);
  lmp_editor_commit (editor);
  for (guint i = 0; i < placed->len; i++)
    lmp_editor_tell_placed (editor, g_array_index (placed, guint, i));
  /* After a split, the box on show is the new track's. */
  if (added->len > 0)
    lmp_editor_select_many (editor, added, 0);
}

static void
on_edit (GSimpleAction *action, GVariant *parameter, gpointer editor)
{
  const Edit *edit = g_object_get_data (G_OBJECT (action), "edit");
  guint locked;
  g_autoptr (GArray) ids = choose_tracks (editor, edit->needs, &locked);

  if (edit->apply == toggle_occluded)
    keep_unoccluded (lmp_editor_get_annotation (editor), ids, lmp_editor_get_frame (editor));
  if (ids->len > 0)
    edit_tracks (editor, edit, ids);
  lmp_editor_refuse_locked (editor, locked);
}

static void
delete_all (GSimpleAction *action, GVariant *parameter, gpointer editor)
{
  g_autoptr (GArray) ids = lmp_editor_list_tracks (editor);
  guint locked = lmp_editor_count_flagged (editor, LMP_FLAG_LOCKED);

  if (locked == ids->len) {
    lmp_editor_tell (editor, _ ("All tracks are locked"));
    return;
  }

  LmpAnnotation *annotation = lmp_editor_edit (editor, _ ("Delete All Tracks"), LMP_EVERY_TRACK);
  for (guint i = ids->len; i-- > 0;) {
    if (!lmp_editor_is_locked (editor, g_array_index (ids, guint, i)))
      lmp_annotation_remove_track (annotation, g_array_index (ids, guint, i));
  }
  lmp_editor_commit (editor);
  offer_undo (editor,
              locked > 0 ? _ ("All but the locked tracks deleted") : _ ("All tracks deleted"));
}

/* Whether the selected track and the track @id are two, and both may change. */
static gboolean
can_pair (LmpEditor *editor, guint id)
{
  return id != lmp_editor_get_selected (editor) &&
         lmp_annotation_find_track (lmp_editor_get_annotation (editor), id) != NULL &&
         !lmp_editor_refuse_locked (editor, lmp_editor_get_selected (editor)) &&
         !lmp_editor_refuse_locked (editor, id);
}

/* The lower id lives on, since it is usually the one that came first. */
static void
merge (GSimpleAction *action, GVariant *parameter, gpointer editor)
{
  guint id = lmp_editor_get_selected (editor), other = g_variant_get_uint32 (parameter);

  if (!can_pair (editor, other))
    return;
  lmp_annotation_merge (lmp_editor_edit (editor, _ ("Merge"), LMP_EVERY_TRACK), MIN (id, other),
                        MAX (id, other));
  lmp_editor_commit (editor);
  lmp_editor_select (editor, MIN (id, other));
}

static void
merge_selected (GSimpleAction *action, GVariant *parameter, gpointer editor)
{
  guint locked;
  g_autoptr (GArray) ids = choose_tracks (editor, NEEDS_TRACK, &locked);

  if (lmp_editor_refuse_locked (editor, locked))
    return;

  LmpAnnotation *annotation = lmp_editor_edit (editor, _ ("Merge"), LMP_EVERY_TRACK);
  g_autofree char *title =
      g_strdup_printf (ngettext ("%u track merged", "%u tracks merged", ids->len), ids->len);
  for (guint i = 1; i < ids->len; i++)
    lmp_annotation_merge (annotation, g_array_index (ids, guint, 0), g_array_index (ids, guint, i));
  lmp_editor_commit (editor);
  offer_undo (editor, title);
}

static void
swap (GSimpleAction *action, GVariant *parameter, gpointer editor)
{
  guint id = lmp_editor_get_selected (editor), other = g_variant_get_uint32 (parameter);

  if (!can_pair (editor, other))
    return;
  lmp_annotation_swap (lmp_editor_edit (editor, _ ("Swap"), LMP_EVERY_TRACK), id, other,
                       lmp_editor_get_frame (editor));
  lmp_editor_commit (editor);
}

/* Takes the box that has just been drawn for the selected track, and starts a track with it. */
static void
detach (GSimpleAction *action, GVariant *parameter, gpointer editor)
{
  LmpMark mark = lmp_editor_get_mark (editor);

  lmp_editor_undo (editor);
  lmp_editor_add_track (editor, &mark.box);
}

static void
set_class (GSimpleAction *action, GVariant *parameter, gpointer editor)
{
  guint index = g_variant_get_int32 (parameter);
  const LmpAnnotation *annotation = lmp_editor_get_annotation (editor);
  LmpAnnotation *edited = NULL;
  guint locked;
  g_autoptr (GArray) ids = choose_tracks (editor, NEEDS_TRACK, &locked);

  for (guint i = 0; index < lmp_annotation_count_classes (annotation) && i < ids->len; i++) {
    guint id = g_array_index (ids, guint, i);

    if (lmp_annotation_find_track (annotation, id)->class_index == index)
      continue;
    if (edited == NULL)
      annotation = edited = lmp_editor_edit (editor, _ ("Change Class"), 0);
    lmp_annotation_set_class (edited, id, index);
  }
  if (edited != NULL)
    lmp_editor_commit (editor);
  lmp_editor_refuse_locked (editor, locked);
}

/* It passes over hidden tracks. A solo moves on with it. */
static void
select_next (GSimpleAction *action, GVariant *parameter, gpointer editor)
{
  g_autoptr (GArray) ids = lmp_editor_list_tracks (editor);
  int count = ids->len, step = g_variant_get_int32 (parameter), index = step > 0 ? -1 : 0;

  for (int i = 0; i < count; i++) {
    if (g_array_index (ids, guint, i) == lmp_editor_get_selected (editor))
      index = i;
  }
  for (int tries = 0; tries < count; tries++) {
    index = (index + step + count) % count;
    if (!lmp_editor_has_flag (editor, LMP_FLAG_HIDDEN, g_array_index (ids, guint, index))) {
      lmp_editor_select (editor, g_array_index (ids, guint, index));
      return;
    }
  }
}

/* Goes to the nearest such frame of the chosen tracks, or else of any that is shown, which it then
 * selects. */
static void
jump (LmpEditor *editor, LmpMarkKind kind, GVariant *parameter, const char *none_left)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (editor);
  gboolean has_chosen = lmp_editor_is_chosen (editor);
  gint64 from = lmp_editor_get_position (editor), nearest = -1;
  guint id = 0;

  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++) {
    const LmpTrack *track = lmp_annotation_get_track (annotation, i);
    if (has_chosen ? !lmp_editor_is_selected (editor, track->id)
                   : lmp_editor_is_hidden (editor, track->id))
      continue;
    gint64 found = lmp_track_find_stretch (track, from, g_variant_get_int32 (parameter), kind);
    if (found >= 0 && (nearest < 0 || ABS (found - from) < ABS (nearest - from))) {
      nearest = found;
      id = track->id;
    }
  }
  if (nearest >= 0 && has_chosen)
    lmp_selecting_point_at (editor, id);
  else if (nearest >= 0)
    lmp_editor_suggest (editor, id);
  if (nearest >= 0)
    lmp_editor_seek (editor, nearest);
  else
    lmp_window_toast (lmp_editor_get_window (editor), "%s", none_left);
}

static void
jump_to_placed (GSimpleAction *action, GVariant *direction, gpointer editor)
{
  jump (editor, LMP_MARK_PLACED, direction, _ ("No more hand-placed boxes that way"));
}

static void
jump_to_doubtful (GSimpleAction *action, GVariant *direction, gpointer editor)
{
  jump (editor, LMP_MARK_DOUBTFUL, direction, _ ("No more doubtful frames that way"));
}

static void
jump_to_lost (GSimpleAction *action, GVariant *direction, gpointer editor)
{
  jump (editor, LMP_MARK_LOST, direction, _ ("No more lost frames that way"));
}

static void
go_to (GSimpleAction *action, GVariant *place, gpointer editor)
{
  gint64 frame;
  guint id;

  g_variant_get (place, "(xu)", &frame, &id);
  lmp_editor_seek (editor, frame);
  lmp_editor_select (editor, id);
}

static void
undo (GSimpleAction *action, GVariant *parameter, gpointer editor)
{
  lmp_editor_undo (editor);
}

static void
redo (GSimpleAction *action, GVariant *parameter, gpointer editor)
{
  lmp_editor_redo (editor);
}

static const struct {
  GActionEntry entry;
  Needs needs;
} commands[] = {
  { { "delete-all", delete_all }, NEEDS_ANY },
  { { "merge", merge, "u" }, NEEDS_TRACK | NEEDS_OTHER },
  { { "merge-selected", merge_selected }, NEEDS_MANY },
  { { "swap", swap, "u" }, NEEDS_TRACK | NEEDS_OTHER },
  { { "class", set_class, "i" }, NEEDS_TRACK },
  { { "select", select_next, "i" }, NEEDS_ANY },
  { { "placed", jump_to_placed, "i" }, NEEDS_ANY },
  { { "doubtful", jump_to_doubtful, "i" }, NEEDS_ANY },
  { { "lost", jump_to_lost, "i" }, NEEDS_ANY },
  { { "go-to", go_to, "(xu)" }, NEEDS_ANY },
  { { "detach", detach } },
  { { "undo", undo } },
  { { "redo", redo } },
};

void
lmp_commands_add (LmpEditor *editor)
{
  GActionMap *actions = lmp_view_get_actions (lmp_editor_get_view (editor));

  for (guint i = 0; i < G_N_ELEMENTS (edits); i++) {
    g_autoptr (GSimpleAction) action = g_simple_action_new (edits[i].name, NULL);
    g_object_set_data (G_OBJECT (action), "edit", (gpointer) &edits[i]);
    g_signal_connect (action, "activate", G_CALLBACK (on_edit), editor);
    g_action_map_add_action (actions, G_ACTION (action));
  }
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    g_action_map_add_action_entries (actions, &commands[i].entry, 1, editor);
}

static Needs
find_what_is_met (LmpEditor *editor)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (editor);
  g_autoptr (GArray) ids = lmp_editor_list_selected (editor);
  guint count = annotation != NULL ? lmp_annotation_count_tracks (annotation) : 0;
  Needs met =
      (count > 0 ? NEEDS_ANY : 0) | (count > 1 ? NEEDS_OTHER : 0) | (ids->len > 1 ? NEEDS_MANY : 0);

  for (guint i = 0; i < ids->len; i++)
    met |= find_met_by (lmp_annotation_find_track (annotation, g_array_index (ids, guint, i)),
                        lmp_editor_get_frame (editor));
  return met;
}

void
lmp_commands_update (LmpEditor *editor)
{
  LmpView *view = lmp_editor_get_view (editor);
  LmpDocument *document = lmp_editor_get_document (editor);
  Needs unmet = ~find_what_is_met (editor);

  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    lmp_view_enable_action (view, edits[i].name, (edits[i].needs & unmet) == 0);
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
    if (commands[i].needs != 0)
      lmp_view_enable_action (view, commands[i].entry.name, (commands[i].needs & unmet) == 0);
  }
  lmp_view_enable_action (view, "undo",
                          document != NULL && lmp_document_get_undo (document) != NULL);
  lmp_view_enable_action (view, "redo",
                          document != NULL && lmp_document_get_redo (document) != NULL);
  lmp_view_enable_action (
      view, "detach", document != NULL && lmp_editor_can_join (editor, lmp_correction_label ()));
}
