#include "ui/picture/picture.h"

#include <math.h>

/* In widget pixels. */
#define DRAG_THRESHOLD 4
#define HANDLE_REACH 8

#define ZOOM_PER_NOTCH 1.25
#define TOUCHPAD_PIXELS_PER_NOTCH 30.0

struct _LmpPicture {
  GtkWidget parent_instance;

  GdkTexture *texture;
  GdkTexture *substitute;
  LmpViewport viewport;
  LmpPicture *partner; /* weak: the leader or the follower */

  GtkGesture *drag;
  gboolean dragging;       /* the pointer has moved too far for a click */
  double start_x, start_y; /* in frame pixels, so that zooming during a drag does no harm */
  double hover_x, hover_y;
  double panned_x, panned_y, pinched; /* how much of the gesture has been applied */
};

enum {
  PROP_MIRRORED = 1,
  PROP_ZOOM,
  N_PROPS
};
enum {
  DRAW,
  POINTER,
  N_SIGNALS
};

static GParamSpec *properties[N_PROPS];
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (LmpPicture, lmp_picture, GTK_TYPE_WIDGET)

static void
refresh (LmpPicture *self)
{
  lmp_viewport_pan (&self->viewport, 0, 0);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
share_with_partner (LmpPicture *self)
{
  LmpPicture *partner = self->partner;
  if (partner == NULL)
    return;

  LmpViewport viewport = self->viewport;
  viewport.width = partner->viewport.width;
  viewport.height = partner->viewport.height;
  partner->viewport = viewport;
  g_set_object (&partner->texture, self->texture);
  refresh (partner);
}

static void
viewport_changed (LmpPicture *self)
{
  refresh (self);
  share_with_partner (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_ZOOM]);
  if (self->partner != NULL)
    g_object_notify_by_pspec (G_OBJECT (self->partner), properties[PROP_ZOOM]);
}

static double
get_magnification (LmpPicture *self)
{
  return lmp_widget_get_magnification (GTK_WIDGET (self));
}

/* From the real pixels of an event. */
static void
to_frame (LmpPicture *self, double *x, double *y)
{
  *x /= get_magnification (self);
  *y /= get_magnification (self);
  lmp_viewport_to_frame (&self->viewport, x, y);
}

static void
zoom_at (LmpPicture *self, double factor, double x, double y)
{
  lmp_viewport_zoom (&self->viewport, factor, x / get_magnification (self),
                     y / get_magnification (self));
  viewport_changed (self);
}

/* @x and @y are in real pixels. */
static void
emit_pointer (LmpPicture *self, gpointer controller, LmpPointerPhase phase, double x, double y)
{
  if (self->texture == NULL)
    return;

  to_frame (self, &x, &y);
  LmpBox box = lmp_box_from_corners (self->start_x, self->start_y, x, y);
  LmpPointer pointer = {
    .phase = phase,
    .x = x,
    .y = y,
    .start_x = self->start_x,
    .start_y = self->start_y,
    .box = lmp_box_clip (&box, self->viewport.frame_width, self->viewport.frame_height),
    .reach = HANDLE_REACH / lmp_viewport_get_scale (&self->viewport),
    .modifiers = gtk_event_controller_get_current_event_state (controller) &
                 gtk_accelerator_get_default_mod_mask (),
  };
  g_signal_emit (self, signals[POINTER], 0, &pointer);
}

static void
emit_drag (LmpPicture *self, LmpPointerPhase phase, double dx, double dy)
{
  double x = 0, y = 0;

  gtk_gesture_drag_get_start_point (GTK_GESTURE_DRAG (self->drag), &x, &y);
  emit_pointer (self, self->drag, phase, x + dx, y + dy);
}

static void
on_drag_begin (LmpPicture *self, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  to_frame (self, &x, &y);
  self->start_x = x;
  self->start_y = y;
  self->dragging = FALSE;
}

