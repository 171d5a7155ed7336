#include "ui/tune/curve.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/tune/plot.h"

#define LEFT_MARGIN 40
#define RIGHT_MARGIN 16
#define TOP_MARGIN 42
#define BOTTOM_MARGIN 36
#define LINE_HEIGHT 17
#define KEY_MIDDLE 8
#define KEY_INDENT 22
#define TICKS 4
#define RING_RADIUS 8
#define REACH 14
#define EARLIER_INK 0.35

struct _LmpCurve {
  GtkDrawingArea parent_instance;

  GArray *points, *earlier;
  gboolean of_network;
  int marked; /* or -1 */
};

G_DEFINE_FINAL_TYPE (LmpCurve, lmp_curve, GTK_TYPE_DRAWING_AREA)

static guint chosen_signal;

#define POINT(self, i) (&g_array_index ((self)->points, LmpSweepPoint, i))

static LmpBox
find_area (LmpCurve *self)
{
  return (LmpBox){ LEFT_MARGIN, TOP_MARGIN,
                   gtk_widget_get_width (GTK_WIDGET (self)) - LEFT_MARGIN - RIGHT_MARGIN,
                   gtk_widget_get_height (GTK_WIDGET (self)) - TOP_MARGIN - BOTTOM_MARGIN };
}

/* With nothing reported, nothing is wrong; with nothing there, nothing is found. */
static void
locate (LmpCurve *self, const LmpSweepPoint *point, double *x, double *y)
{
  LmpBox area = find_area (self);

  *x = area.x + area.w * fmax (lmp_tally_get_recall (&point->tally), 0);
  *y = area.y + area.h * (1 - fmin (lmp_tally_get_precision (&point->tally), 1));
}

static void
draw_axes (const LmpPlot *plot)
{
  const LmpBox *area = &plot->area;

  for (int i = 0; i <= TICKS; i++) {
    g_autofree char *label = g_strdup_printf ("%d%%", 100 * i / TICKS);

    lmp_plot_rule (plot, area->y + area->h * (TICKS - i) / TICKS, label);
    lmp_plot_write (plot, area->x + area->w * i / TICKS, area->y + area->h + 3, 0.5, 0, "%s",
                    label);
  }
  lmp_plot_write (plot, area->x + area->w / 2, area->y + area->h + LINE_HEIGHT + 1, 0.5, 0, "%s",
                  _ ("Recall"));
  lmp_plot_write (plot, 0, LINE_HEIGHT, 0, 0, "%s", _ ("Precision"));
}

/* Each line has a shape as well as a colour. */
static void
draw_marker (const LmpPlot *plot, guint line, double x, double y)
{
  static const struct {
    const char *colour;
    int corners;
    double turn, radius;
  } markers[] = {
    { "blue_3", 16, 0, 3.5 },  { "orange_3", 4, G_PI_4, 4.5 }, { "green_4", 3, G_PI, 5 },
    { "purple_2", 4, 0, 4.5 }, { "red_2", 3, 0, 5 },
  };
  guint kind = line % G_N_ELEMENTS (markers);

  for (int i = 0; i < markers[kind].corners; i++) {
    double angle = markers[kind].turn + 2 * G_PI * i / markers[kind].corners;

    cairo_line_to (plot->cr, x + markers[kind].radius * sin (angle),
                   y + markers[kind].radius * cos (angle));
  }
  cairo_close_path (plot->cr);
  lmp_plot_use_colour (plot, markers[kind].colour);
  cairo_stroke (plot->cr);
}

static void
draw_earlier (LmpCurve *self, const LmpPlot *plot)
{
  const LmpSweepPoint *points = (LmpSweepPoint *) self->earlier->data;

  lmp_plot_use_ink (plot, EARLIER_INK);
  cairo_new_path (plot->cr);
  for (guint i = 0; i < self->earlier->len; i++) {
    double x, y;

    locate (self, &points[i], &x, &y);
    if (i == 0 || points[i].scale != points[i - 1].scale)
      cairo_move_to (plot->cr, x, y);
    cairo_line_to (plot->cr, x, y);
  }
  cairo_stroke (plot->cr);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused)
{
  LmpCurve *self = LMP_CURVE (area);
  const LmpPlot plot = { GTK_WIDGET (self), cr, find_area (self) };
  double x = 0, y = 0;

  draw_axes (&plot);
  double key = lmp_plot_write (&plot, 0, KEY_MIDDLE, 0, 0.5, "%s",
                               self->of_network ? _ ("Detail") : _ ("Factor"));
  cairo_set_line_width (cr, 1.5);
  if (self->earlier != NULL)
    draw_earlier (self, &plot);
  for (guint i = 0, lines = 0; i < self->points->len; i++) {
    double factor = POINT (self, i)->scale;

    if (i == 0 || factor != POINT (self, i - 1)->scale) {
      lmp_plot_use_ink (&plot, 1);
      int used = lmp_plot_write (&plot, key + KEY_INDENT, KEY_MIDDLE, 0, 0.5, "%g", factor);
      draw_marker (&plot, lines++, key + KEY_INDENT - RING_RADIUS, KEY_MIDDLE);
      key += KEY_INDENT + used;
    } else {
      cairo_move_to (cr, x, y);
    }
    locate (self, POINT (self, i), &x, &y);
    cairo_line_to (cr, x, y);
    cairo_stroke (cr);
    draw_marker (&plot, lines - 1, x, y);
  }
  if (self->marked >= 0) {
    locate (self, POINT (self, self->marked), &x, &y);
    lmp_plot_use_ink (&plot, 1);
    cairo_arc (cr, x, y, RING_RADIUS, 0, 2 * G_PI);
    cairo_stroke (cr);
  }
}

