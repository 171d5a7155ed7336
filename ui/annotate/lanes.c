#include "ui/annotate/lanes.h"

#include <math.h>

#include "ui/annotate/lane-painter.h"

#define LANES_IN_SIGHT 5
#define END_MARGIN 8
#define LEAST_FRAMES_IN_SIGHT 20
#define WHEEL_ZOOM 1.4
#define WHEEL_PAGES 0.1
/* A click this near a hand-placed box, in pixels, goes to it. */
#define SNAP_REACH 5

struct _LmpLanes {
  GtkDrawingArea parent;

  LmpEditor *editor;
  GtkAdjustment *frames, *rows; /* in frames, and in lanes */
  double pointer_x;
  gboolean scrubbing; /* a press has become a drag */

  /* As last seen, to scroll only when they change. */
  gint64 position;
  guint selected;
};

G_DEFINE_FINAL_TYPE (LmpLanes, lmp_lanes, GTK_TYPE_DRAWING_AREA)

static double
get_scale (LmpLanes *self)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self)) - LMP_NAME_WIDTH - END_MARGIN;

  return MAX (width, 1) / MAX (gtk_adjustment_get_page_size (self->frames), 1);
}

static double
to_frame (LmpLanes *self, double x)
{
  return gtk_adjustment_get_value (self->frames) + (x - LMP_NAME_WIDTH) / get_scale (self);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused)
{
  LmpLanes *self = LMP_LANES (area);
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  LmpLanePainter painter = { GTK_WIDGET (self), cr, gtk_adjustment_get_value (self->frames),
                             get_scale (self) };
  double first_row = gtk_adjustment_get_value (self->rows);

  if (annotation == NULL)
    return;
  lmp_paint_ruler (&painter, lmp_annotation_get_clip (annotation)->frames);
  cairo_save (cr);
  cairo_rectangle (cr, 0, LMP_RULER_HEIGHT, width, height);
  cairo_clip (cr);
  for (guint i = first_row; i < lmp_annotation_count_tracks (annotation); i++) {
    const LmpTrack *track = lmp_annotation_get_track (annotation, i);
    double top = LMP_RULER_HEIGHT + round ((i - first_row) * LMP_LANE_HEIGHT);
    if (top >= height)
      break;
    g_autofree char *name = lmp_annotation_describe_track (annotation, track);
    lmp_paint_lane (&painter, top, track, name,
                    track->id == lmp_editor_get_selected (self->editor));
  }
  cairo_restore (cr);
  lmp_paint_playhead (&painter, lmp_editor_get_position (self->editor));
}

static void
show_frames (LmpLanes *self, double first, double count, double all)
{
  gtk_adjustment_configure (self->frames, first, 0, all, count * WHEEL_PAGES, count, count);
}

static void
zoom_about (LmpLanes *self, double frame, double factor)
{
  double all = gtk_adjustment_get_upper (self->frames),
         old = gtk_adjustment_get_page_size (self->frames);
  double count = CLAMP (old / factor, MIN (LEAST_FRAMES_IN_SIGHT, all), all);

  if (old > 0)
    show_frames (self, frame - (frame - gtk_adjustment_get_value (self->frames)) * count / old,
                 count, all);
}

void
lmp_lanes_zoom (LmpLanes *self, double factor)
{
  zoom_about (self, self->position + 0.5, factor);
  gtk_adjustment_clamp_page (self->frames, self->position, self->position + 1);
}

static void
on_changed (LmpLanes *self)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  guint count = annotation != NULL ? lmp_annotation_count_tracks (annotation) : 0;
  gint64 frames = annotation != NULL ? lmp_annotation_get_clip (annotation)->frames : 0;
  gint64 position = lmp_editor_get_position (self->editor);
  guint selected = lmp_editor_get_selected (self->editor);

  if (frames != gtk_adjustment_get_upper (self->frames))
    show_frames (self, 0, frames, frames);
  if (count != gtk_adjustment_get_upper (self->rows))
    gtk_adjustment_configure (self->rows, gtk_adjustment_get_value (self->rows), 0, count, 1,
                              LANES_IN_SIGHT, LANES_IN_SIGHT);

  double first = gtk_adjustment_get_value (self->frames),
         page = gtk_adjustment_get_page_size (self->frames);
  if (position != self->position && (position + 1 <= first || position >= first + page))
    gtk_adjustment_set_value (self->frames, position - page / 2);
  for (guint i = 0; selected != self->selected && i < count; i++) {
    if (lmp_annotation_get_track (annotation, i)->id == selected)
      gtk_adjustment_clamp_page (self->rows, i, i + 1);
  }
  self->position = position;
  self->selected = selected;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static const LmpTrack *
