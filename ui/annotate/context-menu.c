#include "ui/annotate/context-menu.h"

#include <glib/gi18n.h>

#include "ui/annotate/grip.h"
#include "ui/annotate/selecting.h"
#include "ui/shell/open-menu.h"

#define POPOVER_KEY "lmp-context-menu"
#define PANNED_KEY "lmp-panned"
/* In widget pixels: a press that moves further is a pan. */
#define CLICK_REACH 4
#define MOST_LISTED 20

static const char *const menu_names[] = {
  [LMP_MENU_BOX] = "box_menu",   [LMP_MENU_BACKGROUND] = "background_menu",
  [LMP_MENU_LANE] = "lane_menu", [LMP_MENU_RULER] = "ruler_menu",
  [LMP_MENU_ROW] = "row_menu",
};

static void
list_classes (GMenu *menu, const LmpAnnotation *annotation)
{
  for (guint i = 0; i < MIN (lmp_annotation_count_classes (annotation), MOST_LISTED); i++)
    lmp_menu_append_named (menu, lmp_annotation_get_class (annotation, i), "annotate.class",
                           g_variant_new_int32 (i));
}

static GMenu *
make_menu (LmpEditor *editor, LmpMenuKind kind)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/app/limpet/Limpet/annotate/context-menu.ui");
  g_autofree char *name = g_strconcat (menu_names[kind], "_classes", NULL);
  GObject *classes = gtk_builder_get_object (builder, name);

  if (classes != NULL)
    list_classes (G_MENU (classes), lmp_editor_get_annotation (editor));
  return G_MENU (g_object_ref (gtk_builder_get_object (builder, menu_names[kind])));
}

/* A popover needs a parent with a layout manager, and one that lets go of it at the end. The last
 * one stays until the next opens, since its item is activated after it has closed. */
static void
pop_up (LmpEditor *editor, GMenu *menu, GtkWidget *widget, double x, double y)
{
  GtkWidget *parent =
      adw_application_window_get_content (ADW_APPLICATION_WINDOW (lmp_editor_get_window (editor)));
  GtkWidget *earlier = g_object_get_data (G_OBJECT (parent), POPOVER_KEY);
  GtkWidget *popover = gtk_popover_menu_new_from_model (G_MENU_MODEL (menu));

  if (earlier != NULL)
    gtk_widget_unparent (earlier);
  g_object_set_data (G_OBJECT (parent), POPOVER_KEY, popover);
  gtk_widget_translate_coordinates (widget, parent, x, y, &x, &y);
  gtk_widget_set_parent (popover, parent);
  gtk_widget_set_halign (popover, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &(GdkRectangle){ x, y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (popover));
}

void
lmp_context_menu_show (LmpEditor *editor, LmpMenuKind kind, GtkWidget *widget, double x, double y)
{
  g_autoptr (GMenu) menu = make_menu (editor, kind);

  pop_up (editor, menu, widget, x, y);
}

static int
compare_areas (gconstpointer first, gconstpointer second)
{
  const LmpBox *a = &((const LmpTrackMark *) first)->mark.box;
  const LmpBox *b = &((const LmpTrackMark *) second)->mark.box;

  return (a->w * a->h > b->w * b->h) - (a->w * a->h < b->w * b->h);
}

/* The boxes that are shown at @x, @y of the frame, the smallest first. */
static GArray *
list_boxes_at (LmpEditor *editor, double x, double y)
{
  GArray *marks = g_array_new (FALSE, FALSE, sizeof (LmpTrackMark));

  lmp_annotation_list (lmp_editor_get_annotation (editor), lmp_editor_get_frame (editor),
                       LMP_MARKS_WITH_BOX, marks);
  for (guint i = marks->len; i-- > 0;) {
    const LmpTrackMark *each = &g_array_index (marks, LmpTrackMark, i);

    if (lmp_editor_is_hidden (editor, each->track->id) || !lmp_grip_touches (&each->mark, x, y, 0))
      g_array_remove_index_fast (marks, i);
  }
  g_array_sort (marks, compare_areas);
  return marks;
}

/* A box that lies under others can be picked by name. */
static void
offer_others (LmpEditor *editor, GMenu *menu, const GArray *boxes)
{
  g_autoptr (GMenu) others = g_menu_new ();
  g_autoptr (GMenu) section = g_menu_new ();

  for (guint i = 0; i < MIN (boxes->len, MOST_LISTED); i++) {
    guint id = g_array_index (boxes, LmpTrackMark, i).track->id;
    g_autofree char *name = lmp_editor_describe (editor, id);

    lmp_menu_append_named (others, name, "annotate.pick", g_variant_new_uint32 (id));
  }
  g_menu_append_submenu (section, _ ("Select"), G_MENU_MODEL (others));
  g_menu_prepend_section (menu, NULL, G_MENU_MODEL (section));
}

/* The menu's items act on the frame on show, so that must stand still. */
static void
show_on_picture (LmpEditor *editor, LmpPicture *picture, double x, double y)
{
  double magnification = lmp_widget_get_magnification (GTK_WIDGET (picture));
  double frame_x = x / magnification, frame_y = y / magnification;

  lmp_editor_seek (editor, lmp_editor_get_frame (editor));
  lmp_viewport_to_frame (lmp_picture_get_viewport (picture), &frame_x, &frame_y);

  g_autoptr (GArray) boxes = list_boxes_at (editor, frame_x, frame_y);
  g_autoptr (GMenu) menu = make_menu (editor, boxes->len > 0 ? LMP_MENU_BOX : LMP_MENU_BACKGROUND);
  guint id = 0;
  for (guint i = 0; i < boxes->len; i++) {
    guint each = g_array_index (boxes, LmpTrackMark, i).track->id;

    if (id == 0 || (lmp_editor_is_selected (editor, each) && !lmp_editor_is_selected (editor, id)))
      id = each;
  }
  if (boxes->len > 1)
    offer_others (editor, menu, boxes);
  if (id != 0)
    lmp_selecting_point_at (editor, id);
  gtk_widget_grab_focus (GTK_WIDGET (picture));
  pop_up (editor, menu, GTK_WIDGET (picture), x, y);
}

static void
on_drag_begin (GObject *drag)
{
  g_object_set_data (drag, PANNED_KEY, NULL);
}

static void
on_drag_update (GObject *drag, double dx, double dy)
{
  if (dx * dx + dy * dy >= CLICK_REACH * CLICK_REACH)
    g_object_set_data (drag, PANNED_KEY, drag);
}

static void
on_drag_end (GtkGestureDrag *drag, double dx, double dy, LmpEditor *editor)
{
  LmpView *view = lmp_editor_get_view (editor);
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (drag));
  double x, y;

  on_drag_update (G_OBJECT (drag), dx, dy);
  if (event != NULL && gdk_event_get_event_type (event) == GDK_BUTTON_RELEASE &&
      g_object_get_data (G_OBJECT (drag), PANNED_KEY) == NULL && lmp_view_is_current (view) &&
      lmp_editor_get_document (editor) != NULL && !lmp_editor_is_held (editor) &&
      gtk_gesture_drag_get_start_point (drag, &x, &y))
    show_on_picture (editor, lmp_view_get_picture (view), x, y);
}

