/* The Track view: draw a box and watch it being followed. */
#include <glib/gi18n.h>

#include "core/jobs/live/commands/inspection.h"
#include "ui/shell/window.h"
#include "ui/track/camera-button.h"
#include "ui/track/capture-bar.h"
#include "ui/track/finder-button.h"
#include "ui/track/network-line.h"
#include "ui/track/overlay.h"
#include "ui/track/project-boxes.h"
#include "ui/track/removal.h"
#include "ui/track/scale.h"
#include "ui/track/startup.h"
#include "ui/track/status-line.h"
#include "ui/track/target-actions.h"
#include "ui/track/target-tool.h"
#include "ui/track/virtual-camera-button.h"

#define LMP_TYPE_TRACK_VIEW (lmp_track_view_get_type ())
G_DECLARE_FINAL_TYPE (LmpTrackView, lmp_track_view, LMP, TRACK_VIEW, LmpView)

struct _LmpTrackView {
  LmpView parent_instance;

  LmpPlayer *player;
  LmpProjectLink *link;
  LmpRemoval *removal;
  LmpTrackScale *scale;
  LmpTargetActions actions;
  LmpTargetTool tool;
  guint explained; /* the target whose insight the session sends, or 0 */

  GtkStack *stack;
  LmpTargetList *list;
  GtkLabel *hint_label;
  LmpNetworkLine *network_line;
  LmpStatusLine *status_line;
  GtkToggleButton *insight_button;
  GtkCheckButton *search_check, *colour_check, *response_check;
  LmpFinderButton *finder_button;
  LmpCameraButton *camera_button;
  LmpVirtualCameraButton *virtual_camera_button;
  LmpCaptureBar *capture_bar;
};

G_DEFINE_FINAL_TYPE (LmpTrackView, lmp_track_view, LMP_TYPE_VIEW)

/* The selected target is explained, or else the first. */
static void
choose_explained (LmpTrackView *self)
{
  LmpSession *session = lmp_player_get_session (self->player);
  guint id = lmp_player_get_selected (self->player);

  if (id == 0 && lmp_target_list_count (self->list) > 0)
    id = lmp_target_list_get_id (self->list, 0);
  if (!gtk_toggle_button_get_active (self->insight_button) ||
      !lmp_view_is_current (LMP_VIEW (self)))
    id = 0;
  if (id != self->explained && session != NULL)
    lmp_session_explain (session, id);
  self->explained = id;
}

/* What a newcomer could do next, or NULL. Whoever has several targets needs the room instead. */
static const char *
choose_hint (LmpTrackView *self)
{
  const LmpSessionStatus *status = lmp_player_get_status (self->player);
  LmpShownTarget *selected = lmp_target_list_get_selected (self->list);

  if (lmp_target_list_count (self->list) == 0 &&
      g_action_group_get_action_enabled (G_ACTION_GROUP (lmp_view_get_actions (LMP_VIEW (self))),
                                         "follow"))
    return _ ("Click a box of the project to follow it on from here, or press Enter for all");
  if (status == NULL || lmp_target_list_count (self->list) != 1 ||
      gtk_toggle_button_get_active (self->insight_button))
    return NULL;
  if (selected != NULL && lmp_shown_target_get_result (selected)->state == LMP_STATE_LOST)
    return _ ("If you can see it, hold Shift and drag around it");
  if (!status->playing && g_action_group_get_action_enabled (
                              G_ACTION_GROUP (lmp_view_get_window (LMP_VIEW (self))), "play"))
    return _ ("Press Space to play");
  return _ ("Drag around anything else to follow it too");
}

static void
show_hint (LmpTrackView *self)
{
  const char *hint = choose_hint (self);

  gtk_widget_set_visible (GTK_WIDGET (self->hint_label), hint != NULL);
  if (hint != NULL && !g_str_equal (hint, gtk_label_get_text (self->hint_label)))
    gtk_label_set_text (self->hint_label, hint);
}

static void
show_targets (LmpTrackView *self)
{
  LmpView *view = LMP_VIEW (self);
  gboolean any = lmp_target_list_count (self->list) > 0;

  for (guint i = 0; i < lmp_target_list_count (self->list); i++) {
    const LmpTrack *track =
        lmp_project_link_find_track (self->link, lmp_target_list_get_id (self->list, i));

    lmp_shown_target_set_name (lmp_target_list_get (self->list, i),
                               track != NULL ? track->name : "");
    lmp_track_scale_apply (self->scale, lmp_target_list_get (self->list, i));
  }
  gtk_stack_set_visible_child_name (self->stack, any ? "targets" : "empty");
  lmp_target_actions_update (&self->actions);
  show_hint (self);
  choose_explained (self);
  lmp_view_redraw (view);
}

