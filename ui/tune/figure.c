#include "ui/tune/figure.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/picture/magnification.h"

/* A large figure has at least this much room, in logical pixels. */
#define LEAST_LARGE_WIDTH 300
#define LEAST_LARGE_HEIGHT 220

enum {
  PROP_TITLE = 1,
  PROP_CAPTION,
  PROP_CONTENT_HEIGHT,
  PROP_SHOWN,
  N_PROPS
};

typedef struct {
  char *title, *caption;
  int content_height;
  GtkWidget *area;  /* in the figure's own place */
  GtkWidget *tools; /* beside it */
  GtkWidget *large; /* weak */
  gboolean is_shown;
} LmpFigurePrivate;

static GParamSpec *properties[N_PROPS];

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (LmpFigure, lmp_figure, GTK_TYPE_WIDGET)

static LmpPlot
begin_plot (LmpFigure *self, double width, double height)
{
  return (LmpPlot){ .widget = GTK_WIDGET (self),
                    .area = { 0, 0, width, height },
                    .width = width,
                    .height = height,
                    .pango = lmp_widget_create_scalable_context (GTK_WIDGET (self)) };
}

void
lmp_figure_draw (LmpFigure *self, cairo_t *cr, double width, double height, gboolean on_paper)
{
  LmpPlot plot = begin_plot (self, width, height);

  plot.cr = cr;
  plot.on_paper = on_paper;
  cairo_save (cr);
  cairo_new_path (cr);
  LMP_FIGURE_GET_CLASS (self)->draw (self, &plot);
  cairo_restore (cr);
  g_object_unref (plot.pango);
}

/* How many pixels of @area a logical one takes. */
static double
get_scale (LmpFigure *self, GtkWidget *area)
{
  LmpFigurePrivate *priv = lmp_figure_get_instance_private (self);
  double width = gtk_widget_get_width (area), height = gtk_widget_get_height (area);
  double least_height = MAX (priv->content_height, area == priv->area ? 1 : LEAST_LARGE_HEIGHT);
  double most = fmin (width / LEAST_LARGE_WIDTH, height / least_height);

  return fmax (area == priv->area ? fmin (most, lmp_widget_get_magnification (area)) : most, 1);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer figure)
{
  double scale = get_scale (figure, GTK_WIDGET (area));

  cairo_scale (cr, scale, scale);
  lmp_figure_draw (figure, cr, width / scale, height / scale, FALSE);
}

/* Also takes @x and @y from the pixels of @area to logical ones. */
static LmpPlot
begin_plot_at (LmpFigure *self, GtkWidget *area, double *x, double *y)
{
  double scale = get_scale (self, area);

  *x /= scale;
  *y /= scale;
  return begin_plot (self, gtk_widget_get_width (area) / scale,
                     gtk_widget_get_height (area) / scale);
}

static void
point (LmpFigure *self, gpointer controller, LmpFigurePhase phase, double x, double y)
{
  LmpFigureClass *class = LMP_FIGURE_GET_CLASS (self);

  if (class->pointer == NULL)
    return;

  LmpPlot plot = begin_plot_at (self, gtk_event_controller_get_widget (controller), &x, &y);
  class->pointer (self, &plot, phase, x, y);
  g_object_unref (plot.pango);
}

static void
point_from_start (LmpFigure *self, GtkGestureDrag *drag, LmpFigurePhase phase, double dx, double dy)
{
  double x = 0, y = 0;

  gtk_gesture_drag_get_start_point (drag, &x, &y);
  point (self, drag, phase, x + dx, y + dy);
}

static void
on_drag_begin (GtkEventController *drag, double x, double y, LmpFigure *self)
{
  LmpFigurePrivate *priv = lmp_figure_get_instance_private (self);
  GtkWidget *area = gtk_event_controller_get_widget (drag);

  gtk_widget_grab_focus (area == priv->area ? GTK_WIDGET (self) : area);
  point (self, drag, LMP_FIGURE_PRESS, x, y);
}

static void
on_drag_update (GtkGestureDrag *drag, double dx, double dy, LmpFigure *self)
{
  point_from_start (self, drag, LMP_FIGURE_DRAG, dx, dy);
}

static void
on_drag_end (GtkGestureDrag *drag, double dx, double dy, LmpFigure *self)
{
  point_from_start (self, drag, LMP_FIGURE_RELEASE, dx, dy);
}

static void
on_motion (GtkEventController *motion, double x, double y, LmpFigure *self)
{
  if (!(gtk_event_controller_get_current_event_state (motion) & GDK_BUTTON1_MASK))
    point (self, motion, LMP_FIGURE_HOVER, x, y);
}

