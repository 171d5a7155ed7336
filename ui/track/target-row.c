#include "ui/track/target-row.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/jobs/live/commands/inspection.h"
#include "core/jobs/live/commands/targets.h"
#include "ui/picture/canvas.h"
#include "ui/track/sample-grid.h"

#define SAMPLES_WHEN_CLOSED 7

struct _LmpTargetRow {
  GtkListBoxRow parent_instance;

  LmpShownTarget *target;
  LmpPlayer *player;
  gboolean open;

  GArray *samples; /* as last fetched, or NULL */
  guint samples_revision;
  gboolean fetching;

  GtkDrawingArea *badge, *plot;
  GtkImage *state_icon;
  GtkLabel *track_name_label;
  GtkLabel *state_label, *detail_label, *confidence_label, *positive_label, *negative_label;
  GtkWidget *frozen_icon, *details, *negative_expander;
  LmpSampleGrid *latest_grid, *positive_grid, *negative_grid;
};

G_DEFINE_FINAL_TYPE (LmpTargetRow, lmp_target_row, GTK_TYPE_LIST_BOX_ROW)

static void
draw_badge (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer row)
{
  guint id = lmp_target_row_get_id (row);
  g_autofree char *markup = g_strdup_printf ("<b>%u</b>", id);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (area), NULL);
  int text_width, text_height;

  cairo_arc (cr, width / 2.0, height / 2.0, MIN (width, height) / 2.0, 0, 2 * G_PI);
  gdk_cairo_set_source_rgba (cr, lmp_colour_for_id (id));
  cairo_fill (cr);
  pango_layout_set_markup (layout, markup, -1);
  pango_layout_get_pixel_size (layout, &text_width, &text_height);
  cairo_move_to (cr, (width - text_width) / 2.0, (height - text_height) / 2.0);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.9);
  pango_cairo_show_layout (cr, layout);
}

/* Confidence over the last frames, with the newest on the right. It is 0 while lost. */
static void
draw_plot (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer row)
{
  LmpTargetRow *self = row;
  const GdkRGBA *colour = lmp_colour_for_id (lmp_target_row_get_id (self));
  const LmpMoment *moment;
  double x = width;
  GdkRGBA ink;

  for (guint age = 0; (moment = lmp_shown_target_get_moment (self->target, age)) != NULL; age++) {
    double confidence = moment->state == LMP_STATE_LOST ? 0 : moment->confidence;
    x = width * (1 - (double) age / (LMP_TARGET_HISTORY - 1));
    cairo_line_to (cr, x, height - 1 - confidence * (height - 2));
  }
  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (area)), &ink);
  cairo_set_source_rgba (cr, ink.red, ink.green, ink.blue, 0.55);
  cairo_set_line_width (cr, 1.5);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke_preserve (cr);
  cairo_line_to (cr, x, height);
  cairo_line_to (cr, width, height);
  cairo_set_source_rgba (cr, colour->red, colour->green, colour->blue, 0.55);
  cairo_fill (cr);
}

static void
show_samples (LmpTargetRow *self)
{
  if (self->samples == NULL)
    return;
  lmp_sample_grid_show (self->latest_grid, self->samples, TRUE, SAMPLES_WHEN_CLOSED);
  lmp_sample_grid_show (self->positive_grid, self->samples, TRUE, self->open ? G_MAXUINT : 0);
  lmp_sample_grid_show (self->negative_grid, self->samples, FALSE, self->open ? G_MAXUINT : 0);
}

