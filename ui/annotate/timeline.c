#include "ui/annotate/timeline.h"

#include "ui/annotate/lanes.h"

struct _LmpTimeline {
  GtkBox parent;

  LmpLanes *lanes;
  GtkScrollbar *frame_scrollbar, *row_scrollbar;
};

G_DEFINE_FINAL_TYPE (LmpTimeline, lmp_timeline, GTK_TYPE_BOX)

static void
zoom (GSimpleAction *action, GVariant *factor, gpointer lanes)
{
  lmp_lanes_zoom (lanes, g_variant_get_double (factor));
}

/* A scrollbar that is not needed keeps its place, so that nothing jumps. */
static void
on_range_changed (GtkAdjustment *adjustment, GtkWidget *scrollbar)
{
  gboolean needed =
      gtk_adjustment_get_page_size (adjustment) < gtk_adjustment_get_upper (adjustment);

  gtk_widget_set_opacity (scrollbar, needed);
  gtk_widget_set_sensitive (scrollbar, needed);
}

static GtkAdjustment *
watch (GtkScrollbar *scrollbar)
{
  GtkAdjustment *adjustment = gtk_scrollbar_get_adjustment (scrollbar);

  g_signal_connect_object (adjustment, "changed", G_CALLBACK (on_range_changed), scrollbar, 0);
  on_range_changed (adjustment, GTK_WIDGET (scrollbar));
  return adjustment;
}

void
lmp_timeline_set_editor (LmpTimeline *self, LmpEditor *editor)
{
  static const GActionEntry entry = { "zoom-timeline", zoom, "d" };

  g_action_map_add_action_entries (lmp_view_get_actions (lmp_editor_get_view (editor)), &entry, 1,
                                   self->lanes);
  lmp_lanes_set_up (self->lanes, editor, watch (self->frame_scrollbar),
                    watch (self->row_scrollbar));
}

static void
lmp_timeline_class_init (LmpTimelineClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_type_ensure (LMP_TYPE_LANES);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/timeline.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpTimeline, lanes);
  gtk_widget_class_bind_template_child (widget_class, LmpTimeline, frame_scrollbar);
  gtk_widget_class_bind_template_child (widget_class, LmpTimeline, row_scrollbar);
}

static void
lmp_timeline_init (LmpTimeline *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
