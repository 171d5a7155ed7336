#include "ui/annotate/motion/output.h"

#include <glib/gi18n.h>

#include "core/jobs/motion/chart-file.h"
#include "ui/shell/chooser.h"
#include "ui/shell/text.h"

static void
on_plot_chosen (gpointer graph, const char *chosen)
{
  LmpEditor *editor = lmp_motion_graph_get_editor (graph);
  LmpWindow *window = lmp_editor_get_window (editor);
  const LmpTrack *track = lmp_motion_graph_get_track (graph);
  g_autoptr (GError) error = NULL;

  if (track == NULL)
    return;

  /* A name with some other type is refused, and not given a second one. */
  g_autofree char *name = lmp_text_for_file (chosen);
  g_autofree char *path = g_regex_match_simple ("\\.[[:alpha:]]{3,4}$", name, 0, 0)
                              ? g_strdup (chosen)
                              : lmp_choice_complete (chosen, ".png", &error);
  g_autofree char *title = lmp_editor_describe (editor, track->id);
  if (path == NULL || !lmp_chart_check_path (path, &error) ||
      !lmp_window_check_output (window, path, LMP_WRITES_PICTURE, &error) ||
      !lmp_chart_save (lmp_motion_graph_get_chart (graph), title, path, &error)) {
    lmp_window_show_error (window, error);
    return;
  }

  g_autofree char *saved = lmp_text_for_file (path);
  lmp_window_toast (window, _ ("Saved “%s”"), saved);
}

static void
save_plot (GSimpleAction *action, GVariant *parameter, gpointer graph)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (lmp_motion_graph_get_editor (graph));
  const LmpClip *clip = lmp_annotation_get_clip (annotation);
  g_autofree char *title = lmp_clip_get_title (clip);
  g_autofree char *folder = clip->path != NULL ? g_path_get_dirname (clip->path) : NULL;
  g_autofree char *name =
      g_strdup_printf ("%s-%s.png", title, lmp_motion_graph_get_chart (graph)->quantity->name);
  LmpChoice choice = { GTK_FILE_CHOOSER_ACTION_SAVE,
                       _ ("Save Plot as PNG or SVG"),
                       name,
                       _ ("Pictures"),
                       "*.png *.svg",
                       folder };

  lmp_choose_file (graph, &choice, on_plot_chosen);
}

void
lmp_motion_output_add (LmpMotionGraph *graph)
{
  static const GActionEntry entries[] = { { "save-plot", save_plot } };
  LmpView *view = lmp_editor_get_view (lmp_motion_graph_get_editor (graph));

  g_action_map_add_action_entries (lmp_view_get_actions (view), entries, G_N_ELEMENTS (entries),
                                   graph);
}
