#include "ui/annotate/motion/panel.h"

#include <glib/gi18n.h>

#include "core/jobs/motion/marker.h"
#include "ui/annotate/motion/axes-tool.h"
#include "ui/annotate/motion/form.h"
#include "ui/annotate/motion/graph.h"
#include "ui/annotate/motion/output.h"
#include "ui/picture/ruler.h"

struct _LmpMotionPanel {
  GtkBox parent;

  GtkLabel *motion_label, *advice_label;
  LmpMotionForm *form;
  LmpMotionGraph *graph;

  LmpEditor *editor;
  GtkWidget *usual_bottom; /* the view's, while the graph has its place */
  LmpAxesTool tool;
};

G_DEFINE_FINAL_TYPE (LmpMotionPanel, lmp_motion_panel, GTK_TYPE_BOX)

static gboolean
is_on (LmpMotionPanel *self)
{
  return self->usual_bottom != NULL;
}

static void
show_state (LmpMotionPanel *self, const char *name, gboolean state)
{
  GActionMap *actions = lmp_view_get_actions (lmp_editor_get_view (self->editor));

  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, name)),
                             g_variant_new_boolean (state));
}

static const char *
choose_advice (const LmpCalibration *calibration)
{
  if (!lmp_ruler_has_line (calibration))
    return _ ("To measure in metres, draw a line along something whose length you know.");
  if (calibration->metres == 0)
    return _ ("Type the line’s length, such as 1.5 or 30 cm.");
  return _ ("To adjust the line or the axes, drag their ends.");
}

static void
update (LmpMotionPanel *self)
{
  LmpView *view = lmp_editor_get_view (self->editor);
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  const LmpTrack *track = lmp_motion_graph_get_track (self->graph);
  const LmpChart *chart = track != NULL ? lmp_motion_graph_get_chart (self->graph) : NULL;
  gboolean is_ready = annotation != NULL && is_on (self);

  lmp_view_enable_action (view, "motion", annotation != NULL);
  lmp_view_enable_action (view, "draw-scale", is_ready);
  lmp_view_enable_action (view, "place-axes", is_ready);
  lmp_view_enable_action (view, "reset-calibration", is_ready);
  lmp_view_enable_action (view, "measure-angle", track != NULL);
  lmp_view_enable_action (view, "export-motion", track != NULL);
  lmp_view_enable_action (view, "save-plot", chart != NULL);
  show_state (self, "draw-scale", self->tool.armed == LMP_AXES_NEW_LINE);
  show_state (self, "place-axes", self->tool.armed == LMP_AXES_NEW_AXES);
  show_state (self, "measure-angle", track != NULL && track->turns);
  if (!is_ready)
    return;

  g_autofree char *name = track != NULL ? lmp_editor_describe (self->editor, track->id) : NULL;
  g_autofree char *title = track != NULL ? g_strdup_printf (_ ("Motion of “%s”"), name) : NULL;
  gtk_label_set_text (self->motion_label, title != NULL ? title : _ ("Motion"));
  gtk_label_set_text (self->advice_label,
                      choose_advice (lmp_annotation_get_calibration (annotation)));
  if (chart != NULL && lmp_annotation_get_calibration (annotation)->smoothing == 0)
    lmp_motion_form_show_window (self->form, chart->kinematics->window);
}

static void
arm (LmpMotionPanel *self, LmpAxesPart part)
{
  self->tool.armed = part;
  update (self);
  lmp_view_redraw (lmp_editor_get_view (self->editor));
}

