/* The Annotate view: joins the editor and its parts to the window. */
#include "ui/annotate/view.h"

#include <glib/gi18n.h>

#include "core/annotation/project/project.h"
#include "ui/annotate/box-tool.h"
#include "ui/annotate/classes-dialog.h"
#include "ui/annotate/commands.h"
#include "ui/annotate/context-menu.h"
#include "ui/annotate/copying.h"
#include "ui/annotate/export-dialog.h"
#include "ui/annotate/faces/panel.h"
#include "ui/annotate/files.h"
#include "ui/annotate/filling.h"
#include "ui/annotate/find-bar.h"
#include "ui/annotate/importing.h"
#include "ui/annotate/inspector.h"
#include "ui/annotate/motion/panel.h"
#include "ui/annotate/points.h"
#include "ui/annotate/render-dialog.h"
#include "ui/annotate/review-bar.h"
#include "ui/annotate/saving.h"
#include "ui/annotate/selecting.h"
#include "ui/annotate/timeline.h"
#include "ui/annotate/toast-margin.h"
#include "ui/annotate/tracking.h"
#include "ui/annotate/versions-dialog.h"
#include "ui/shell/text.h"

G_DECLARE_FINAL_TYPE (LmpAnnotateView, lmp_annotate_view, LMP, ANNOTATE_VIEW, LmpView)

struct _LmpAnnotateView {
  LmpView parent;

  GtkStack *stack;
  LmpTracking *tracking;
  LmpFilling *filling;
  LmpReviewBar *review_bar;
  LmpFindBar *find_bar;
  LmpInspector *inspector;
  LmpFacesPanel *faces_panel;
  LmpMotionPanel *motion_panel;
  LmpTimeline *timeline;
  GtkWidget *annotate_bottom, *annotate_tools, *undo_button, *redo_button;

  LmpEditor *editor;
  LmpFiles *files;
  LmpBoxTool tool;
};

G_DEFINE_FINAL_TYPE (LmpAnnotateView, lmp_annotate_view, LMP_TYPE_VIEW)