static void
on_leave (GtkEventController *motion, LmpFigure *self)
{
  point (self, motion, LMP_FIGURE_LEAVE, -1, -1);
}

static gboolean
on_key_pressed (GtkEventController *keys, guint keyval, guint keycode, GdkModifierType modifiers,
                LmpFigure *self)
{
  LmpFigureClass *class = LMP_FIGURE_GET_CLASS (self);

  modifiers &= gtk_accelerator_get_default_mod_mask ();
  if (class->key != NULL && class->key (self, keyval, modifiers))
    return TRUE;
  return keyval == GDK_KEY_Return && gtk_widget_is_focus (GTK_WIDGET (self)) &&
         gtk_widget_activate_action (GTK_WIDGET (self), "tune.enlarge", NULL);
}

static gboolean
on_query_tooltip (GtkWidget *area, int area_x, int area_y, gboolean by_keyboard,
                  GtkTooltip *tooltip, LmpFigure *self)
{
  LmpFigureClass *class = LMP_FIGURE_GET_CLASS (self);
  double x = area_x, y = area_y;

  if (class->explain == NULL || by_keyboard)
    return FALSE;

  LmpPlot plot = begin_plot_at (self, area, &x, &y);
  g_autofree char *text = class->explain (self, &plot, x, y);
  g_object_unref (plot.pango);
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
add_keys (LmpFigure *self, GtkWidget *widget)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (on_key_pressed), self, 0);
  gtk_widget_add_controller (widget, keys);
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_add_css_class (widget, "chart");
}

static GtkWidget *
create_area (LmpFigure *self, GtkAccessibleRole role)
{
  GtkWidget *area =
      g_object_new (GTK_TYPE_DRAWING_AREA, "has-tooltip", TRUE, "accessible-role", role, NULL);
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();

  g_signal_connect_object (drag, "drag-begin", G_CALLBACK (on_drag_begin), self, 0);
  g_signal_connect_object (drag, "drag-update", G_CALLBACK (on_drag_update), self, 0);
  g_signal_connect_object (drag, "drag-end", G_CALLBACK (on_drag_end), self, 0);
  g_signal_connect_object (motion, "motion", G_CALLBACK (on_motion), self, 0);
  g_signal_connect_object (motion, "leave", G_CALLBACK (on_leave), self, 0);
  g_signal_connect_object (area, "query-tooltip", G_CALLBACK (on_query_tooltip), self, 0);
  gtk_widget_add_controller (area, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (area, motion);
  return area;
}

static void
update_shown (LmpFigure *self)
{
  LmpFigurePrivate *priv = lmp_figure_get_instance_private (self);
  gboolean is_shown = gtk_widget_get_mapped (GTK_WIDGET (self)) ||
                      (priv->large != NULL && gtk_widget_get_mapped (priv->large));

  if (priv->is_shown == is_shown)
    return;
  priv->is_shown = is_shown;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_SHOWN]);
}

static void
watch_mapping (LmpFigure *self, GtkWidget *widget)
{
  const GConnectFlags flags = G_CONNECT_SWAPPED | G_CONNECT_AFTER;

  g_signal_connect_object (widget, "map", G_CALLBACK (update_shown), self, flags);
  g_signal_connect_object (widget, "unmap", G_CALLBACK (update_shown), self, flags);
}

GtkWidget *
lmp_figure_new_large (LmpFigure *self)
{
  LmpFigurePrivate *priv = lmp_figure_get_instance_private (self);
  GtkWidget *area = create_area (self, GTK_ACCESSIBLE_ROLE_IMG);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw, g_object_ref (self),
                                  g_object_unref);
  gtk_accessible_update_property (GTK_ACCESSIBLE (area), GTK_ACCESSIBLE_PROPERTY_LABEL, priv->title,
                                  -1);
  g_set_weak_pointer (&priv->large, area);
  add_keys (self, area);
  watch_mapping (self, area);
  return area;
}

void
lmp_figure_redraw (gpointer figure)
{
  LmpFigurePrivate *priv = lmp_figure_get_instance_private (figure);

  if (priv->area != NULL)
    gtk_widget_queue_draw (priv->area);
  if (priv->large != NULL)
    gtk_widget_queue_draw (priv->large);
}

gboolean
lmp_figure_is_shown (gpointer figure)
{
  LmpFigurePrivate *priv = lmp_figure_get_instance_private (figure);

  return priv->is_shown;
}

static void
lmp_figure_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
  LmpFigurePrivate *priv = lmp_figure_get_instance_private (LMP_FIGURE (widget));

  gtk_widget_measure (priv->tools, orientation, -1, minimum, NULL, NULL, NULL);
  if (orientation == GTK_ORIENTATION_VERTICAL)
    *minimum = (int) fmax (*minimum, priv->content_height * lmp_widget_get_magnification (widget));
  *natural = *minimum;
}