static const LmpShortcut shortcuts[] = {
  { "Down", "track.select(1)", N_ ("Select the next target") },
  { "Up", "track.select(-1)", N_ ("Select the previous target") },
  { "Escape", "track.cancel-scale" },
  { "Escape", "track.deselect", N_ ("Select none") },
  { "Delete", "track.remove", N_ ("Remove the target") },
  { "BackSpace KP_Delete", "track.remove" },
  { "<Shift>Delete", "track.clear", N_ ("Remove all targets") },
  { "Return", "track.follow", N_ ("Follow the project’s boxes") },
  { "KP_Enter", "track.follow" },
  { "<Control>z", "track.undo", N_ ("Undo; with Shift, redo") },
  { "<Control>z", "annotate.undo" },
  { "<Control><Shift>z <Control>y", "annotate.redo" },
  { "<Control><Shift>s", "annotate.save-as", N_ ("Name the project") },
  { "f", "track.freeze", N_ ("Freeze its learning") },
  { "<Control>s", "track.save", N_ ("Save the target") },
  { "t", "track.trails", N_ ("Trails") },
  { "h", "track.insight", N_ ("How it works") },
  { "m", "win.mirror", N_ ("Mirror") },
  { "s", "track.snapshot", N_ ("Take a snapshot") },
  { "r", "track.record", N_ ("Start or stop recording") },
  { NULL },
};

static void
handle_pointer (LmpView *view, const LmpPointer *pointer)
{
  LmpTrackView *self = LMP_TRACK_VIEW (view);

  if (pointer->phase != LMP_POINTER_HOVER && pointer->phase != LMP_POINTER_LEAVE &&
      !lmp_track_scale_pointer (self->scale, pointer))
    lmp_target_tool_pointer (&self->tool, pointer);
}

static LmpInsightLayers
get_layers (LmpTrackView *self)
{
  return (gtk_check_button_get_active (self->search_check) ? LMP_INSIGHT_SEARCH : 0) |
         (gtk_check_button_get_active (self->colour_check) ? LMP_INSIGHT_COLOUR : 0) |
         (gtk_check_button_get_active (self->response_check) ? LMP_INSIGHT_RESPONSE : 0);
}

static void
draw (LmpView *view, const LmpCanvas *canvas)
{
  LmpTrackView *self = LMP_TRACK_VIEW (view);
  const LmpInsight *insight = lmp_player_get_update (self->player)->insight;
  gboolean waiting = lmp_player_get_status (self->player)->engine == LMP_ENGINE_COMPILING;
  guint count = lmp_target_list_count (self->list);

  lmp_project_boxes_draw (self->link, canvas);
  if (insight != NULL && self->explained != 0)
    lmp_overlay_draw_insight (canvas, insight, get_layers (self));
  if (g_settings_get_boolean (lmp_window_get_settings (lmp_view_get_window (view)), "trails"))
    for (guint i = 0; i < count; i++)
      lmp_overlay_draw_trail (canvas, lmp_target_list_get (self->list, i));
  for (guint i = 0; i < count; i++)
    lmp_overlay_draw_target (
        canvas, lmp_target_list_get (self->list, i),
        lmp_target_list_get_id (self->list, i) == lmp_player_get_selected (self->player), waiting);

  lmp_track_scale_draw (self->scale, canvas);
  lmp_target_tool_draw (&self->tool, canvas);
}

static void
source_changed (LmpView *view)
{
  LmpTrackView *self = LMP_TRACK_VIEW (view);

  self->explained = 0;
  self->tool.drawing = FALSE;
  lmp_project_link_source_changed (self->link);
}

static void
enter (LmpView *view)
{
  lmp_project_link_enter (LMP_TRACK_VIEW (view)->link);
  show_targets (LMP_TRACK_VIEW (view));
}

static void
leave (LmpView *view)
{
  LmpTrackView *self = LMP_TRACK_VIEW (view);

  if (lmp_project_link_get_editor (self->link) != NULL)
    lmp_removal_finish (self->removal);
  lmp_project_link_leave (self->link);
  choose_explained (self);
}

/* The project is saved after this, without the tracks that were removed. */
static void
confirm_leave (LmpView *view, GTask *answer)
{
  lmp_removal_finish (LMP_TRACK_VIEW (view)->removal);
  g_task_return_boolean (answer, TRUE);
  g_object_unref (answer);
}

static void
start_up (LmpView *view, const LmpStartup *startup)
{
  lmp_startup_schedule (startup, view, LMP_TRACK_VIEW (view)->finder_button);
}

static void
lmp_track_view_dispose (GObject *object)
{
  LmpTrackView *self = LMP_TRACK_VIEW (object);

  if (self->player != NULL)
    g_signal_handlers_disconnect_by_data (self->player, self);
  self->player = NULL;
  g_clear_object (&self->link);
  g_clear_object (&self->scale);
  G_OBJECT_CLASS (lmp_track_view_parent_class)->dispose (object);
}