/* clang-format off */
static const LmpShortcut shortcuts[] = {
  /* As the shortcuts window lists them. */
  { "Return", NULL, N_("Track forward; with Shift, backward") },
  { "Escape", "annotate.escape", N_("Stop tracking, or select none") },
  { "p d l", NULL, N_("Next hand-placed, doubtful, lost; Shift goes back") },
  { "Up Down", NULL, N_("Select another track") },
  { "<Shift>Right", NULL, N_("Move the box, with any arrow") },
  { "<Control>Right", NULL, N_("Resize the box, with any arrow") },
  { "n", NULL, N_("Next place to review; Shift goes back") },
  { "r v", NULL, N_("Review; mark as reviewed") },
  { "g", "annotate.next-box", N_("Go where a box would help most") },
  { "f", "annotate.fill", N_("Fill this stretch; with Shift, all tracks") },
  { "k i", NULL, N_("Keep this box; interpolate") },
  { "o a", NULL, N_("Occluded, absent from here") },
  { "b s e", NULL, N_("Start, split, end the track here") },
  { "Delete", NULL, N_("Delete the box; with Shift, the track") },
  { "F2", NULL, N_("Rename the track") },
  { "1...9", NULL, N_("Choose its class") },
  { "bracketleft bracketright", NULL, N_("Zoom the timeline out, in") },
  { "<Control>z", NULL, N_("Undo; with Shift, redo") },

  { "t", "annotate.trails", N_("Trails; with Shift, labels") },
  { "h", "annotate.hide", N_("Hide; with Shift, show all") },
  { "x", "annotate.lock", N_("Lock; with Shift, unlock all") },
  { "q", "annotate.solo", N_("Solo") },
  { "<Control>a", "annotate.select-all", N_("Select all") },
  { "m", "annotate.merge-selected", N_("Merge the selected tracks") },
  { "<Control>c <Control>v", NULL, N_("Copy, paste boxes") },
  { "<Shift>i <Shift>o", NULL, N_("In point, out point") },
  { "<Control><Shift>x", "annotate.clear-points", N_("Clear both points") },
  { "braceleft braceright", NULL, N_("Lower, taller timeline") },
  { "Menu <Shift>F10", "annotate.menu", N_("Context menu") },

  { "<Shift>t", "annotate.labels" },
  { "<Shift>h", "annotate.show-all" },
  { "<Shift>x", "annotate.unlock-all" },
  { "<Control>c", "annotate.copy" },
  { "<Control>v", "annotate.paste" },
  { "<Control><Shift>v", "annotate.paste-new" },
  { "<Shift>i", "annotate.set-in" },
  { "<Shift>o", "annotate.set-out" },
  { "braceleft", "annotate.grow-timeline(-3)" },
  { "braceright", "annotate.grow-timeline(3)" },

  { "Return KP_Enter", "annotate.track-forward" },
  { "<Shift>Return <Shift>KP_Enter", "annotate.track-back" },
  { "Return KP_Enter <Shift>Return <Shift>KP_Enter", "annotate.stop" },
  LMP_ARROW_SHORTCUTS ("<Shift>", "annotate.move"),
  LMP_ARROW_SHORTCUTS ("<Control>", "annotate.resize"),
  { "1", "annotate.class(0)" }, { "2", "annotate.class(1)" }, { "3", "annotate.class(2)" },
  { "4", "annotate.class(3)" }, { "5", "annotate.class(4)" }, { "6", "annotate.class(5)" },
  { "7", "annotate.class(6)" }, { "8", "annotate.class(7)" }, { "9", "annotate.class(8)" },
  { "p", "annotate.placed(1)" },
  { "<Shift>p", "annotate.placed(-1)" },
  { "d", "annotate.doubtful(1)" },
  { "<Shift>d", "annotate.doubtful(-1)" },
  { "l", "annotate.lost(1)" },
  { "<Shift>l", "annotate.lost(-1)" },
  { "Down", "annotate.select(1)" },
  { "Up", "annotate.select(-1)" },
  { "bracketleft", "annotate.zoom-timeline(0.5)" },
  { "bracketright", "annotate.zoom-timeline(2.0)" },
  { "n", "annotate.review-step(1)" },
  { "<Shift>n", "annotate.review-step(-1)" },
  { "r", "annotate.review" },
  { "v", "annotate.reviewed" },
  { "<Shift>f", "annotate.fill-all" },
  { "k", "annotate.place" },
  { "o", "annotate.occlude" },
  { "a", "annotate.absent" },
  { "i", "annotate.interpolate" },
  { "b", "annotate.begin" },
  { "e", "annotate.end" },
  { "s", "annotate.split" },
  { "Delete", "annotate.delete-box" },
  { "<Shift>Delete", "annotate.delete" },
  { "F2", "annotate.rename" },
  { "<Control>z", "annotate.undo" },
  { "<Control><Shift>z <Control>y", "annotate.redo" },
  { "<Control>s", "annotate.save" },
  { "<Control><Shift>s", "annotate.save-as" },
  { "<Control>h", "annotate.versions" },
  { "<Control>i", "annotate.import" },
  { "<Control>e", "annotate.export" },
  { "<Control>r", "annotate.render" },
  { "<Control><Shift>h", "annotate.hide-faces" },
  { "<Control>m", "annotate.motion" },
  { NULL },
};
/* clang-format on */

LmpEditor *
lmp_annotate_view_get_editor (LmpView *view)
{
  return LMP_ANNOTATE_VIEW (view)->editor;
}

LmpDocument *
lmp_annotate_view_get_document (LmpView *view)
{
  return lmp_editor_get_document (LMP_ANNOTATE_VIEW (view)->editor);
}

