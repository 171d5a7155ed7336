#include "ui/annotate/motion/plot.h"

#include <math.h>

#include "core/jobs/motion/chart-file.h"
#include "ui/picture/magnification.h"

#define MARGIN 12
#define TEXT_SCALE 0.8
#define LEAST_DRAG 4
#define RING_RADIUS 5
#define READOUT_DIGITS 4 /* of the plot's range of values */

struct _LmpMotionPlot {
  GtkDrawingArea parent;

  LmpChart chart; /* without kinematics while there is none */
  gboolean is_ranged, is_laid_out;
  const char *emptiness;
  gint64 frame;
  double time;
  gboolean is_dragging;
};

enum {
  SOUGHT,
  RANGE_CHOSEN,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (LmpMotionPlot, lmp_motion_plot, GTK_TYPE_DRAWING_AREA)

/* The chart is laid out in logical pixels, each this many real ones wide. */
static double
get_magnification (LmpMotionPlot *self)
{
  return lmp_widget_get_magnification (GTK_WIDGET (self));
}

static PangoLayout *
create_small_layout (GtkWidget *widget)
{
  PangoContext *context = lmp_widget_create_scalable_context (widget);
  PangoLayout *layout = pango_layout_new (context);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_scale_new (TEXT_SCALE));
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_layout_set_attributes (layout, attributes);
  g_object_unref (context);
  return layout;
}

static void
lay_out (LmpMotionPlot *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  g_autoptr (PangoLayout) layout = create_small_layout (widget);
  LmpBox bounds = { MARGIN, 0,
                    gtk_widget_get_width (widget) / get_magnification (self) - 1.5 * MARGIN,
                    gtk_widget_get_height (widget) / get_magnification (self) };

  self->is_laid_out =
      self->chart.kinematics != NULL && lmp_chart_lay_out (&self->chart, layout, &bounds);
}