static void
on_drag_update (LmpPicture *self, double dx, double dy)
{
  if (!self->dragging && hypot (dx, dy) >= DRAG_THRESHOLD) {
    self->dragging = TRUE;
    emit_drag (self, LMP_POINTER_DRAG_BEGIN, dx, dy);
  }
  if (self->dragging)
    emit_drag (self, LMP_POINTER_DRAG_UPDATE, dx, dy);
}

/* GTK also ends a gesture that was cancelled, but only a release completes one. */
static void
on_drag_end (LmpPicture *self, double dx, double dy)
{
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (self->drag));
  gboolean released = event != NULL && (gdk_event_get_event_type (event) == GDK_BUTTON_RELEASE ||
                                        gdk_event_get_event_type (event) == GDK_TOUCH_END);

  if (released)
    on_drag_update (self, dx, dy);
  if (self->dragging) {
    self->dragging = FALSE;
    emit_drag (self, released ? LMP_POINTER_DRAG_END : LMP_POINTER_DRAG_CANCEL, dx, dy);
  } else if (released) {
    emit_drag (self, LMP_POINTER_CLICK, dx, dy);
  }
}

static void
on_motion (LmpPicture *self, double x, double y, GtkEventController *controller)
{
  self->hover_x = x;
  self->hover_y = y;
  if (!gtk_gesture_is_active (self->drag))
    emit_pointer (self, controller, LMP_POINTER_HOVER, x, y);
}

static void
on_leave (LmpPicture *self, GtkEventController *controller)
{
  if (!gtk_gesture_is_active (self->drag))
    emit_pointer (self, controller, LMP_POINTER_LEAVE, self->hover_x, self->hover_y);
}

static void
on_pan_begin (LmpPicture *self)
{
  self->panned_x = self->panned_y = 0;
}

static void
on_pan_update (LmpPicture *self, double dx, double dy, GtkGestureSingle *gesture)
{
  if (gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_PRIMARY)
    return;
  lmp_picture_pan (self, dx - self->panned_x, dy - self->panned_y);
  self->panned_x = dx;
  self->panned_y = dy;
}

/* A wheel zooms. Two fingers on a touchpad pan, or zoom with Ctrl. */
static gboolean
on_scroll (LmpPicture *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  gboolean wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));

  if (wheel || modifiers & GDK_CONTROL_MASK)
    zoom_at (self, pow (ZOOM_PER_NOTCH, wheel ? -dy : -dy / TOUCHPAD_PIXELS_PER_NOTCH),
             self->hover_x, self->hover_y);
  else
    lmp_picture_pan (self, -dx, -dy);
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (LmpPicture *self)
{
  self->pinched = 1;
}

