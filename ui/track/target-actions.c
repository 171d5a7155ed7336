#include "ui/track/target-actions.h"

#include <glib/gi18n.h>

#include "core/jobs/live/commands/targets.h"
#include "ui/shell/chooser.h"
#include "ui/shell/window.h"
#include "ui/track/project-boxes.h"

/* On the view: the id of the target that the file chooser is open for. */
#define SAVING_KEY "lmp-saving-target"

static LmpPlayer *
get_player (const LmpTargetActions *self)
{
  return lmp_view_get_player (self->view);
}

static void
remove_selected (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LmpTargetActions *self = data;
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));
  guint id = lmp_player_get_selected (get_player (self));

  g_array_append_val (ids, id);
  lmp_removal_start (self->removal, ids);
}

static void
remove_all (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LmpTargetActions *self = data;
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < lmp_target_list_count (self->list); i++) {
    guint id = lmp_target_list_get_id (self->list, i);
    g_array_append_val (ids, id);
  }
  lmp_removal_start (self->removal, ids);
}

static void
follow_project (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LmpTargetActions *self = data;

  lmp_removal_finish (self->removal);
  lmp_project_boxes_follow_all (self->link);
}

static void
change_freeze (GSimpleAction *action, GVariant *state, gpointer data)
{
  LmpTargetActions *self = data;

  lmp_session_freeze (lmp_player_get_session (get_player (self)),
                      lmp_player_get_selected (get_player (self)), g_variant_get_boolean (state));
}

static void
select_neighbour (GSimpleAction *action, GVariant *direction, gpointer data)
{
  LmpTargetActions *self = data;
  int count = (int) lmp_target_list_count (self->list), step = g_variant_get_int32 (direction);
  int position = step > 0 ? -1 : 0;

  for (int i = 0; i < count; i++)
    if (lmp_target_list_get_id (self->list, i) == lmp_player_get_selected (get_player (self)))
      position = i;
  if (count > 0)
    lmp_player_set_selected (
        get_player (self), lmp_target_list_get_id (self->list, (position + step + count) % count));
}

static void
deselect (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lmp_player_set_selected (get_player (data), 0);
}

static void
on_save_chosen (gpointer view, const char *chosen)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = lmp_choice_complete (chosen, LMP_TARGET_SUFFIX, &error);
  LmpSession *session = lmp_player_get_session (lmp_view_get_player (view));

  if (path == NULL)
    lmp_window_show_error (lmp_view_get_window (view), error);
  else if (session != NULL &&
           lmp_window_allow_output (lmp_view_get_window (view), path, LMP_WRITES_TARGET))
    lmp_session_save_target (session, GPOINTER_TO_UINT (g_object_get_data (view, SAVING_KEY)),
                             path);
}

static void
save_target (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LmpTargetActions *self = data;
  guint id = lmp_player_get_selected (get_player (self));
  g_autofree char *name = g_strdup_printf ("%s %u" LMP_TARGET_SUFFIX, _ ("Target"), id);
  LmpChoice choice = { GTK_FILE_CHOOSER_ACTION_SAVE, _ ("Save Target"), name, _ ("Targets"),
                       "*" LMP_TARGET_SUFFIX };

  g_object_set_data (G_OBJECT (self->view), SAVING_KEY, GUINT_TO_POINTER (id));
  lmp_choose_file (self->view, &choice, on_save_chosen);
}

void
lmp_target_actions_open_file (LmpView *view, const char *path)
{
  LmpSession *session = lmp_player_get_session (lmp_view_get_player (view));

  if (session == NULL) {
    lmp_window_toast (lmp_view_get_window (view),
                      _ ("Open a camera or a video first, and then the target"));
    return;
  }
  lmp_window_show_view (lmp_view_get_window (view), "track");
  lmp_session_load_target (session, path);
}

static void
load_target (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LmpTargetActions *self = data;
  LmpChoice choice = { GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Load Target"), NULL, _ ("Targets"),
                       "*" LMP_TARGET_SUFFIX };

  lmp_choose_file (self->view, &choice, (LmpChosenFunc) lmp_target_actions_open_file);
}

void
lmp_target_actions_add (LmpTargetActions *self)
{
  static const GActionEntry entries[] = {
    { "remove", remove_selected },
    { "clear", remove_all },
    { "follow", follow_project },
    { "freeze", .state = "false", .change_state = change_freeze },
    { "select", select_neighbour, "i" },
    { "deselect", deselect },
    { "save", save_target },
    { "load", load_target },
  };

  g_action_map_add_action_entries (lmp_view_get_actions (self->view), entries,
                                   G_N_ELEMENTS (entries), self);
}

void
lmp_target_actions_update (const LmpTargetActions *self)
{
  LmpView *view = self->view;
  LmpShownTarget *selected = lmp_target_list_get_selected (self->list);
  gboolean any = lmp_target_list_count (self->list) > 0;
  GAction *freeze = g_action_map_lookup_action (lmp_view_get_actions (view), "freeze");

  lmp_view_enable_action (view, "follow",
                          lmp_view_is_current (view) && lmp_project_boxes_can_follow (self->link));
  lmp_view_enable_action (view, "remove", selected != NULL);
  lmp_view_enable_action (view, "freeze", selected != NULL);
  lmp_view_enable_action (view, "save", selected != NULL);
  lmp_view_enable_action (view, "deselect", selected != NULL);
  lmp_view_enable_action (view, "select", any);
  lmp_view_enable_action (view, "clear", any);
  g_simple_action_set_state (
      G_SIMPLE_ACTION (freeze),
      g_variant_new_boolean (selected != NULL && lmp_shown_target_is_frozen (selected)));
}