void
lmp_motion_plot_set_chart (LmpMotionPlot *self, const LmpChart *chart, gboolean is_ranged,
                           const char *emptiness)
{
  self->chart = chart != NULL ? *chart : (LmpChart){ 0 };
  self->is_ranged = is_ranged;
  self->emptiness = chart != NULL ? lmp_chart_explain_emptiness (chart) : emptiness;
  lay_out (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
lmp_motion_plot_set_cursor (LmpMotionPlot *self, gint64 frame, double time)
{
  self->frame = frame;
  self->time = time;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
use_colour (cairo_t *cr, LmpColour colour, double opacity)
{
  cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, opacity);
}

/* The point of the frame on show, or NULL. */
static const LmpMotionPoint *
get_current (LmpMotionPlot *self)
{
  const LmpKinematics *kinematics = self->chart.kinematics;
  guint index = lmp_kinematics_find (kinematics, self->frame);

  if (index < self->chart.begin || index >= self->chart.end)
    return NULL;
  return kinematics->points[index].frame == self->frame ? &kinematics->points[index] : NULL;
}

static void
draw_cursor (LmpMotionPlot *self, cairo_t *cr, PangoLayout *layout)
{
  const LmpChart *chart = &self->chart;
  const LmpMotionPoint *point = get_current (self);
  double time = point != NULL ? point->time : self->time, x = lmp_chart_get_x (chart, time);
  double value = point != NULL ? lmp_quantity_get (chart->quantity, point) : NAN;
  g_autoptr (GString) readout = g_string_new (NULL);
  int width;

  use_colour (cr, chart->ink, 0.8);
  if (time >= chart->start && time <= chart->stop) {
    cairo_rectangle (cr, floor (x), chart->area.y, 1, chart->area.h);
    cairo_fill (cr);
  }
  g_string_printf (readout, "%.*f s", MAX (lmp_count_decimals (chart->stop - chart->start, 3), 3),
                   time);
  if (isfinite (value)) {
    g_autofree char *number =
        lmp_format_decimal (value, lmp_count_decimals (chart->high - chart->low, READOUT_DIGITS));

    g_string_append_printf (readout, " · %s %s", number,
                            lmp_quantity_get_unit (chart->quantity, &chart->kinematics->units, 0));
    cairo_arc (cr, x, lmp_chart_get_y (chart, value), RING_RADIUS, 0, 2 * G_PI);
    cairo_set_line_width (cr, 1.5);
    cairo_stroke (cr);
  }
  pango_layout_set_text (layout, readout->str, -1);
  pango_layout_get_pixel_size (layout, &width, NULL);
  cairo_move_to (cr, round (chart->area.x + chart->area.w - width), 0);
  pango_cairo_show_layout (cr, layout);
}

static void
draw_emptiness (LmpMotionPlot *self, cairo_t *cr, int width, int height)
{
  g_autoptr (PangoLayout) layout =
      gtk_widget_create_pango_layout (GTK_WIDGET (self), self->emptiness);
  int text_height;

  pango_layout_set_width (layout, MAX (width - 2 * MARGIN, 1) * PANGO_SCALE);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  pango_layout_get_pixel_size (layout, NULL, &text_height);
  use_colour (cr, self->chart.ink, 0.6);
  cairo_move_to (cr, MARGIN, round ((height - text_height) / 2.0));
  pango_cairo_show_layout (cr, layout);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused)
{
  LmpMotionPlot *self = LMP_MOTION_PLOT (area);
  LmpChart *chart = &self->chart;
  g_autoptr (PangoLayout) layout = create_small_layout (GTK_WIDGET (self));

  lmp_chart_set_colours (chart, adw_style_manager_get_dark (adw_style_manager_get_default ()));
  lay_out (self);
  if (!self->is_laid_out) {
    draw_emptiness (self, cr, width, height);
    return;
  }
  cairo_scale (cr, get_magnification (self), get_magnification (self));
  if (self->is_ranged && chart->fit != NULL) {
    double left = lmp_chart_get_x (chart, chart->fit->start);

    use_colour (cr, chart->fitted, 0.12);
    cairo_rectangle (cr, left, chart->area.y, lmp_chart_get_x (chart, chart->fit->end) - left,
                     chart->area.h);
    cairo_fill (cr);
  }
  lmp_chart_draw (chart, cr, layout);
  draw_cursor (self, cr, layout);
}

static gint64
find_frame (LmpMotionPlot *self, double x)
{
  return lmp_chart_find_point (&self->chart, x / get_magnification (self))->frame;
}

static void
on_drag_begin (LmpMotionPlot *self, double x)
{
  self->is_dragging = FALSE;
  if (self->is_laid_out)
    g_signal_emit (self, signals[SOUGHT], 0, find_frame (self, x));
}

static void
on_drag_update (LmpMotionPlot *self, double dx, double dy, GtkGestureDrag *drag)
{
  double x;

  self->is_dragging |= fabs (dx) >= LEAST_DRAG;
  if (!self->is_dragging || !self->is_laid_out ||
      !gtk_gesture_drag_get_start_point (drag, &x, NULL))
    return;

  gint64 from = find_frame (self, x), to = find_frame (self, x + dx);
  if (from != to)
    g_signal_emit (self, signals[RANGE_CHOSEN], 0, MIN (from, to), MAX (from, to));
  g_signal_emit (self, signals[SOUGHT], 0, to);
}

static void
lmp_motion_plot_class_init (LmpMotionPlotClass *class)
{
  signals[SOUGHT] = g_signal_new ("sought", LMP_TYPE_MOTION_PLOT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_INT64);
  signals[RANGE_CHOSEN] =
      g_signal_new ("range-chosen", LMP_TYPE_MOTION_PLOT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 2, G_TYPE_INT64, G_TYPE_INT64);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "motion-plot");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
lmp_motion_plot_init (LmpMotionPlot *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_update), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}