static void
lmp_track_view_constructed (GObject *object)
{
  LmpTrackView *self = LMP_TRACK_VIEW (object);
  LmpView *view = LMP_VIEW (object);
  GSettings *settings = lmp_window_get_settings (lmp_view_get_window (view));
  g_autoptr (GAction) trails = g_settings_create_action (settings, "trails");
  g_autoptr (GPropertyAction) insight =
      g_property_action_new ("insight", self->insight_button, "active");

  G_OBJECT_CLASS (lmp_track_view_parent_class)->constructed (object);
  self->player = lmp_view_get_player (view);
  self->link = lmp_project_link_new (view);
  self->scale = lmp_track_scale_new (view);
  g_object_connect (self->scale, "swapped-signal::changed", show_targets, self,
                    "swapped-signal::changed", lmp_target_list_refresh, self->list, NULL);
  self->removal = lmp_removal_attach (view, self->link);
  g_signal_connect_swapped (self->link, "changed", G_CALLBACK (show_targets), self);
  self->actions = (LmpTargetActions){ view, self->list, self->link, self->removal };
  self->tool = (LmpTargetTool){ view, self->list, self->link, self->removal };
  lmp_target_actions_add (&self->actions);
  g_action_map_add_action (lmp_view_get_actions (view), trails);
  g_action_map_add_action (lmp_view_get_actions (view), G_ACTION (insight));

  /* The list hears of each change first. */
  lmp_target_list_set_player (self->list, self->player);
  lmp_status_line_set_player (self->status_line, self->player);
  lmp_camera_button_set_player (self->camera_button, self->player);
  lmp_capture_bar_attach (self->capture_bar, view);
  lmp_finder_button_attach (self->finder_button, view);
  lmp_network_line_attach (self->network_line, view);
  lmp_virtual_camera_button_attach (self->virtual_camera_button, view);
  g_object_connect (self->player, "swapped-object-signal::updated", show_targets, self,
                    "swapped-object-signal::source-changed", show_targets, self,
                    "swapped-object-signal::notify::selected", show_targets, self,
                    "swapped-object-signal::status-changed", show_targets, self, NULL);
  g_signal_connect (self->player, "placed", G_CALLBACK (lmp_player_set_selected), NULL);
  g_signal_connect_object (trails, "notify::state", G_CALLBACK (lmp_view_redraw), self,
                           G_CONNECT_SWAPPED);
}

static void
lmp_track_view_class_init (LmpTrackViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  LmpViewClass *view_class = LMP_VIEW_CLASS (class);

  G_OBJECT_CLASS (class)->constructed = lmp_track_view_constructed;
  G_OBJECT_CLASS (class)->dispose = lmp_track_view_dispose;
  view_class->name = "track";
  view_class->title = N_ ("Track");
  view_class->icon_name = "find-location-symbolic";
  view_class->shortcuts = shortcuts;
  view_class->file_pattern = "*" LMP_TARGET_SUFFIX;
  view_class->open_file = lmp_target_actions_open_file;
  view_class->source_changed = source_changed;
  view_class->confirm_leave = confirm_leave;
  view_class->start_up = start_up;
  view_class->enter = enter;
  view_class->leave = leave;
  view_class->draw = draw;
  view_class->pointer = handle_pointer;

  g_type_ensure (LMP_TYPE_CAMERA_BUTTON);
  g_type_ensure (LMP_TYPE_CAPTURE_BAR);
  g_type_ensure (LMP_TYPE_FINDER_BUTTON);
  g_type_ensure (LMP_TYPE_NETWORK_LINE);
  g_type_ensure (LMP_TYPE_STATUS_LINE);
  g_type_ensure (LMP_TYPE_TARGET_LIST);
  g_type_ensure (LMP_TYPE_VIRTUAL_CAMERA_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/limpet/Limpet/track/view.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpTrackView, stack);
  gtk_widget_class_bind_template_child (widget_class, LmpTrackView, list);
  gtk_widget_class_bind_template_child (widget_class, LmpTrackView, hint_label);
  gtk_widget_class_bind_template_child (widget_class, LmpTrackView, network_line);
  gtk_widget_class_bind_template_child (widget_class, LmpTrackView, status_line);
  gtk_widget_class_bind_template_child (widget_class, LmpTrackView, insight_button);
  gtk_widget_class_bind_template_child (widget_class, LmpTrackView, search_check);
  gtk_widget_class_bind_template_child (widget_class, LmpTrackView, colour_check);
  gtk_widget_class_bind_template_child (widget_class, LmpTrackView, response_check);
  gtk_widget_class_bind_template_child (widget_class, LmpTrackView, finder_button);
  gtk_widget_class_bind_template_child (widget_class, LmpTrackView, camera_button);
  gtk_widget_class_bind_template_child (widget_class, LmpTrackView, virtual_camera_button);
  gtk_widget_class_bind_template_child (widget_class, LmpTrackView, capture_bar);
  gtk_widget_class_bind_template_callback (widget_class, show_targets);
}

static void
lmp_track_view_init (LmpTrackView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