static void
on_pinch (LmpPicture *self, double scale, GtkGesture *gesture)
{
  double x, y;

  if (scale <= 0 || !gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    return;
  zoom_at (self, scale / self->pinched, x, y);
  self->pinched = scale;
}

static void
snapshot_frame (LmpPicture *self, GtkSnapshot *snapshot)
{
  LmpBox bounds = lmp_viewport_get_bounds (&self->viewport);
  gboolean mirrored = self->viewport.mirrored;
  float magnification = (float) get_magnification (self);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_scale (snapshot, magnification, magnification);
  gtk_snapshot_translate (
      snapshot, &GRAPHENE_POINT_INIT (mirrored ? bounds.x + bounds.w : bounds.x, bounds.y));
  gtk_snapshot_scale (snapshot, mirrored ? -1 : 1, 1);
  gtk_snapshot_append_texture (snapshot,
                               self->substitute != NULL ? self->substitute : self->texture,
                               &GRAPHENE_RECT_INIT (0, 0, bounds.w, bounds.h));
  gtk_snapshot_restore (snapshot);
}

static void
draw_overlay (LmpPicture *self, cairo_t *cr, const LmpViewport *viewport, gboolean is_scaled)
{
  PangoContext *pango = is_scaled ? lmp_widget_create_scalable_context (GTK_WIDGET (self))
                                  : g_object_ref (gtk_widget_get_pango_context (GTK_WIDGET (self)));
  LmpCanvas canvas = { cr, viewport, pango };

  g_signal_emit (self, signals[DRAW], 0, &canvas);
  g_object_unref (pango);
}

/* The overlay is rasterised on the CPU, so its node covers only what was drawn. */
static void
snapshot_overlay (LmpPicture *self, GtkSnapshot *snapshot)
{
  double magnification = get_magnification (self);
  cairo_surface_t *drawing = cairo_recording_surface_create (
      CAIRO_CONTENT_COLOR_ALPHA,
      &(cairo_rectangle_t){ 0, 0, gtk_widget_get_width (GTK_WIDGET (self)),
                            gtk_widget_get_height (GTK_WIDGET (self)) });
  cairo_t *overlay = cairo_create (drawing);
  LmpBox ink;

  cairo_scale (overlay, magnification, magnification);
  draw_overlay (self, overlay, &self->viewport, magnification > 1);
  cairo_destroy (overlay);
  cairo_recording_surface_ink_extents (drawing, &ink.x, &ink.y, &ink.w, &ink.h);
  if (ink.w > 0 && ink.h > 0) {
    cairo_t *cr = gtk_snapshot_append_cairo (
        snapshot, &GRAPHENE_RECT_INIT (ink.x - 1, ink.y - 1, ink.w + 2, ink.h + 2));
    cairo_set_source_surface (cr, drawing, 0, 0);
    cairo_paint (cr);
    cairo_destroy (cr);
  }
  cairo_surface_destroy (drawing);
}

static void
lmp_picture_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LmpPicture *self = LMP_PICTURE (widget);

  if (self->texture == NULL)
    return;
  snapshot_frame (self, snapshot);
  snapshot_overlay (self, snapshot);
}

static void
lmp_picture_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  LmpPicture *self = LMP_PICTURE (widget);

  self->viewport.width = MAX (width, 1) / get_magnification (self);
  self->viewport.height = MAX (height, 1) / get_magnification (self);
  lmp_viewport_pan (&self->viewport, 0, 0);
}

static void
lmp_picture_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  LmpPicture *self = LMP_PICTURE (object);

  if (id == PROP_MIRRORED)
    g_value_set_boolean (value, self->viewport.mirrored);
  else if (id == PROP_ZOOM)
    g_value_set_double (value, self->viewport.zoom);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
lmp_picture_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  LmpPicture *self = LMP_PICTURE (object);

  if (id != PROP_MIRRORED) {
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    return;
  }
  self->viewport.mirrored = g_value_get_boolean (value);
  viewport_changed (self);
}

static void
lmp_picture_dispose (GObject *object)
{
  LmpPicture *self = LMP_PICTURE (object);

  g_clear_object (&self->texture);
  g_clear_object (&self->substitute);
  g_clear_weak_pointer (&self->partner);
  G_OBJECT_CLASS (lmp_picture_parent_class)->dispose (object);
}

