#include "ui/annotate/motion/graph.h"

#include <glib/gi18n.h>

#include "ui/annotate/motion/plot.h"

/* While a long track is being tracked, measuring it waits this many times as long as it takes. */
#define PATIENCE 8

struct _LmpMotionGraph {
  GtkBox parent;

  GtkDropDown *quantity_list, *fit_list;
  GtkStringList *quantity_names;
  GtkWidget *whole_button;
  GtkLabel *result_label, *details_label;
  LmpMotionPlot *plot;

  LmpEditor *editor;
  GSignalGroup *document_signals;
  gboolean is_on;
  guint id; /* of the track on show */
  LmpKinematics *kinematics;
  gint64 cost; /* of making them, in microseconds */
  guint timeout;
  LmpChart chart;
  LmpFit fit;
  gboolean is_ranged; /* the fit is of these frames alone */
  gint64 fit_first, fit_last;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LmpMotionGraph, lmp_motion_graph, GTK_TYPE_BOX)

LmpEditor *
lmp_motion_graph_get_editor (LmpMotionGraph *self)
{
  return self->editor;
}

const LmpChart *
lmp_motion_graph_get_chart (LmpMotionGraph *self)
{
  return self->kinematics != NULL ? &self->chart : NULL;
}

const LmpTrack *
lmp_motion_graph_get_track (LmpMotionGraph *self)
{
  const LmpAnnotation *annotation = self->is_on ? lmp_editor_get_annotation (self->editor) : NULL;

  return annotation != NULL ? lmp_annotation_find_track (annotation, self->id) : NULL;
}

static void
show_fit (LmpMotionGraph *self, const GError *error)
{
  g_autofree char *result = self->chart.fit != NULL ? lmp_fit_describe_result (&self->fit) : NULL;
  g_autofree char *details = self->chart.fit != NULL ? lmp_fit_describe_details (&self->fit) : NULL;
  g_autoptr (GString) line = g_string_new (error != NULL ? error->message : details);

  g_string_replace (line, "\n", " · ", 0);
  if (line->len == 0 && self->kinematics != NULL)
    g_string_assign (line, _ ("Click the plot to go to a frame, or drag across it to fit a curve"));
  gtk_label_set_text (self->result_label, result);
  gtk_label_set_text (self->details_label, line->str);
  gtk_widget_set_visible (self->whole_button, self->is_ranged);
}

static void
show_chart (LmpMotionGraph *self)
{
  LmpChart *chart = &self->chart;
  LmpFitKind kind = gtk_drop_down_get_selected (self->fit_list);
  g_autoptr (GError) error = NULL;

  self->is_ranged &= kind != LMP_FIT_NONE;
  chart->kinematics = self->kinematics;
  chart->quantity = &lmp_quantities[gtk_drop_down_get_selected (self->quantity_list)];
  chart->fit = NULL;
  if (self->kinematics != NULL && kind != LMP_FIT_NONE &&
      lmp_fit_compute (&self->fit, self->kinematics, chart->quantity, kind,
                       self->is_ranged ? self->fit_first : chart->first,
                       self->is_ranged ? self->fit_last : chart->last, &error))
    chart->fit = &self->fit;
  show_fit (self, error);
  lmp_motion_plot_set_chart (self->plot, lmp_motion_graph_get_chart (self), self->is_ranged,
                             _ ("Click a small marker or drag a box around something, and press "
                                "Enter to track it"));
  g_signal_emit (self, changed_signal, 0);
}

static void
show_cursor (LmpMotionGraph *self)
{
  gint64 frame = lmp_editor_get_frame (self->editor);

  if (lmp_motion_graph_get_track (self) != NULL)
    lmp_motion_plot_set_cursor (
        self->plot, frame,
        lmp_annotation_get_true_time (lmp_editor_get_annotation (self->editor), frame));
}

static void
measure (gpointer graph)
{
  LmpMotionGraph *self = graph;
  const LmpTrack *track = lmp_motion_graph_get_track (self);
  g_autoptr (LmpKinematics) earlier = g_steal_pointer (&self->kinematics);
  gint64 start = g_get_monotonic_time ();

  if (track != NULL)
    self->kinematics = lmp_kinematics_new (lmp_editor_get_annotation (self->editor), track);
  self->cost = g_get_monotonic_time () - start;
  show_chart (self);
  show_cursor (self);
}

static gboolean
on_timeout (gpointer graph)
{
  LMP_MOTION_GRAPH (graph)->timeout = 0;
  measure (graph);
  return G_SOURCE_REMOVE;
}

static void
on_document_changed (LmpMotionGraph *self)
{
  if (self->is_on && self->timeout == 0)
    self->timeout = g_timeout_add (PATIENCE * self->cost / 1000, on_timeout, self);
}