static void
lmp_figure_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  LmpFigurePrivate *priv = lmp_figure_get_instance_private (LMP_FIGURE (widget));
  int least, tools;

  gtk_widget_measure (priv->area, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
  gtk_widget_measure (priv->tools, GTK_ORIENTATION_HORIZONTAL, -1, &tools, NULL, NULL, NULL);
  gtk_widget_allocate (priv->area, MAX (width - tools, least), height, -1, NULL);
  gtk_widget_size_allocate (priv->tools, &(GtkAllocation){ width - tools, 0, tools, height }, -1);
}

static void
lmp_figure_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  LmpFigurePrivate *priv = lmp_figure_get_instance_private (LMP_FIGURE (object));

  if (id == PROP_TITLE)
    g_value_set_string (value, priv->title);
  else if (id == PROP_CAPTION)
    g_value_set_string (value, priv->caption);
  else if (id == PROP_CONTENT_HEIGHT)
    g_value_set_int (value, priv->content_height);
  else if (id == PROP_SHOWN)
    g_value_set_boolean (value, priv->is_shown);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
lmp_figure_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  LmpFigurePrivate *priv = lmp_figure_get_instance_private (LMP_FIGURE (object));

  if (id == PROP_TITLE) {
    g_free (priv->title);
    priv->title = g_value_dup_string (value);
    gtk_accessible_update_property (GTK_ACCESSIBLE (object), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    priv->title, -1);
  } else if (id == PROP_CAPTION) {
    g_free (priv->caption);
    priv->caption = g_value_dup_string (value);
  } else if (id == PROP_CONTENT_HEIGHT) {
    priv->content_height = g_value_get_int (value);
    gtk_widget_queue_resize (GTK_WIDGET (object));
  } else {
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
lmp_figure_dispose (GObject *object)
{
  LmpFigurePrivate *priv = lmp_figure_get_instance_private (LMP_FIGURE (object));

  g_clear_pointer (&priv->area, gtk_widget_unparent);
  g_clear_pointer (&priv->tools, gtk_widget_unparent);
  g_clear_weak_pointer (&priv->large);
  g_clear_pointer (&priv->title, g_free);
  g_clear_pointer (&priv->caption, g_free);
  G_OBJECT_CLASS (lmp_figure_parent_class)->dispose (object);
}

static void
lmp_figure_class_init (LmpFigureClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = lmp_figure_get_property;
  object_class->set_property = lmp_figure_set_property;
  object_class->dispose = lmp_figure_dispose;
  widget_class->measure = lmp_figure_measure;
  widget_class->size_allocate = lmp_figure_size_allocate;

  properties[PROP_TITLE] = g_param_spec_string ("title", NULL, NULL, NULL, flags);
  properties[PROP_CAPTION] = g_param_spec_string ("caption", NULL, NULL, NULL, flags);
  properties[PROP_CONTENT_HEIGHT] =
      g_param_spec_int ("content-height", NULL, NULL, 0, G_MAXINT, 0, flags);
  properties[PROP_SHOWN] =
      g_param_spec_boolean ("shown", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  gtk_widget_class_set_css_name (widget_class, "figure");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

/* The actions are for the figure in focus. */
static void
on_tool_clicked (GtkWidget *button, const char *action)
{
  gtk_widget_grab_focus (gtk_widget_get_ancestor (button, LMP_TYPE_FIGURE));
  gtk_widget_activate_action (button, action, NULL);
}

static void
add_tool (GtkWidget *tools, const char *icon_name, const char *title, const char *action)
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon_name);

  gtk_widget_add_css_class (button, "flat");
  gtk_widget_set_tooltip_text (button, title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  -1);
  g_signal_connect (button, "clicked", G_CALLBACK (on_tool_clicked), (gpointer) action);
  gtk_box_append (GTK_BOX (tools), button);
}

static void
lmp_figure_init (LmpFigure *self)
{
  LmpFigurePrivate *priv = lmp_figure_get_instance_private (self);

  priv->area = create_area (self, GTK_ACCESSIBLE_ROLE_PRESENTATION);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (priv->area), draw, self, NULL);
  gtk_widget_set_parent (priv->area, GTK_WIDGET (self));
  priv->tools = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  add_tool (priv->tools, "view-fullscreen-symbolic", _ ("Show Large"), "tune.enlarge");
  add_tool (priv->tools, "document-save-symbolic", _ ("Save for Slides…"), "tune.save-figure");
  gtk_widget_set_parent (priv->tools, GTK_WIDGET (self));
  add_keys (self, GTK_WIDGET (self));
  watch_mapping (self, GTK_WIDGET (self));
}
