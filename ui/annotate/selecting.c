#include "ui/annotate/selecting.h"

void
lmp_selecting_click (LmpEditor *editor, guint id, GdkModifierType keys)
{
  guint anchor = lmp_editor_get_selected (editor);

  if (id != 0 && anchor != 0 && (keys & GDK_SHIFT_MASK)) {
    g_autoptr (GArray) all = lmp_editor_list_tracks (editor);
    g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));

    for (guint i = 0; i < all->len; i++) {
      guint each = g_array_index (all, guint, i);

      if ((each >= MIN (id, anchor) && each <= MAX (id, anchor)) ||
          lmp_editor_is_selected (editor, each))
        g_array_append_val (ids, each);
    }
    lmp_editor_select_many (editor, ids, id);
  } else if (keys & GDK_CONTROL_MASK) {
    lmp_editor_toggle_selected (editor, id);
  } else {
    lmp_editor_select (editor, id);
  }
}

void
lmp_selecting_point_at (LmpEditor *editor, guint id)
{
  g_autoptr (GArray) ids = lmp_editor_list_selected (editor);

  if (lmp_editor_is_selected (editor, id))
    lmp_editor_select_many (editor, ids, id);
  else
    lmp_editor_select (editor, id);
}

static const struct {
  const char *name, *all_name, *clear_name;
} flag_actions[LMP_N_FLAGS] = {
  [LMP_FLAG_HIDDEN] = { "hide", "hide-all", "show-all" },
  [LMP_FLAG_LOCKED] = { "lock", "lock-all", "unlock-all" },
  [LMP_FLAG_SOLO] = { "solo", NULL, "end-solo" },
};

static LmpTrackFlag
get_flag (GSimpleAction *action)
{
  return GPOINTER_TO_INT (g_object_get_data (G_OBJECT (action), "flag"));
}

static void
set_for_all (LmpEditor *editor, LmpTrackFlag flag, gboolean on)
{
  g_autoptr (GArray) ids = lmp_editor_list_tracks (editor);

  lmp_editor_set_flag (editor, flag, ids, on);
  if (flag == LMP_FLAG_HIDDEN)
    lmp_editor_set_flag (editor, LMP_FLAG_SOLO, ids, FALSE);
}

/* With nothing selected, the key for solo ends it. */
static void
switch_selected (GSimpleAction *action, GVariant *state, gpointer editor)
{
  g_autoptr (GArray) ids = lmp_editor_list_selected (editor);

  if (ids->len > 0)
    lmp_editor_set_flag (editor, get_flag (action), ids, g_variant_get_boolean (state));
  else
    set_for_all (editor, get_flag (action), FALSE);
}

static void
switch_all (GSimpleAction *action, GVariant *state, gpointer editor)
{
  set_for_all (editor, get_flag (action), g_variant_get_boolean (state));
}

static void
clear_all (GSimpleAction *action, GVariant *parameter, gpointer editor)
{
  set_for_all (editor, get_flag (action), FALSE);
}

/* What cannot be seen is not swept up. */
static void
select_all (GSimpleAction *action, GVariant *parameter, gpointer editor)
{
  g_autoptr (GArray) all = lmp_editor_list_tracks (editor);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));
  guint picked = lmp_editor_get_selected (editor);

  for (guint i = 0; i < all->len; i++) {
    if (!lmp_editor_is_hidden (editor, g_array_index (all, guint, i)))
      g_array_append_vals (ids, &g_array_index (all, guint, i), 1);
  }
  if (ids->len > 0 && (picked == 0 || lmp_editor_is_hidden (editor, picked)))
    picked = g_array_index (ids, guint, 0);
  lmp_editor_select_many (editor, ids, picked);
}

static void
pick (GSimpleAction *action, GVariant *id, gpointer editor)
{
  lmp_editor_select (editor, g_variant_get_uint32 (id));
}

static void
show_state (GActionMap *actions, const char *name, gboolean enabled, gboolean on)
{
  GSimpleAction *action = G_SIMPLE_ACTION (g_action_map_lookup_action (actions, name));

  g_simple_action_set_enabled (action, enabled);
  g_simple_action_set_state (action, g_variant_new_boolean (on));
}

static void
update (LmpEditor *editor)
{
  LmpView *view = lmp_editor_get_view (editor);
  GActionMap *actions = lmp_view_get_actions (view);
  const LmpAnnotation *annotation = lmp_editor_get_annotation (editor);
  gboolean has_tracks = annotation != NULL && lmp_annotation_count_tracks (annotation) > 0;
  gboolean has_solo = lmp_editor_count_flagged (editor, LMP_FLAG_SOLO) > 0;
  guint id = lmp_editor_get_selected (editor);

  for (LmpTrackFlag flag = 0; flag < LMP_N_FLAGS; flag++) {
    gboolean any =
        lmp_editor_count_flagged (editor, flag) > 0 || (flag == LMP_FLAG_HIDDEN && has_solo);

    show_state (actions, flag_actions[flag].name, id != 0 || (flag == LMP_FLAG_SOLO && any),
                lmp_editor_has_flag (editor, flag, id));
    if (flag_actions[flag].all_name != NULL)
      show_state (actions, flag_actions[flag].all_name, has_tracks, any);
    lmp_view_enable_action (view, flag_actions[flag].clear_name, any);
  }
  lmp_view_enable_action (view, "select-all", has_tracks);
}

static void
add_for_flag (LmpEditor *editor, LmpTrackFlag flag, const GActionEntry *entry)
{
  GActionMap *actions = lmp_view_get_actions (lmp_editor_get_view (editor));

  if (entry->name == NULL)
    return;
  g_action_map_add_action_entries (actions, entry, 1, editor);
  g_object_set_data (G_OBJECT (g_action_map_lookup_action (actions, entry->name)), "flag",
                     GINT_TO_POINTER (flag));
}

void
lmp_selecting_add (LmpEditor *editor)
{
  static const GActionEntry entries[] = { { "select-all", select_all }, { "pick", pick, "u" } };

  g_action_map_add_action_entries (lmp_view_get_actions (lmp_editor_get_view (editor)), entries,
                                   G_N_ELEMENTS (entries), editor);
  for (LmpTrackFlag flag = 0; flag < LMP_N_FLAGS; flag++) {
    add_for_flag (editor, flag,
                  &(GActionEntry){ flag_actions[flag].name, .state = "false",
                                   .change_state = switch_selected });
    add_for_flag (editor, flag,
                  &(GActionEntry){ flag_actions[flag].all_name, .state = "false",
                                   .change_state = switch_all });
    add_for_flag (editor, flag, &(GActionEntry){ flag_actions[flag].clear_name, clear_all });
  }
  g_signal_connect (editor, "changed", G_CALLBACK (update), NULL);
}