static void
set_on (LmpMotionPanel *self, gboolean on)
{
  LmpView *view = lmp_editor_get_view (self->editor);

  if (on == is_on (self))
    return;
  lmp_picture_cancel_drag (lmp_view_get_picture (view));
  if (on) {
    g_action_group_change_action_state (G_ACTION_GROUP (lmp_view_get_actions (view)), "hide-faces",
                                        g_variant_new_boolean (FALSE));
    g_action_group_change_action_state (G_ACTION_GROUP (lmp_view_get_actions (view)), "review",
                                        g_variant_new_boolean (FALSE));
    g_action_group_change_action_state (G_ACTION_GROUP (lmp_view_get_window (view)), "show-panel",
                                        g_variant_new_boolean (TRUE));
    g_object_get (view, "bottom", &self->usual_bottom, NULL);
  }
  g_object_set (view, "bottom", on ? GTK_WIDGET (self->graph) : self->usual_bottom, NULL);
  if (!on)
    g_clear_object (&self->usual_bottom);
  gtk_widget_set_visible (GTK_WIDGET (self), on);
  (on ? gtk_widget_add_css_class
      : gtk_widget_remove_css_class) (GTK_WIDGET (lmp_view_get_window (view)), "measuring");
  show_state (self, "motion", on);
  lmp_motion_graph_set_on (self->graph, on);
  arm (self, LMP_AXES_NOTHING);
}

static void
change_motion (GSimpleAction *action, GVariant *state, gpointer self)
{
  set_on (self, g_variant_get_boolean (state));
}

static void
change_drawing (GSimpleAction *action, GVariant *state, gpointer self)
{
  arm (self, g_variant_get_boolean (state) ? LMP_AXES_NEW_LINE : LMP_AXES_NOTHING);
}

static void
change_placing (GSimpleAction *action, GVariant *state, gpointer self)
{
  arm (self, g_variant_get_boolean (state) ? LMP_AXES_NEW_AXES : LMP_AXES_NOTHING);
}

static void
change_turning (GSimpleAction *action, GVariant *state, gpointer panel)
{
  LmpMotionPanel *self = panel;
  guint id = lmp_motion_graph_get_track (self->graph)->id;
  gboolean turns = g_variant_get_boolean (state);

  if (lmp_editor_refuse_locked (self->editor, id))
    return;
  lmp_annotation_set_turns (lmp_editor_edit (self->editor, _ ("Track the Angle"), id), id, turns);
  lmp_editor_commit (self->editor);
  if (!turns)
    return;
  lmp_motion_graph_show_quantity (self->graph, lmp_quantity_find ("angle", NULL));
  if (lmp_track_count_marks (lmp_motion_graph_get_track (self->graph)) > 1)
    lmp_window_toast (lmp_editor_get_window (self->editor),
                      _ ("Track it again from its first box to measure the angle"));
}

/* Hiding faces needs the side panel, and review the bottom one. */
static void
give_way (LmpMotionPanel *self, const char *name, GVariant *state)
{
  if (g_variant_get_boolean (state))
    set_on (self, FALSE);
}

static void
on_source_changed (LmpMotionPanel *self, LmpPlayer *player)
{
  if (lmp_player_get_video (player) == NULL)
    set_on (self, FALSE);
}

gboolean
lmp_motion_panel_escape (LmpMotionPanel *self)
{
  gboolean was_armed = self->tool.armed != LMP_AXES_NOTHING;

  arm (self, LMP_AXES_NOTHING);
  return was_armed;
}

void
lmp_motion_panel_draw (LmpMotionPanel *self, const LmpCanvas *canvas)
{
  if (is_on (self))
    lmp_axes_tool_draw (&self->tool, canvas);
}

static gboolean
is_on_box (LmpMotionPanel *self, double x, double y)
{
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (LmpTrackMark));

  lmp_annotation_list (lmp_editor_get_annotation (self->editor),
                       lmp_editor_get_frame (self->editor), LMP_MARKS_WITH_BOX, marks);
  for (guint i = 0; i < marks->len; i++) {
    const LmpTrackMark *each = &g_array_index (marks, LmpTrackMark, i);
    LmpBox hull = lmp_box_hull (&each->mark.box, each->mark.angle);
    if (lmp_box_contains (&hull, x, y) && !lmp_editor_is_hidden (self->editor, each->track->id))
      return TRUE;
  }
  return FALSE;
}