find_track (LmpLanes *self, double y)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  double row = gtk_adjustment_get_value (self->rows) + (y - LMP_RULER_HEIGHT) / LMP_LANE_HEIGHT;

  return y >= LMP_RULER_HEIGHT && row < lmp_annotation_count_tracks (annotation)
             ? lmp_annotation_get_track (annotation, row)
             : NULL;
}

static gint64
snap (LmpLanes *self, const LmpTrack *track, double x)
{
  double frame = to_frame (self, x), reach = SNAP_REACH / get_scale (self);
  gint64 best = floor (frame);

  for (int direction = -1; track != NULL && direction <= 1; direction += 2) {
    const LmpMark *key =
        lmp_track_find (track, floor (frame), direction, LMP_MARKS (LMP_MARK_PLACED));
    if (key != NULL && fabs (key->frame + 0.5 - frame) < reach) {
      reach = fabs (key->frame + 0.5 - frame);
      best = key->frame;
    }
  }
  return best;
}

static void
on_drag_begin (LmpLanes *self, double x, double y)
{
  const LmpTrack *track = find_track (self, y);
  gint64 first, last, frame = lmp_editor_get_frame (self->editor);

  self->scrubbing = FALSE;
  gtk_widget_grab_focus (GTK_WIDGET (lmp_view_get_picture (lmp_editor_get_view (self->editor))));
  if (x >= LMP_NAME_WIDTH - SNAP_REACH)
    lmp_editor_seek (self->editor, snap (self, track, x));
  else if (track != NULL && lmp_track_get_span (track, &first, &last) &&
           (frame < first || frame > last))
    lmp_editor_seek (self->editor, CLAMP (frame, first, last));
  if (track != NULL)
    lmp_editor_select (self->editor, track->id);
}

static void
on_drag_update (LmpLanes *self, double dx, double dy, GtkGestureDrag *drag)
{
  double x, y, right = gtk_widget_get_width (GTK_WIDGET (self)) - END_MARGIN - 1;

  gtk_gesture_drag_get_start_point (drag, &x, &y);
  self->scrubbing |= x >= LMP_NAME_WIDTH - SNAP_REACH && fabs (dx) > 1;
  if (self->scrubbing && lmp_editor_get_document (self->editor) != NULL)
    lmp_editor_scrub (self->editor, floor (to_frame (self, CLAMP (x + dx, LMP_NAME_WIDTH, right))));
}

static void
on_motion (LmpLanes *self, double x, double y)
{
  self->pointer_x = MAX (x, LMP_NAME_WIDTH);
}

static void
scroll (GtkAdjustment *adjustment, double steps)
{
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) +
                                            steps * gtk_adjustment_get_step_increment (adjustment));
}

static gboolean
on_scroll (LmpLanes *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType keys =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));

  if (gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_SURFACE) {
    dx /= LMP_LANE_HEIGHT;
    dy /= LMP_LANE_HEIGHT;
  }
  if (keys & GDK_CONTROL_MASK) {
    zoom_about (self, to_frame (self, self->pointer_x), pow (WHEEL_ZOOM, -dy));
  } else {
    scroll (self->frames, dx);
    scroll (keys & GDK_SHIFT_MASK ? self->frames : self->rows, dy);
  }
  return GDK_EVENT_STOP;
}

static void
watch (LmpLanes *self, GtkAdjustment **place, GtkAdjustment *adjustment)
{
  *place = g_object_ref (adjustment);
  g_signal_connect_object (adjustment, "notify", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
}

void
lmp_lanes_set_up (LmpLanes *self, LmpEditor *editor, GtkAdjustment *frames, GtkAdjustment *rows)
{
  self->editor = editor;
  watch (self, &self->frames, frames);
  watch (self, &self->rows, rows);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
}

static void
lmp_lanes_dispose (GObject *object)
{
  g_clear_object (&LMP_LANES (object)->frames);
  g_clear_object (&LMP_LANES (object)->rows);
  G_OBJECT_CLASS (lmp_lanes_parent_class)->dispose (object);
}

static void
lmp_lanes_class_init (LmpLanesClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_lanes_dispose;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Up, 0, "annotate.select", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Down, 0, "annotate.select", "i", 1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, 0, "win.step", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Right, 0, "win.step", "i", 1);
}

static void
lmp_lanes_init (LmpLanes *self)
{
  GtkEventController *drag = GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ());
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *wheel =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

  gtk_drawing_area_set_content_width (GTK_DRAWING_AREA (self), 2 * LMP_NAME_WIDTH);
  gtk_drawing_area_set_content_height (GTK_DRAWING_AREA (self),
                                       LMP_RULER_HEIGHT + LANES_IN_SIGHT * LMP_LANE_HEIGHT);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (wheel, "scroll", G_CALLBACK (on_scroll), self);
  gtk_widget_add_controller (GTK_WIDGET (self), drag);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), wheel);
}