static void
on_samples_fetched (GObject *session, GAsyncResult *result, gpointer row)
{
  g_autoptr (LmpTargetRow) self = row;
  g_autoptr (GArray) samples =
      lmp_session_fetch_samples_finish (LMP_SESSION (session), result, NULL);

  self->fetching = FALSE;
  /* It fails for a target that has gone, or along with the tracker, which the window reports. */
  if (samples == NULL || gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;
  g_clear_pointer (&self->samples, g_array_unref);
  self->samples = g_steal_pointer (&samples);
  show_samples (self);
}

gboolean
lmp_target_row_fetch_samples (LmpTargetRow *self)
{
  const LmpResult *result = lmp_shown_target_get_result (self->target);

  if (self->fetching || result->positives == 0 ||
      (self->samples != NULL && self->samples_revision == result->revision))
    return FALSE;
  self->fetching = TRUE;
  self->samples_revision = result->revision;
  lmp_session_fetch_samples (lmp_player_get_session (self->player), result->id, NULL,
                             on_samples_fetched, g_object_ref (self));
  return TRUE;
}

static void
on_forget (LmpTargetRow *self, guint serial)
{
  lmp_session_forget_sample (lmp_player_get_session (self->player), lmp_target_row_get_id (self),
                             serial);
}

static void G_GNUC_PRINTF (2, 3) set_text (GtkLabel *label, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *text = g_strdup_vprintf (format, args);
  va_end (args);
  if (!g_str_equal (text, gtk_label_get_text (label)))
    gtk_label_set_text (label, text);
}

static void
show_state (LmpTargetRow *self, const LmpResult *result)
{
  static const char *const icons[] = {
    [LMP_STATE_TRACKED] = "object-select-symbolic",
    [LMP_STATE_DOUBTFUL] = "dialog-warning-symbolic",
    [LMP_STATE_LOST] = "system-search-symbolic",
  };
  const LmpSessionStatus *status = lmp_player_get_status (self->player);
  gboolean waiting = status->engine == LMP_ENGINE_COMPILING;
  const char *state = waiting ? _ ("Waiting") : lmp_state_to_label (result->state);

  if (g_str_equal (state, gtk_label_get_text (self->state_label)))
    return;
  g_autofree char *name = g_strdup_printf (_ ("Target %u, %s"), result->id, state);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_label_set_text (self->state_label, state);
  gtk_image_set_from_icon_name (self->state_icon,
                                waiting ? "content-loading-symbolic" : icons[result->state]);
}

void
lmp_target_row_refresh (LmpTargetRow *self)
{
  const LmpResult *result = lmp_shown_target_get_result (self->target);
  g_autofree char *speed = lmp_shown_target_describe_speed (self->target);
  gboolean open = lmp_player_get_selected (self->player) == result->id;
  /* An object that was found, and not drawn, has a class instead of samples. */
  gboolean is_found = result->positives == 0 && result->class_name != NULL;
  g_autofree char *learned =
      is_found ? g_strdup (result->class_name)
               : g_strdup_printf (ngettext ("%u sample", "%u samples", result->positives),
                                  result->positives);

  const char *name = lmp_shown_target_get_name (self->target);

  set_text (self->track_name_label, "%s", name);
  gtk_widget_set_visible (GTK_WIDGET (self->track_name_label), *name != '\0');
  show_state (self, result);
  if (speed == NULL)
    set_text (self->detail_label, "%s", learned);
  else
    set_text (self->detail_label, "%s · %s", learned, speed);
  set_text (self->confidence_label, _ ("%.0f%%"), 100 * result->confidence);
  set_text (self->positive_label, _ ("Looks like (%u)"), result->positives);
  set_text (self->negative_label, _ ("Does not look like (%u)"), result->negatives);
  gtk_widget_set_visible (GTK_WIDGET (self->positive_label), !is_found);
  gtk_widget_set_visible (self->negative_expander, !is_found);
  gtk_widget_set_visible (self->frozen_icon, lmp_shown_target_is_frozen (self->target));
  gtk_widget_queue_draw (GTK_WIDGET (self->plot));

  if (open != self->open) {
    self->open = open;
    gtk_widget_set_visible (self->details, open);
    gtk_widget_set_visible (GTK_WIDGET (self->latest_grid), !open);
    show_samples (self);
  }
}

static void
lmp_target_row_finalize (GObject *object)
{
  LmpTargetRow *self = LMP_TARGET_ROW (object);

  g_object_unref (self->target);
  g_clear_pointer (&self->samples, g_array_unref);
  G_OBJECT_CLASS (lmp_target_row_parent_class)->finalize (object);
}

static void
lmp_target_row_class_init (LmpTargetRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = lmp_target_row_finalize;
  g_type_ensure (LMP_TYPE_SAMPLE_GRID);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/track/target-row.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpTargetRow, badge);
  gtk_widget_class_bind_template_child (widget_class, LmpTargetRow, plot);
  gtk_widget_class_bind_template_child (widget_class, LmpTargetRow, state_icon);
  gtk_widget_class_bind_template_child (widget_class, LmpTargetRow, track_name_label);
  gtk_widget_class_bind_template_child (widget_class, LmpTargetRow, state_label);
  gtk_widget_class_bind_template_child (widget_class, LmpTargetRow, detail_label);
  gtk_widget_class_bind_template_child (widget_class, LmpTargetRow, confidence_label);
  gtk_widget_class_bind_template_child (widget_class, LmpTargetRow, positive_label);
  gtk_widget_class_bind_template_child (widget_class, LmpTargetRow, negative_label);
  gtk_widget_class_bind_template_child (widget_class, LmpTargetRow, frozen_icon);
  gtk_widget_class_bind_template_child (widget_class, LmpTargetRow, details);
  gtk_widget_class_bind_template_child (widget_class, LmpTargetRow, negative_expander);
  gtk_widget_class_bind_template_child (widget_class, LmpTargetRow, latest_grid);
  gtk_widget_class_bind_template_child (widget_class, LmpTargetRow, positive_grid);
  gtk_widget_class_bind_template_child (widget_class, LmpTargetRow, negative_grid);
  gtk_widget_class_bind_template_callback (widget_class, on_forget);
}

static void
lmp_target_row_init (LmpTargetRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->badge, draw_badge, self, NULL);
  gtk_drawing_area_set_draw_func (self->plot, draw_plot, self, NULL);
}

GtkWidget *
lmp_target_row_new (LmpShownTarget *target, LmpPlayer *player)
{
  LmpTargetRow *self = g_object_new (LMP_TYPE_TARGET_ROW, NULL);

  self->target = g_object_ref (target);
  self->player = player;
  lmp_target_row_refresh (self);
  return GTK_WIDGET (self);
}

guint
lmp_target_row_get_id (LmpTargetRow *self)
{
  return lmp_shown_target_get_result (self->target)->id;
}