static void
lmp_picture_class_init (LmpPictureClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  object_class->get_property = lmp_picture_get_property;
  object_class->set_property = lmp_picture_set_property;
  object_class->dispose = lmp_picture_dispose;
  widget_class->snapshot = lmp_picture_snapshot;
  widget_class->size_allocate = lmp_picture_size_allocate;

  properties[PROP_MIRRORED] = g_param_spec_boolean ("mirrored", NULL, NULL, FALSE,
                                                    G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS);
  properties[PROP_ZOOM] = g_param_spec_double ("zoom", NULL, NULL, 1, G_MAXDOUBLE, 1,
                                               G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  signals[DRAW] = g_signal_new ("draw", LMP_TYPE_PICTURE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_POINTER);
  signals[POINTER] = g_signal_new ("pointer", LMP_TYPE_PICTURE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);

  gtk_widget_class_set_css_name (widget_class, "frame-picture");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static gpointer
add_controller (LmpPicture *self, gpointer controller)
{
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

static void
lmp_picture_init (LmpPicture *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->viewport = LMP_VIEWPORT_INIT;
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_hexpand (widget, TRUE);
  gtk_widget_set_vexpand (widget, TRUE);
  gtk_widget_set_cursor_from_name (widget, "crosshair");

  self->drag = add_controller (self, gtk_gesture_drag_new ());
  g_signal_connect_swapped (self->drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (self->drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (self->drag, "drag-end", G_CALLBACK (on_drag_end), self);

  GtkGestureSingle *pan = add_controller (self, gtk_gesture_drag_new ());
  gtk_gesture_single_set_button (pan, 0);
  g_signal_connect_swapped (pan, "drag-begin", G_CALLBACK (on_pan_begin), self);
  g_signal_connect_swapped (pan, "drag-update", G_CALLBACK (on_pan_update), self);

  GtkEventController *motion = add_controller (self, gtk_event_controller_motion_new ());
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);

  GtkEventController *scroll = add_controller (
      self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES));
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);

  GtkGesture *pinch = add_controller (self, gtk_gesture_zoom_new ());
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
}

void
lmp_picture_set_frame (LmpPicture *self, const LmpFrame *frame, GBytes *pixels)
{
  if (frame == NULL)
    lmp_picture_cancel_drag (self);
  g_clear_object (&self->texture);
  if (frame != NULL) {
    self->texture = gdk_memory_texture_new (
        frame->width, frame->height, GDK_MEMORY_B8G8R8A8_PREMULTIPLIED, pixels, 4 * frame->width);
    self->viewport.frame_width = frame->width;
    self->viewport.frame_height = frame->height;
    self->viewport.pixel_aspect = frame->pixel_aspect;
  }
  refresh (self);
  share_with_partner (self);
}

void
lmp_picture_set_substitute (LmpPicture *self, GdkTexture *texture)
{
  if (g_set_object (&self->substitute, texture))
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
lmp_picture_follow (LmpPicture *self, LmpPicture *leader)
{
  g_set_weak_pointer (&self->partner, leader);
  g_set_weak_pointer (&leader->partner, self);
  share_with_partner (leader);
}

LmpPicture *
lmp_picture_get_partner (LmpPicture *self)
{
  return self->partner;
}

double
lmp_picture_get_visible_aspect (LmpPicture *self)
{
  LmpBox visible = lmp_viewport_get_visible (&self->viewport);

  return self->texture != NULL ? visible.w / visible.h : 0;
}

void
lmp_picture_draw (LmpPicture *self, cairo_t *cr, double width, double height)
{
  LmpViewport viewport = lmp_viewport_crop (&self->viewport, width, height);
  LmpCanvas canvas = { cr, &viewport };

  cairo_rectangle (cr, 0, 0, width, height);
  cairo_clip (cr);
  lmp_canvas_draw_texture (&canvas, self->substitute != NULL ? self->substitute : self->texture);
  draw_overlay (self, cr, &viewport, TRUE);
}

const LmpViewport *
lmp_picture_get_viewport (LmpPicture *self)
{
  return &self->viewport;
}

void
lmp_picture_zoom (LmpPicture *self, double factor)
{
  lmp_viewport_zoom (&self->viewport, factor, self->viewport.width / 2.0,
                     self->viewport.height / 2.0);
  viewport_changed (self);
}

void
lmp_picture_zoom_to_fit (LmpPicture *self)
{
  self->viewport.zoom = 1;
  viewport_changed (self);
}

void
lmp_picture_pan (LmpPicture *self, double dx, double dy)
{
  lmp_viewport_pan (&self->viewport, dx / get_magnification (self), dy / get_magnification (self));
  viewport_changed (self);
}

gboolean
lmp_picture_cancel_drag (LmpPicture *self)
{
  if (!self->dragging)
    return FALSE;
  gtk_event_controller_reset (GTK_EVENT_CONTROLLER (self->drag));
  return TRUE;
}