static gboolean
click_marker (LmpMotionPanel *self, LmpPointer pointer, LmpBoxTool *boxes)
{
  LmpPlayer *player = lmp_view_get_player (lmp_editor_get_view (self->editor));
  const LmpUpdate *update = lmp_player_get_update (player);

  if (update == NULL || !lmp_marker_find (update->frame, pointer.x, pointer.y, &pointer.box) ||
      is_on_box (self, lmp_box_centre_x (&pointer.box), lmp_box_centre_y (&pointer.box)))
    return FALSE;
  pointer.reach = 0; /* so that it takes hold of no handle nearby */
  pointer.phase = LMP_POINTER_DRAG_BEGIN;
  lmp_box_tool_pointer (boxes, &pointer);
  pointer.phase = LMP_POINTER_DRAG_END;
  lmp_box_tool_pointer (boxes, &pointer);
  return TRUE;
}

gboolean
lmp_motion_panel_pointer (LmpMotionPanel *self, const LmpPointer *pointer, LmpBoxTool *boxes)
{
  if (!is_on (self))
    return FALSE;

  gboolean was_drawing = self->tool.armed == LMP_AXES_NEW_LINE;
  gboolean hits_box = pointer->phase == LMP_POINTER_HOVER
                          ? is_on_box (self, pointer->x, pointer->y)
                          : is_on_box (self, pointer->start_x, pointer->start_y);

  if (lmp_axes_tool_pointer (&self->tool, pointer, hits_box)) {
    if (was_drawing && self->tool.armed == LMP_AXES_NOTHING)
      lmp_motion_form_ask_length (self->form);
    return TRUE;
  }
  return pointer->phase == LMP_POINTER_CLICK && !hits_box &&
         (pointer->modifiers & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) == 0 &&
         click_marker (self, *pointer, boxes);
}

void
lmp_motion_panel_set_editor (LmpMotionPanel *self, LmpEditor *editor)
{
  static const GActionEntry entries[] = {
    { "motion", .state = "false", .change_state = change_motion },
    { "draw-scale", .state = "false", .change_state = change_drawing },
    { "place-axes", .state = "false", .change_state = change_placing },
    { "measure-angle", .state = "false", .change_state = change_turning },
  };
  LmpView *view = lmp_editor_get_view (editor);

  self->editor = self->tool.editor = editor;
  g_action_map_add_action_entries (lmp_view_get_actions (view), entries, G_N_ELEMENTS (entries),
                                   self);
  lmp_motion_form_set_editor (self->form, editor);
  lmp_motion_graph_set_editor (self->graph, editor);
  lmp_motion_output_add (self->graph);
  g_signal_connect_object (editor, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->graph, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (lmp_view_get_actions (view), "action-state-changed::hide-faces",
                           G_CALLBACK (give_way), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (lmp_view_get_actions (view), "action-state-changed::review",
                           G_CALLBACK (give_way), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (lmp_view_get_player (view), "source-changed",
                           G_CALLBACK (on_source_changed), self, G_CONNECT_SWAPPED);
}

static void
lmp_motion_panel_dispose (GObject *object)
{
  LmpMotionPanel *self = LMP_MOTION_PANEL (object);

  g_clear_object (&self->usual_bottom);
  g_clear_object (&self->graph);
  G_OBJECT_CLASS (lmp_motion_panel_parent_class)->dispose (object);
}

static void
lmp_motion_panel_class_init (LmpMotionPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_motion_panel_dispose;
  g_type_ensure (LMP_TYPE_MOTION_FORM);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/motion/panel.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpMotionPanel, motion_label);
  gtk_widget_class_bind_template_child (widget_class, LmpMotionPanel, advice_label);
  gtk_widget_class_bind_template_child (widget_class, LmpMotionPanel, form);
}

static void
lmp_motion_panel_init (LmpMotionPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->graph = g_object_ref_sink (g_object_new (LMP_TYPE_MOTION_GRAPH, NULL));
}
