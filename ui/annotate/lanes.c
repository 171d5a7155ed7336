#include "ui/annotate/lanes.h"

#include <math.h>

#include "ui/annotate/context-menu.h"
#include "ui/annotate/lane-painter.h"
#include "ui/annotate/selecting.h"

#define LEAST_WIDTH 120
#define LEAST_FRAMES_IN_SIGHT 20
#define WHEEL_ZOOM 1.4
#define WHEEL_PAGES 0.1
/* A click this near a hand-placed box, in pixels, goes to it. */
#define SNAP_REACH 5

typedef enum {
  PRESSED,
  SCRUBBING,
  MOVING_IN,
  MOVING_OUT,
  PICKED, /* with Ctrl or Shift, which leaves the frame as it is */
} Drag;

struct _LmpLanes {
  GtkDrawingArea parent;

  LmpEditor *editor;
  GtkAdjustment *frames, *rows; /* in frames, and in lanes */
  double pointer_x;
  Drag drag;
  int wanted; /* lanes */
  guint fit_source;

  GHashTable *summaries; /* by id, of the lanes that have been painted */
  guint64 revision;      /* the editor's, for which they hold */

  /* As last seen, to scroll only when they change. */
  gint64 position;
  guint selected;
};

G_DEFINE_FINAL_TYPE (LmpLanes, lmp_lanes, GTK_TYPE_DRAWING_AREA)

static double
get_scale (LmpLanes *self)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self)) - 2 * LMP_LANE_MARGIN;

  return MAX (width, 1) / MAX (gtk_adjustment_get_page_size (self->frames), 1);
}

static double
to_frame (LmpLanes *self, double x)
{
  return gtk_adjustment_get_value (self->frames) + (x - LMP_LANE_MARGIN) / get_scale (self);
}

static GBytes *
get_summary (LmpLanes *self, const LmpLanePainter *painter, const LmpTrack *track)
{
  GBytes *summary = g_hash_table_lookup (self->summaries, GUINT_TO_POINTER (track->id));

  if (summary == NULL) {
    summary = lmp_summarise_lane (painter, track);
    g_hash_table_insert (self->summaries, GUINT_TO_POINTER (track->id), summary);
  }
  return summary;
}