static char *
describe_saving (LmpDocument *document)
{
  if (lmp_document_get_error (document) != NULL)
    return g_strdup (_ ("Not saved"));
  if (lmp_document_get_path (document) != NULL)
    return lmp_text_for_file (lmp_document_get_path (document));
  return g_strdup (lmp_document_needs_name (document) ? _ ("Unnamed project") : "");
}

static void
describe_step (GtkWidget *button, const char *verb, const LmpStep *step)
{
  g_autofree char *text =
      step != NULL ? g_strdup_printf ("%s: %s", verb, step->label) : g_strdup (verb);

  if (g_strcmp0 (gtk_widget_get_tooltip_text (button), text) != 0)
    gtk_widget_set_tooltip_text (button, text);
}

static void
on_changed (LmpAnnotateView *self)
{
  LmpView *view = LMP_VIEW (self);
  LmpDocument *document = lmp_editor_get_document (self->editor);
  gboolean has_tracks =
      document != NULL && lmp_annotation_count_tracks (lmp_document_get_annotation (document)) > 0;
  g_autofree char *subtitle = document != NULL ? describe_saving (document) : g_strdup ("");

  lmp_commands_update (self->editor);
  lmp_view_enable_action (view, "classes", document != NULL);
  lmp_view_enable_action (view, "versions", document != NULL);
  lmp_view_enable_action (view, "import", document != NULL);
  lmp_view_enable_action (view, "import-folder", document != NULL);
  lmp_view_enable_action (view, "export", has_tracks);
  lmp_view_enable_action (view, "render", has_tracks);
  gtk_stack_set_visible_child_name (self->stack, document != NULL ? "file" : "live");
  gtk_widget_set_visible (self->annotate_bottom, document != NULL);
  gtk_widget_set_visible (self->annotate_tools, document != NULL);
  g_object_set (self, "subtitle", subtitle, NULL);
  if (document != NULL) {
    describe_step (self->undo_button, _ ("Undo"), lmp_document_get_undo (document));
    describe_step (self->redo_button, _ ("Redo"), lmp_document_get_redo (document));
  }
  lmp_view_redraw (view);
}

static void
on_record_toggled (GtkToggleButton *button)
{
  gtk_button_set_label (GTK_BUTTON (button), gtk_toggle_button_get_active (button)
                                                 ? _ ("Stop Recording")
                                                 : _ ("Start Recording"));
}

/* A drag belongs to the document in which it began. */
static void
on_replacing (LmpView *view)
{
  if (lmp_view_is_current (view))
    lmp_picture_cancel_drag (lmp_view_get_picture (view));
}

static void
source_changed (LmpView *view)
{
  lmp_files_source_changed (LMP_ANNOTATE_VIEW (view)->files);
}

static void
confirm_leave (LmpView *view, GTask *answer)
{
  lmp_tracking_stop (LMP_ANNOTATE_VIEW (view)->tracking);
  lmp_filling_confirm_leave (LMP_ANNOTATE_VIEW (view)->filling, answer);
}

static void
open_file (LmpView *view, const char *path)
{
  lmp_files_open_file (LMP_ANNOTATE_VIEW (view)->files, path);
}

static void
enter (LmpView *view)
{
  /* The frame may have moved on meanwhile. */
  lmp_editor_refresh (LMP_ANNOTATE_VIEW (view)->editor);
  lmp_editor_resume (LMP_ANNOTATE_VIEW (view)->editor);
  gtk_widget_add_css_class (GTK_WIDGET (lmp_view_get_window (view)), "annotating");
}

static void
leave (LmpView *view)
{
  gtk_widget_remove_css_class (GTK_WIDGET (lmp_view_get_window (view)), "annotating");
}

static void
draw (LmpView *view, const LmpCanvas *canvas)
{
  LmpAnnotateView *self = LMP_ANNOTATE_VIEW (view);

  lmp_toast_margin_update (lmp_view_get_window (view));
  if (lmp_editor_get_document (self->editor) != NULL) {
    lmp_motion_panel_draw (self->motion_panel, canvas);
    lmp_box_tool_draw (&self->tool, canvas);
  }
}