static guint
choose_track (LmpMotionGraph *self, const LmpAnnotation *annotation)
{
  if (annotation == NULL || lmp_annotation_count_tracks (annotation) == 0)
    return 0;
  if (lmp_editor_get_selected (self->editor) != 0)
    return lmp_editor_get_selected (self->editor);
  return lmp_motion_graph_get_track (self) != NULL ? self->id
                                                   : lmp_annotation_get_track (annotation, 0)->id;
}

static void
update (LmpMotionGraph *self)
{
  const LmpAnnotation *annotation = self->is_on ? lmp_editor_get_annotation (self->editor) : NULL;
  guint id = choose_track (self, annotation);
  gint64 first = 0, last = 0;

  g_signal_group_set_target (self->document_signals, lmp_editor_get_document (self->editor));
  if (annotation != NULL)
    lmp_editor_get_range (self->editor, &first, &last);
  if (id != self->id || first != self->chart.first || last != self->chart.last) {
    self->id = id;
    self->chart.first = first;
    self->chart.last = last;
    self->is_ranged = FALSE;
    measure (self);
  }
  show_cursor (self);
}

static void
on_replacing (LmpMotionGraph *self)
{
  self->id = 0;
  measure (self);
}

void
lmp_motion_graph_set_on (LmpMotionGraph *self, gboolean on)
{
  self->is_on = on;
  update (self);
}

void
lmp_motion_graph_show_quantity (LmpMotionGraph *self, const LmpQuantity *quantity)
{
  gtk_drop_down_set_selected (self->quantity_list, quantity - lmp_quantities);
}

/* The arrow keys then step on from there. */
static void
on_sought (LmpMotionGraph *self, gint64 frame)
{
  gtk_widget_grab_focus (GTK_WIDGET (lmp_view_get_picture (lmp_editor_get_view (self->editor))));
  lmp_editor_scrub (self->editor, frame);
}

/* Either fit then gives the acceleration, which is what most people are after. */
static void
on_range_chosen (LmpMotionGraph *self, gint64 first, gint64 last)
{
  if (gtk_drop_down_get_selected (self->fit_list) == LMP_FIT_NONE)
    gtk_drop_down_set_selected (self->fit_list,
                                self->chart.quantity->order == 0 ? LMP_FIT_PARABOLA : LMP_FIT_LINE);
  self->is_ranged = TRUE;
  self->fit_first = first;
  self->fit_last = last;
  show_chart (self);
}

static void
fit_whole (LmpMotionGraph *self)
{
  self->is_ranged = FALSE;
  show_chart (self);
}

void
lmp_motion_graph_set_editor (LmpMotionGraph *self, LmpEditor *editor)
{
  self->editor = editor;
  g_signal_connect_object (editor, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "replacing", G_CALLBACK (on_replacing), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->quantity_list, "notify::selected", G_CALLBACK (show_chart), self);
  g_signal_connect_swapped (self->fit_list, "notify::selected", G_CALLBACK (show_chart), self);
  g_signal_connect_swapped (self->whole_button, "clicked", G_CALLBACK (fit_whole), self);
  g_signal_connect_swapped (self->plot, "sought", G_CALLBACK (on_sought), self);
  g_signal_connect_swapped (self->plot, "range-chosen", G_CALLBACK (on_range_chosen), self);
  g_signal_group_connect_swapped (self->document_signals, "changed",
                                  G_CALLBACK (on_document_changed), self);
}

static void
lmp_motion_graph_dispose (GObject *object)
{
  LmpMotionGraph *self = LMP_MOTION_GRAPH (object);

  g_clear_handle_id (&self->timeout, g_source_remove);
  g_clear_object (&self->document_signals);
  g_clear_pointer (&self->kinematics, lmp_kinematics_free);
  G_OBJECT_CLASS (lmp_motion_graph_parent_class)->dispose (object);
}

static void
lmp_motion_graph_class_init (LmpMotionGraphClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_motion_graph_dispose;
  changed_signal = g_signal_new ("changed", LMP_TYPE_MOTION_GRAPH, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  g_type_ensure (LMP_TYPE_MOTION_PLOT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/motion/graph.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpMotionGraph, quantity_list);
  gtk_widget_class_bind_template_child (widget_class, LmpMotionGraph, quantity_names);
  gtk_widget_class_bind_template_child (widget_class, LmpMotionGraph, fit_list);
  gtk_widget_class_bind_template_child (widget_class, LmpMotionGraph, whole_button);
  gtk_widget_class_bind_template_child (widget_class, LmpMotionGraph, result_label);
  gtk_widget_class_bind_template_child (widget_class, LmpMotionGraph, details_label);
  gtk_widget_class_bind_template_child (widget_class, LmpMotionGraph, plot);
}

static void
lmp_motion_graph_init (LmpMotionGraph *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->document_signals = g_signal_group_new (LMP_TYPE_DOCUMENT);
  for (const LmpQuantity *each = lmp_quantities; each->name != NULL; each++)
    gtk_string_list_append (self->quantity_names, _ (each->label));
}
