#include "ui/annotate/motion/output.h"

#include "core/jobs/motion/chart-file.h"
#include "ui/shell/slide.h"

static void
save_plot (GSimpleAction *action, GVariant *parameter, gpointer graph)
{
  LmpEditor *editor = lmp_motion_graph_get_editor (graph);
  const LmpTrack *track = lmp_motion_graph_get_track (graph);
  const LmpChart *chart = lmp_motion_graph_get_chart (graph);

  if (track == NULL)
    return;

  g_autofree char *title = lmp_editor_describe (editor, track->id);
  cairo_surface_t *drawing = lmp_chart_make_drawing (chart, title);
  if (drawing != NULL)
    lmp_slide_offer (lmp_editor_get_window (editor), drawing, chart->quantity->name);
  else
    lmp_window_toast (lmp_editor_get_window (editor), "%s", lmp_chart_explain_emptiness (chart));
}

void
lmp_motion_output_add (LmpMotionGraph *graph)
{
  static const GActionEntry entries[] = { { "save-plot", save_plot } };
  LmpView *view = lmp_editor_get_view (lmp_motion_graph_get_editor (graph));

  g_action_map_add_action_entries (lmp_view_get_actions (view), entries, G_N_ELEMENTS (entries),
                                   graph);
}
