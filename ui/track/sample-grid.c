#include "ui/track/sample-grid.h"

#include <glib/gi18n.h>

#include "core/track/tracker.h"

#define MAX_COLUMNS 24

struct _LmpSampleGrid {
  AdwBin parent_instance;

  GtkFlowBox *box;
  GtkEventController *motion;
  GHashTable *cells; /* by serial */

  GArray *waiting; /* samples to show once the user has moved on, or NULL */
  gboolean positive;
  guint most;
};

static guint forget_signal;

G_DEFINE_FINAL_TYPE (LmpSampleGrid, lmp_sample_grid, ADW_TYPE_BIN)

static guint
get_serial (gpointer cell)
{
  return GPOINTER_TO_UINT (g_object_get_data (cell, "serial"));
}

static GtkWidget *
create_cell (const LmpSample *sample)
{
  g_autoptr (GBytes) pixels = g_bytes_new (sample->pixels, sizeof sample->pixels);
  g_autoptr (GdkTexture) texture = gdk_memory_texture_new (
      LMP_SAMPLE_PICTURE_SIDE, LMP_SAMPLE_PICTURE_SIDE, GDK_MEMORY_R8G8B8A8_PREMULTIPLIED, pixels,
      4 * LMP_SAMPLE_PICTURE_SIDE);
  const char *tip = sample->pinned ? _ ("From a Box That You Drew") : _ ("Forget This Sample");
  GtkWidget *image = g_object_new (GTK_TYPE_IMAGE, "paintable", texture, "pixel-size",
                                   LMP_SAMPLE_PICTURE_SIDE, NULL);
  GtkWidget *emblem =
      gtk_image_new_from_icon_name (sample->pinned ? "view-pin-symbolic" : "window-close-symbolic");
  GtkWidget *overlay = g_object_new (GTK_TYPE_OVERLAY, "child", image, "overflow",
                                     GTK_OVERFLOW_HIDDEN, "halign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *cell =
      g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", overlay, "tooltip-text", tip, NULL);

  gtk_widget_add_css_class (emblem, "emblem");
  if (sample->pinned) {
    gtk_widget_add_css_class (cell, "pinned");
    g_object_set (emblem, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END, NULL);
  }
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), emblem);
  gtk_accessible_update_property (GTK_ACCESSIBLE (cell), GTK_ACCESSIBLE_PROPERTY_LABEL, tip, -1);
  g_object_set_data (G_OBJECT (cell), "serial", GUINT_TO_POINTER (sample->serial));
  return cell;
}

/* Samples that are on show already keep their widgets. */
static void
show_waiting (LmpSampleGrid *self)
{
  g_autoptr (GArray) samples = g_steal_pointer (&self->waiting);
  if (samples == NULL)
    return;

  g_autoptr (GHashTable) old = g_steal_pointer (&self->cells);
  self->cells = g_hash_table_new (NULL, NULL);
  for (guint i = samples->len; i > 0 && g_hash_table_size (self->cells) < self->most; i--) {
    const LmpSample *sample = &g_array_index (samples, LmpSample, i - 1);
    gpointer serial = GUINT_TO_POINTER (sample->serial), cell = NULL;
    if (sample->positive != self->positive)
      continue;
    if (!g_hash_table_steal_extended (old, serial, NULL, &cell)) {
      cell = create_cell (sample);
      gtk_flow_box_append (self->box, cell);
    }
    g_hash_table_insert (self->cells, serial, cell);
  }

  g_autoptr (GList) gone = g_hash_table_get_values (old);
  for (GList *cell = gone; cell != NULL; cell = cell->next)
    gtk_flow_box_remove (self->box, cell->data);
}

static int
compare_newest_first (GtkFlowBoxChild *a, GtkFlowBoxChild *b, gpointer unused)
{
  return (get_serial (a) < get_serial (b)) - (get_serial (a) > get_serial (b));
}

static void
pass_focus_on (GtkWidget *cell)
{
  if (gtk_widget_is_focus (cell) &&
      !gtk_widget_child_focus (gtk_widget_get_parent (cell), GTK_DIR_TAB_FORWARD))
    gtk_widget_child_focus (gtk_widget_get_parent (cell), GTK_DIR_TAB_BACKWARD);
}

static void
on_activated (LmpSampleGrid *self, GtkWidget *cell)
{
  guint serial = get_serial (cell);

  if (gtk_widget_has_css_class (cell, "pinned"))
    return;
  pass_focus_on (cell);
  /* It keeps its place until the grid may move again. */
  gtk_widget_set_sensitive (cell, FALSE);
  g_signal_emit (self, forget_signal, 0, serial);
}

/* The arrows move among the samples, and Tab passes them all. */
static gboolean
lmp_sample_grid_focus (GtkWidget *widget, GtkDirectionType direction)
{
  gboolean tab = direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_TAB_BACKWARD;

  if (tab && gtk_widget_get_focus_child (widget) != NULL)
    return FALSE;
  return GTK_WIDGET_CLASS (lmp_sample_grid_parent_class)->focus (widget, direction);
}

static void
lmp_sample_grid_finalize (GObject *object)
{
  LmpSampleGrid *self = LMP_SAMPLE_GRID (object);

  g_hash_table_unref (self->cells);
  G_OBJECT_CLASS (lmp_sample_grid_parent_class)->finalize (object);
}

static void
lmp_sample_grid_dispose (GObject *object)
{
  g_clear_pointer (&LMP_SAMPLE_GRID (object)->waiting, g_array_unref);
  G_OBJECT_CLASS (lmp_sample_grid_parent_class)->dispose (object);
}

static void
lmp_sample_grid_class_init (LmpSampleGridClass *class)
{
  G_OBJECT_CLASS (class)->dispose = lmp_sample_grid_dispose;
  G_OBJECT_CLASS (class)->finalize = lmp_sample_grid_finalize;
  GTK_WIDGET_CLASS (class)->focus = lmp_sample_grid_focus;
  forget_signal = g_signal_new ("forget", LMP_TYPE_SAMPLE_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "samples");
}

static void
lmp_sample_grid_init (LmpSampleGrid *self)
{
  self->cells = g_hash_table_new (NULL, NULL);
  self->box =
      g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
                    "max-children-per-line", MAX_COLUMNS, "halign", GTK_ALIGN_START, NULL);
  gtk_flow_box_set_sort_func (self->box, compare_newest_first, NULL, NULL);
  g_signal_connect_swapped (self->box, "child-activated", G_CALLBACK (on_activated), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->box));

  self->motion = gtk_event_controller_motion_new ();
  g_signal_connect_swapped (self->motion, "leave", G_CALLBACK (show_waiting), self);
  gtk_widget_add_controller (GTK_WIDGET (self), self->motion);
}

void
lmp_sample_grid_show (LmpSampleGrid *self, GArray *samples, gboolean positive, guint most)
{
  g_clear_pointer (&self->waiting, g_array_unref);
  self->waiting = g_array_ref (samples);
  self->positive = positive;
  self->most = most;
  if (!gtk_event_controller_motion_contains_pointer (GTK_EVENT_CONTROLLER_MOTION (self->motion)))
    show_waiting (self);
}