static void
forget_summaries (LmpLanes *self)
{
  g_hash_table_remove_all (self->summaries);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused)
{
  LmpLanes *self = LMP_LANES (area);
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  LmpLanePainter painter = { GTK_WIDGET (self), cr, gtk_adjustment_get_value (self->frames),
                             get_scale (self) };
  guint first_row = lround (gtk_adjustment_get_value (self->rows));
  gint64 in, out;

  if (annotation == NULL)
    return;
  lmp_paint_ruler (&painter, lmp_annotation_get_clip (annotation)->frames);
  for (guint i = first_row; i < lmp_annotation_count_tracks (annotation); i++) {
    const LmpTrack *track = lmp_annotation_get_track (annotation, i);
    double top = LMP_RULER_HEIGHT + (i - first_row) * LMP_LANE_HEIGHT;
    LmpLaneStyle style = { track->id, lmp_editor_is_selected (self->editor, track->id),
                           lmp_editor_is_hidden (self->editor, track->id) };

    if (top >= height)
      break;
    lmp_paint_lane (&painter, top, get_summary (self, &painter, track), &style);
  }
  if (lmp_editor_get_range (self->editor, &in, &out))
    lmp_paint_range (&painter, in, out);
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

int
lmp_lanes_count_in_sight (LmpLanes *self)
{
  int height = gtk_widget_get_height (GTK_WIDGET (self));

  return height > 0 ? MAX ((height - LMP_RULER_HEIGHT) / LMP_LANE_HEIGHT, 1) : self->wanted;
}

static void
fit_rows (LmpLanes *self, guint count)
{
  int page = lmp_lanes_count_in_sight (self);

  if (count != gtk_adjustment_get_upper (self->rows) ||
      page != gtk_adjustment_get_page_size (self->rows))
    gtk_adjustment_configure (self->rows, gtk_adjustment_get_value (self->rows), 0, count, 1, page,
                              page);
}

static void
fit_to_height (gpointer lanes)
{
  LmpLanes *self = lanes;

  self->fit_source = 0;
  fit_rows (self, gtk_adjustment_get_upper (self->rows));
}

/* Other widgets follow the rows, and must not change in the middle of a layout. */
static void
on_resize (GtkDrawingArea *area, int width, int height)
{
  LmpLanes *self = LMP_LANES (area);

  g_hash_table_remove_all (self->summaries);
  if (self->fit_source == 0 && self->rows != NULL)
    self->fit_source = g_idle_add_once (fit_to_height, self);
}

void
lmp_lanes_set_wanted (LmpLanes *self, int count)
{
  self->wanted = MAX (count, LMP_LEAST_LANES);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = LEAST_WIDTH;
  if (orientation == GTK_ORIENTATION_VERTICAL) {
    *minimum = LMP_RULER_HEIGHT + LMP_LEAST_LANES * LMP_LANE_HEIGHT;
    *natural = LMP_RULER_HEIGHT + LMP_LANES (widget)->wanted * LMP_LANE_HEIGHT;
  }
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
  fit_rows (self, count);
  if (self->revision != lmp_editor_get_revision (self->editor))
    forget_summaries (self);
  self->revision = lmp_editor_get_revision (self->editor);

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
  double row =
      round (gtk_adjustment_get_value (self->rows)) + (y - LMP_RULER_HEIGHT) / LMP_LANE_HEIGHT;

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

/* Which of the in and out points is at @x, @y in the ruler; PRESSED for neither. */
static Drag
find_point (LmpLanes *self, double x, double y)
{
  double frame = to_frame (self, x), reach = SNAP_REACH / get_scale (self);
  gint64 in, out;

  if (y >= LMP_RULER_HEIGHT || !lmp_editor_get_range (self->editor, &in, &out) ||
      fmin (fabs (frame - in), fabs (frame - out - 1)) > reach)
    return PRESSED;
  return frame < (in + out + 1) / 2.0 ? MOVING_IN : MOVING_OUT;
}

static void
on_drag_begin (LmpLanes *self, double x, double y, GtkEventController *drag)
{
  const LmpTrack *track = find_track (self, y);
  guint id = track != NULL ? track->id : 0;
  GdkModifierType keys = gtk_event_controller_get_current_event_state (drag);

  self->drag =
      id != 0 && (keys & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)) ? PICKED : find_point (self, x, y);
  gtk_widget_grab_focus (GTK_WIDGET (lmp_view_get_picture (lmp_editor_get_view (self->editor))));
  if (self->drag == PRESSED)
    lmp_editor_seek (self->editor, snap (self, track, x));
  if (id != 0)
    lmp_selecting_click (self->editor, id, keys);
}

static void
on_drag_update (LmpLanes *self, double dx, double dy, GtkGestureDrag *drag)
{
  double x, y, right = gtk_widget_get_width (GTK_WIDGET (self)) - LMP_LANE_MARGIN - 1;
  gint64 in, out;

  gtk_gesture_drag_get_start_point (drag, &x, &y);
  if (self->drag == PRESSED && fabs (dx) > 1)
    self->drag = SCRUBBING;
  if (self->drag == PRESSED || self->drag == PICKED ||
      lmp_editor_get_document (self->editor) == NULL)
    return;

  gint64 frame = floor (to_frame (self, CLAMP (x + dx, LMP_LANE_MARGIN, right)));
  if (x + dx > right)
    frame = ceil (to_frame (self, right + 1)) - 1;
  lmp_editor_get_range (self->editor, &in, &out);
  if (self->drag == MOVING_IN)
    lmp_editor_set_range (self->editor, MIN (frame, out), out);
  else if (self->drag == MOVING_OUT)
    lmp_editor_set_range (self->editor, in, MAX (frame, in));
  lmp_editor_scrub (self->editor, frame);
}

/* The menu's items act on the frame on show, so it goes to the one that was clicked. */
static void
on_menu (LmpLanes *self, int presses, double x, double y)
{
  const LmpTrack *track = find_track (self, y);
  guint id = track != NULL ? track->id : 0;

  lmp_editor_seek (self->editor, snap (self, track, x));
  if (id != 0)
    lmp_selecting_point_at (self->editor, id);
  lmp_context_menu_show (self->editor, id != 0 ? LMP_MENU_LANE : LMP_MENU_RULER, GTK_WIDGET (self),
                         x, y);
}

static void
on_motion (LmpLanes *self, double x, double y)
{
  gboolean is_on_point = find_point (self, x, y) != PRESSED;

  self->pointer_x = MAX (x, LMP_LANE_MARGIN);
  if (is_on_point != (gtk_widget_get_cursor (GTK_WIDGET (self)) != NULL))
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), is_on_point ? "ew-resize" : NULL);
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
watch (LmpLanes *self, GtkAdjustment **place, GtkAdjustment *adjustment, GCallback callback)
{
  *place = g_object_ref (adjustment);
  g_signal_connect_object (adjustment, "notify", callback, self, G_CONNECT_SWAPPED);
}

void
lmp_lanes_set_up (LmpLanes *self, LmpEditor *editor, GtkAdjustment *frames, GtkAdjustment *rows)
{
  self->editor = editor;
  watch (self, &self->frames, frames, G_CALLBACK (forget_summaries));
  watch (self, &self->rows, rows, G_CALLBACK (gtk_widget_queue_draw));
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
}

static void
lmp_lanes_dispose (GObject *object)
{
  g_clear_handle_id (&LMP_LANES (object)->fit_source, g_source_remove);
  g_clear_object (&LMP_LANES (object)->frames);
  g_clear_object (&LMP_LANES (object)->rows);
  G_OBJECT_CLASS (lmp_lanes_parent_class)->dispose (object);
}

static void
lmp_lanes_finalize (GObject *object)
{
  g_hash_table_unref (LMP_LANES (object)->summaries);
  G_OBJECT_CLASS (lmp_lanes_parent_class)->finalize (object);
}

static void
lmp_lanes_class_init (LmpLanesClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_lanes_dispose;
  G_OBJECT_CLASS (class)->finalize = lmp_lanes_finalize;
  GTK_DRAWING_AREA_CLASS (class)->resize = on_resize;
  widget_class->measure = measure;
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
  GtkEventController *menu = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *wheel =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

  self->wanted = LMP_LEAST_LANES;
  self->summaries = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_bytes_unref);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (menu), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped (menu, "released", G_CALLBACK (on_menu), self);
  gtk_widget_add_controller (GTK_WIDGET (self), menu);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (wheel, "scroll", G_CALLBACK (on_scroll), self);
  gtk_widget_add_controller (GTK_WIDGET (self), drag);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), wheel);
}