static void
pointer (LmpView *view, const LmpPointer *event)
{
  LmpAnnotateView *self = LMP_ANNOTATE_VIEW (view);

  if (lmp_editor_get_document (self->editor) != NULL &&
      !lmp_motion_panel_pointer (self->motion_panel, event, &self->tool))
    lmp_box_tool_pointer (&self->tool, event);
}

static void
escape (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  LmpAnnotateView *self = view;

  if (lmp_motion_panel_escape (self->motion_panel))
    return;
  if (!lmp_tracking_stop (self->tracking) && !lmp_find_bar_stop (self->find_bar))
    lmp_editor_select (self->editor, 0);
}

static void
nudge (GSimpleAction *action, GVariant *steps, gpointer view)
{
  int dx, dy;

  g_variant_get (steps, "(ii)", &dx, &dy);
  lmp_box_tool_nudge (&LMP_ANNOTATE_VIEW (view)->tool, dx, dy,
                      g_str_equal (g_action_get_name (G_ACTION (action)), "resize"));
}

static void
edit_classes (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  lmp_classes_dialog_present (LMP_ANNOTATE_VIEW (view)->editor);
}

static void
list_versions (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  lmp_versions_dialog_present (LMP_ANNOTATE_VIEW (view)->editor);
}

static void
import_boxes (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  lmp_importing_start (LMP_ANNOTATE_VIEW (view)->editor, FALSE);
}

static void
import_folder (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  lmp_importing_start (LMP_ANNOTATE_VIEW (view)->editor, TRUE);
}

static void
export_boxes (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  lmp_filling_await (LMP_ANNOTATE_VIEW (view)->filling, lmp_export_dialog_present);
}

static void
present_motion_export (LmpEditor *editor)
{
  lmp_export_dialog_present_as (editor, "motion");
}

static void
export_motion (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  lmp_filling_await (LMP_ANNOTATE_VIEW (view)->filling, present_motion_export);
}

static void
present_hiding (LmpEditor *editor)
{
  lmp_faces_panel_save (LMP_ANNOTATE_VIEW (lmp_editor_get_view (editor))->faces_panel);
}

static void
save_hidden (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  lmp_filling_await (LMP_ANNOTATE_VIEW (view)->filling, present_hiding);
}

static void
render (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  lmp_filling_await (LMP_ANNOTATE_VIEW (view)->filling, lmp_render_dialog_present);
}

