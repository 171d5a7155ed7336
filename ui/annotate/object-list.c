#include "ui/annotate/object-list.h"

#include <math.h>

#include "ui/annotate/context-menu.h"
#include "ui/annotate/lane-painter.h"
#include "ui/annotate/object-row.h"
#include "ui/annotate/selecting.h"

#define WIDTH 220

struct _LmpObjectList {
  GtkWidget parent;

  LmpEditor *editor;
  GtkAdjustment *rows;
};

G_DEFINE_FINAL_TYPE (LmpObjectList, lmp_object_list, GTK_TYPE_WIDGET)

/* The track in row @index of those in sight, or NULL. */
static const LmpTrack *
get_track (LmpObjectList *self, int index)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  guint place = lround (gtk_adjustment_get_value (self->rows)) + index;

  return annotation != NULL && index >= 0 && place < lmp_annotation_count_tracks (annotation)
             ? lmp_annotation_get_track (annotation, place)
             : NULL;
}

/* One more row than the page holds may be partly in sight. */
static void
update (LmpObjectList *self)
{
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self));
  const LmpTrack *track;

  for (int i = 0;
       i <= gtk_adjustment_get_page_size (self->rows) && (track = get_track (self, i)) != NULL;
       i++) {
    if (row == NULL) {
      row = lmp_object_row_new (self->editor);
      gtk_widget_set_parent (row, GTK_WIDGET (self));
    }
    lmp_object_row_show (LMP_OBJECT_ROW (row), track);
    gtk_widget_show (row);
    row = gtk_widget_get_next_sibling (row);
  }
  for (; row != NULL; row = gtk_widget_get_next_sibling (row))
    gtk_widget_hide (row);
}

/* A plain click also goes to the nearest frame of a track that is not on this one. */
static void
on_pressed (LmpObjectList *self, int presses, double x, double y, GtkEventController *click)
{
  const LmpTrack *track = get_track (self, floor (y / LMP_LANE_HEIGHT));
  GdkModifierType keys = gtk_event_controller_get_current_event_state (click);
  gint64 first, last, frame = lmp_editor_get_frame (self->editor);
  GtkWidget *under = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);

  if (under != NULL && gtk_widget_get_ancestor (under, GTK_TYPE_BUTTON) != NULL)
    return;
  gtk_widget_grab_focus (GTK_WIDGET (lmp_view_get_picture (lmp_editor_get_view (self->editor))));
  lmp_selecting_click (self->editor, track != NULL ? track->id : 0, keys);
  if (track == NULL || (keys & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)))
    return;
  if (presses == 2)
    gtk_widget_activate_action (GTK_WIDGET (self), "annotate.rename", NULL);
  else if (lmp_track_get_span (track, &first, &last) && (frame < first || frame > last))
    lmp_editor_seek (self->editor, CLAMP (frame, first, last));
}

static void
on_menu (LmpObjectList *self, int presses, double x, double y)
{
  const LmpTrack *track = get_track (self, floor (y / LMP_LANE_HEIGHT));

  if (track != NULL)
    lmp_selecting_point_at (self->editor, track->id);
  lmp_context_menu_show (self->editor, track != NULL ? LMP_MENU_ROW : LMP_MENU_BACKGROUND,
                         GTK_WIDGET (self), x, y);
}

static gboolean
on_scroll (LmpObjectList *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  if (gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_SURFACE)
    dy /= LMP_LANE_HEIGHT;
  gtk_adjustment_set_value (self->rows, gtk_adjustment_get_value (self->rows) + dy);
  return GDK_EVENT_STOP;
}

void
lmp_object_list_set_up (LmpObjectList *self, LmpEditor *editor, GtkAdjustment *rows)
{
  self->editor = editor;
  self->rows = g_object_ref (rows);
  g_signal_connect_object (rows, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (rows, "value-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

/* The lanes decide the height. */
static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? WIDTH : 0;
}

static void
size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  int top = 0;

  for (GtkWidget *row = gtk_widget_get_first_child (widget);
       row != NULL && gtk_widget_get_visible (row); row = gtk_widget_get_next_sibling (row)) {
    GtkRequisition least;

    gtk_widget_get_preferred_size (row, &least, NULL);
    gtk_widget_size_allocate (
        row,
        &(GtkAllocation){ 0, top + MIN (LMP_LANE_HEIGHT - least.height, 0) / 2,
                          MAX (width, least.width), MAX (LMP_LANE_HEIGHT, least.height) },
        -1);
    top += LMP_LANE_HEIGHT;
  }
}

static void
lmp_object_list_dispose (GObject *object)
{
  for (GtkWidget *row; (row = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL;)
    gtk_widget_unparent (row);
  g_clear_object (&LMP_OBJECT_LIST (object)->rows);
  G_OBJECT_CLASS (lmp_object_list_parent_class)->dispose (object);
}

static void
lmp_object_list_class_init (LmpObjectListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_object_list_dispose;
  widget_class->measure = measure;
  widget_class->size_allocate = size_allocate;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST);
}

static void
lmp_object_list_init (LmpObjectList *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkGesture *click = gtk_gesture_click_new (), *menu = gtk_gesture_click_new ();
  GtkEventController *wheel =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);

  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (menu), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (menu, "released", G_CALLBACK (on_menu), self);
  g_signal_connect_swapped (wheel, "scroll", G_CALLBACK (on_scroll), self);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (menu));
  gtk_widget_add_controller (widget, wheel);
}