/* For the Menu key: at the selected box, or else in the middle of the picture. */
static void
show_for_selection (GSimpleAction *action, GVariant *parameter, gpointer editor)
{
  LmpPicture *picture = lmp_view_get_picture (lmp_editor_get_view (editor));
  const LmpViewport *viewport = lmp_picture_get_viewport (picture);
  double x = viewport->width / 2.0, y = viewport->height / 2.0;
  LmpMark mark = lmp_editor_get_mark (editor);
  guint id = lmp_editor_get_selected (editor);
  LmpMenuKind kind = id != 0 ? LMP_MENU_ROW : LMP_MENU_BACKGROUND;

  if (lmp_editor_get_document (editor) == NULL || lmp_editor_is_held (editor))
    return;
  lmp_editor_seek (editor, mark.frame);
  if (lmp_mark_has_box (&mark) && !lmp_editor_is_hidden (editor, id)) {
    kind = LMP_MENU_BOX;
    x = lmp_box_centre_x (&mark.box);
    y = lmp_box_centre_y (&mark.box);
    lmp_viewport_to_widget (viewport, &x, &y);
  }
  double magnification = lmp_widget_get_magnification (GTK_WIDGET (picture));
  lmp_context_menu_show (editor, kind, GTK_WIDGET (picture),
                         magnification * CLAMP (x, 0, viewport->width),
                         magnification * CLAMP (y, 0, viewport->height));
}

void
lmp_context_menu_add (LmpEditor *editor)
{
  static const GActionEntry entry = { "menu", show_for_selection };
  LmpView *view = lmp_editor_get_view (editor);
  GtkGesture *drag = gtk_gesture_drag_new ();

  g_action_map_add_action_entries (lmp_view_get_actions (view), &entry, 1, editor);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), GDK_BUTTON_SECONDARY);
  g_signal_connect (drag, "drag-begin", G_CALLBACK (on_drag_begin), NULL);
  g_signal_connect (drag, "drag-update", G_CALLBACK (on_drag_update), NULL);
  g_signal_connect_object (drag, "drag-end", G_CALLBACK (on_drag_end), editor, 0);
  gtk_widget_add_controller (GTK_WIDGET (lmp_view_get_picture (view)), GTK_EVENT_CONTROLLER (drag));
}