static void
lmp_annotate_view_constructed (GObject *object)
{
  static const GActionEntry entries[] = {
    { "classes", edit_classes },    { "versions", list_versions },
    { "import", import_boxes },     { "import-folder", import_folder },
    { "export", export_boxes },     { "render", render },
    { "escape", escape },           { "move", nudge, "(ii)" },
    { "resize", nudge, "(ii)" },    { "export-motion", export_motion },
    { "save-hidden", save_hidden },
  };
  LmpAnnotateView *self = LMP_ANNOTATE_VIEW (object);

  G_OBJECT_CLASS (lmp_annotate_view_parent_class)->constructed (object);
  self->editor = lmp_editor_new (LMP_VIEW (self));
  self->files = lmp_files_new (self->editor);
  self->tool.editor = self->editor;
  self->tool.painter = lmp_box_painter_new (self->editor);
  lmp_view_add_actions (LMP_VIEW (self), entries, G_N_ELEMENTS (entries));
  lmp_commands_add (self->editor);
  lmp_selecting_add (self->editor);
  lmp_copying_add (self->editor);
  lmp_points_add (self->editor);
  lmp_context_menu_add (self->editor);
  lmp_saving_add (self->editor);
  lmp_tracking_set_editor (self->tracking, self->editor);
  lmp_filling_set_editor (self->filling, self->editor);
  lmp_review_bar_set_editor (self->review_bar, self->editor);
  lmp_find_bar_set_editor (self->find_bar, self->editor);
  lmp_inspector_set_editor (self->inspector, self->editor);
  lmp_faces_panel_set_editor (self->faces_panel, self->editor);
  lmp_motion_panel_set_editor (self->motion_panel, self->editor);
  /* One of the two is open at most, and their box shows with it. */
  g_object_bind_property (self->motion_panel, "visible",
                          gtk_widget_get_parent (GTK_WIDGET (self->faces_panel)), "visible", 0);
  lmp_timeline_set_editor (self->timeline, self->editor);
  g_signal_connect_swapped (self->editor, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (self->editor, "replacing", G_CALLBACK (on_replacing), self);
  lmp_editor_set_document (self->editor, NULL);
}

static void
lmp_annotate_view_dispose (GObject *object)
{
  LmpAnnotateView *self = LMP_ANNOTATE_VIEW (object);

  if (self->files != NULL)
    g_object_run_dispose (G_OBJECT (self->files));
  g_clear_object (&self->files);
  g_clear_pointer (&self->tool.painter, lmp_box_painter_free);
  g_clear_object (&self->editor);
  G_OBJECT_CLASS (lmp_annotate_view_parent_class)->dispose (object);
}

static void
lmp_annotate_view_class_init (LmpAnnotateViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  LmpViewClass *view_class = LMP_VIEW_CLASS (class);

  G_OBJECT_CLASS (class)->constructed = lmp_annotate_view_constructed;
  G_OBJECT_CLASS (class)->dispose = lmp_annotate_view_dispose;

  view_class->name = "annotate";
  view_class->title = N_ ("Annotate");
  view_class->icon_name = "document-edit-symbolic";
  view_class->shortcuts = shortcuts;
  view_class->file_pattern = "*" LMP_PROJECT_SUFFIX;
  view_class->source_changed = source_changed;
  view_class->confirm_leave = confirm_leave;
  view_class->open_file = open_file;
  view_class->enter = enter;
  view_class->leave = leave;
  view_class->draw = draw;
  view_class->pointer = pointer;

  g_type_ensure (LMP_TYPE_TRACKING);
  g_type_ensure (LMP_TYPE_FILLING);
  g_type_ensure (LMP_TYPE_REVIEW_BAR);
  g_type_ensure (LMP_TYPE_FIND_BAR);
  g_type_ensure (LMP_TYPE_INSPECTOR);
  g_type_ensure (LMP_TYPE_FACES_PANEL);
  g_type_ensure (LMP_TYPE_MOTION_PANEL);
  g_type_ensure (LMP_TYPE_TIMELINE);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/limpet/Limpet/annotate/view.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpAnnotateView, stack);
  gtk_widget_class_bind_template_child (widget_class, LmpAnnotateView, tracking);
  gtk_widget_class_bind_template_child (widget_class, LmpAnnotateView, filling);
  gtk_widget_class_bind_template_child (widget_class, LmpAnnotateView, review_bar);
  gtk_widget_class_bind_template_child (widget_class, LmpAnnotateView, find_bar);
  gtk_widget_class_bind_template_child (widget_class, LmpAnnotateView, inspector);
  gtk_widget_class_bind_template_child (widget_class, LmpAnnotateView, faces_panel);
  gtk_widget_class_bind_template_child (widget_class, LmpAnnotateView, motion_panel);
  gtk_widget_class_bind_template_child (widget_class, LmpAnnotateView, timeline);
  gtk_widget_class_bind_template_child (widget_class, LmpAnnotateView, annotate_bottom);
  gtk_widget_class_bind_template_child (widget_class, LmpAnnotateView, annotate_tools);
  gtk_widget_class_bind_template_child (widget_class, LmpAnnotateView, undo_button);
  gtk_widget_class_bind_template_child (widget_class, LmpAnnotateView, redo_button);
  gtk_widget_class_bind_template_callback (widget_class, on_record_toggled);
}

static void
lmp_annotate_view_init (LmpAnnotateView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