/* Of points in one place it takes the last, which is the quickest to scan. */
static const LmpSweepPoint *
find_nearest (LmpCurve *self, double x, double y)
{
  const LmpSweepPoint *nearest = NULL;
  double least = REACH;

  for (guint i = 0; i < self->points->len; i++) {
    double own_x, own_y;

    locate (self, POINT (self, i), &own_x, &own_y);
    if (hypot (own_x - x, own_y - y) <= least) {
      least = hypot (own_x - x, own_y - y);
      nearest = POINT (self, i);
    }
  }
  return nearest;
}

static void
on_clicked (LmpCurve *self, int presses, double x, double y)
{
  const LmpSweepPoint *point = find_nearest (self, x, y);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (point != NULL)
    g_signal_emit (self, chosen_signal, 0, point);
}

/* Left and Right go along the marked point's line; Up and Down to the same place on another. */
static gboolean
on_key_pressed (LmpCurve *self, guint keyval)
{
  int along = (keyval == GDK_KEY_Right) - (keyval == GDK_KEY_Left);
  int step = along + (keyval == GDK_KEY_Down) - (keyval == GDK_KEY_Up);

  if (step == 0)
    return FALSE;
  for (int i = self->marked < 0 ? 0 : self->marked + step; i >= 0 && i < (int) self->points->len;
       i += step) {
    if (self->marked < 0 ||
        (along != 0 ? POINT (self, i)->scale == POINT (self, self->marked)->scale
                    : POINT (self, i)->threshold == POINT (self, self->marked)->threshold)) {
      /* The setting takes a while to load, and the next key must start from here. */
      self->marked = i;
      g_signal_emit (self, chosen_signal, 0, POINT (self, i));
      break;
    }
  }
  return TRUE;
}

static gboolean
lmp_curve_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const LmpSweepPoint *point = find_nearest (LMP_CURVE (widget), x, y);

  if (point == NULL)
    return FALSE;

  g_autofree char *setting = lmp_curve_describe (LMP_CURVE (widget), point);
  /* Translators: %s is such as “Scale factor 1.1, neighbours 3”. */
  g_autofree char *text =
      g_strdup_printf (_ ("%s\n%.0f ms a frame"), setting, 1000 * point->seconds / point->frames);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

void
lmp_curve_set_points (LmpCurve *self, GArray *points, gboolean of_network)
{
  self->of_network = of_network;
  g_array_unref (self->points);
  self->points = g_array_ref (points);
  lmp_curve_mark (self, NULL);
}

void
lmp_curve_set_earlier (LmpCurve *self, GArray *points)
{
  g_clear_pointer (&self->earlier, g_array_unref);
  self->earlier = points != NULL ? g_array_ref (points) : NULL;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

char *
lmp_curve_describe (LmpCurve *self, const LmpSweepPoint *point)
{
  return g_strdup_printf (self->of_network ? _ ("Detail %g, least score %g")
                                           : _ ("Scale factor %g, neighbours %g"),
                          point->scale, point->threshold);
}

const LmpSweepPoint *
lmp_curve_mark (LmpCurve *self, const LmpSweepPoint *place)
{
  self->marked = -1;
  for (guint i = 0; place != NULL && i < self->points->len; i++)
    if (POINT (self, i)->scale == place->scale && POINT (self, i)->threshold == place->threshold)
      self->marked = i;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return self->marked >= 0 ? POINT (self, self->marked) : NULL;
}

static void
lmp_curve_finalize (GObject *object)
{
  g_array_unref (LMP_CURVE (object)->points);
  g_clear_pointer (&LMP_CURVE (object)->earlier, g_array_unref);
  G_OBJECT_CLASS (lmp_curve_parent_class)->finalize (object);
}

static void
lmp_curve_class_init (LmpCurveClass *class)
{
  G_OBJECT_CLASS (class)->finalize = lmp_curve_finalize;
  GTK_WIDGET_CLASS (class)->query_tooltip = lmp_curve_query_tooltip;
  chosen_signal = g_signal_new ("chosen", LMP_TYPE_CURVE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
lmp_curve_init (LmpCurve *self)
{
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->points = lmp_sweep_new ();
  self->marked = -1;
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_clicked), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), click);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, NULL);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
}
