#include "ui/annotate/timeline.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/annotation/reviewed.h"
#include "ui/annotate/lane-painter.h"
#include "ui/annotate/lanes.h"
#include "ui/annotate/object-list.h"

#define LANES_KEY "timeline-lanes"
#define MOST_LANES 100

struct _LmpTimeline {
  GtkBox parent;

  LmpLanes *lanes;
  LmpObjectList *object_list;
  GtkScrollbar *frame_scrollbar, *row_scrollbar;
  GtkWidget *timeline_grip, *list_header, *reviewed_legend, *points_button;
  GtkLabel *count_label, *points_label;

  LmpEditor *editor;
  GSettings *settings;
  guint64 revision; /* the editor's, as last seen */

  /* Of a drag of the grip. */
  double start_y;
  int start_lanes, lanes_wanted;
};

G_DEFINE_FINAL_TYPE (LmpTimeline, lmp_timeline, GTK_TYPE_BOX)

static void
zoom (GSimpleAction *action, GVariant *factor, gpointer self)
{
  lmp_lanes_zoom (LMP_TIMELINE (self)->lanes, g_variant_get_double (factor));
}

static void
on_setting_changed (LmpTimeline *self)
{
  lmp_lanes_set_wanted (self->lanes, g_settings_get_int (self->settings, LANES_KEY));
}

static void
grow (GSimpleAction *action, GVariant *step, gpointer timeline)
{
  LmpTimeline *self = timeline;
  int lanes = lmp_lanes_count_in_sight (self->lanes) + g_variant_get_int32 (step);

  g_settings_set_int (self->settings, LANES_KEY, CLAMP (lanes, LMP_LEAST_LANES, MOST_LANES));
}

/* The grip moves with the drag, so the pointer is measured in the window. */
static double
to_window_y (LmpTimeline *self, double y)
{
  double x;

  gtk_widget_translate_coordinates (
      self->timeline_grip, GTK_WIDGET (gtk_widget_get_root (self->timeline_grip)), 0, y, &x, &y);
  return y;
}

static void
on_grip_begin (LmpTimeline *self, double x, double y)
{
  self->start_y = to_window_y (self, y);
  self->start_lanes = self->lanes_wanted = lmp_lanes_count_in_sight (self->lanes);
}

static void
on_grip_update (LmpTimeline *self, double dx, double dy, GtkGestureDrag *drag)
{
  double x, y;

  gtk_gesture_drag_get_start_point (drag, &x, &y);

  int lanes =
      self->start_lanes + lround ((self->start_y - to_window_y (self, y + dy)) / LMP_LANE_HEIGHT);
  self->lanes_wanted = CLAMP (lanes, LMP_LEAST_LANES, MOST_LANES);
  lmp_lanes_set_wanted (self->lanes, self->lanes_wanted);
}

static void
on_grip_end (LmpTimeline *self)
{
  g_settings_set_int (self->settings, LANES_KEY, self->lanes_wanted);
}

static gboolean
has_reviewed (const LmpAnnotation *annotation)
{
  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++) {
    g_autoptr (GArray) stretches =
        lmp_track_list_reviewed (lmp_annotation_get_track (annotation, i));

    if (stretches->len > 0)
      return TRUE;
  }
  return FALSE;
}

static char *
describe_count (guint all, guint selected)
{
  if (selected > 1)
    return g_strdup_printf (_ ("%u of %u selected"), selected, all);
  return g_strdup_printf (ngettext ("%u object", "%u objects", all), all);
}

/* What a person with one box has no use for is not shown. */
static void
on_changed (LmpTimeline *self)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  gint64 first, last;

  if (annotation == NULL)
    return;

  guint count = lmp_annotation_count_tracks (annotation);
  g_autofree char *counts = describe_count (count, lmp_editor_count_selected (self->editor));
  g_object_set (self->count_label, "label", counts, NULL);
  gtk_widget_set_visible (self->list_header, count > 1);

  gtk_widget_set_visible (self->points_button, lmp_editor_get_range (self->editor, &first, &last));
  g_autofree char *points =
      g_strdup_printf (_ ("In %lld, out %lld"), (long long) first, (long long) last);
  g_object_set (self->points_label, "label", points, NULL);

  if (self->revision != lmp_editor_get_revision (self->editor))
    gtk_widget_set_visible (self->reviewed_legend, has_reviewed (annotation));
  self->revision = lmp_editor_get_revision (self->editor);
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
  static const GActionEntry entries[] = {
    { "zoom-timeline", zoom, "d" },
    { "grow-timeline", grow, "i" },
  };
  GtkAdjustment *rows = watch (self->row_scrollbar);

  self->editor = editor;
  self->settings = lmp_window_get_settings (lmp_editor_get_window (editor));
  g_action_map_add_action_entries (lmp_view_get_actions (lmp_editor_get_view (editor)), entries,
                                   G_N_ELEMENTS (entries), self);
  lmp_lanes_set_up (self->lanes, editor, watch (self->frame_scrollbar), rows);
  lmp_object_list_set_up (self->object_list, editor, rows);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->settings, "changed::" LANES_KEY, G_CALLBACK (on_setting_changed),
                           self, G_CONNECT_SWAPPED);
  on_setting_changed (self);
}

static void
lmp_timeline_class_init (LmpTimelineClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_type_ensure (LMP_TYPE_LANES);
  g_type_ensure (LMP_TYPE_OBJECT_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/timeline.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpTimeline, lanes);
  gtk_widget_class_bind_template_child (widget_class, LmpTimeline, frame_scrollbar);
  gtk_widget_class_bind_template_child (widget_class, LmpTimeline, row_scrollbar);
  gtk_widget_class_bind_template_child (widget_class, LmpTimeline, object_list);
  gtk_widget_class_bind_template_child (widget_class, LmpTimeline, timeline_grip);
  gtk_widget_class_bind_template_child (widget_class, LmpTimeline, list_header);
  gtk_widget_class_bind_template_child (widget_class, LmpTimeline, reviewed_legend);
  gtk_widget_class_bind_template_child (widget_class, LmpTimeline, points_button);
  gtk_widget_class_bind_template_child (widget_class, LmpTimeline, count_label);
  gtk_widget_class_bind_template_child (widget_class, LmpTimeline, points_label);
  gtk_widget_class_bind_template_callback (widget_class, on_grip_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_grip_update);
  gtk_widget_class_bind_template_callback (widget_class, on_grip_end);
}

static void
lmp_timeline_init (LmpTimeline *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_cursor_from_name (self->timeline_grip, "ns-resize");
  gtk_widget_set_size_request (gtk_widget_get_parent (self->list_header), -1, LMP_RULER_HEIGHT);
}
