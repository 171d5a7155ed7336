#include "ui/tune/truth-source.h"

#include <glib/gi18n.h>

#include "core/annotation/project/project.h"
#include "core/jobs/guard.h"
#include "ui/annotate/view.h"
#include "ui/shell/window.h"

static LmpDocument *
find_document (LmpView *view)
{
  LmpView *annotate = lmp_window_get_view (lmp_view_get_window (view), "annotate");

  return annotate != NULL ? lmp_annotate_view_get_document (annotate) : NULL;
}

const char *
lmp_truth_get_open_path (LmpView *view)
{
  LmpDocument *document = find_document (view);

  return document != NULL ? lmp_document_get_path (document) : NULL;
}

const LmpAnnotation *
lmp_truth_peek_open (LmpView *view)
{
  LmpDocument *document = find_document (view);
  const LmpAnnotation *annotation =
      document != NULL ? lmp_document_get_annotation (document) : NULL;

  return annotation != NULL && lmp_annotation_count_tracks (annotation) > 0 ? annotation : NULL;
}

LmpTruth *
lmp_truth_copy_open (LmpView *view)
{
  const LmpAnnotation *annotation = lmp_truth_peek_open (view);
  LmpVideo *video = lmp_player_get_video (lmp_view_get_player (view));

  return annotation != NULL && video != NULL ? lmp_truth_new (annotation, video) : NULL;
}

gboolean
lmp_truth_video_is_open (LmpView *view, const char *path)
{
  const LmpVideo *video = lmp_player_get_video (lmp_view_get_player (view));

  return video != NULL && (g_str_equal (lmp_video_get_path (video), path) ||
                           lmp_paths_meet (lmp_video_get_path (video), path));
}

char *
lmp_truth_describe_open (LmpView *view)
{
  const LmpAnnotation *annotation = lmp_truth_peek_open (view);

  if (annotation == NULL)
    return g_strdup (_ ("No tracks in Annotate yet"));

  guint tracks = lmp_annotation_count_tracks (annotation);
  return g_strdup_printf (ngettext ("%u track from Annotate", "%u tracks from Annotate", tracks),
                          tracks);
}

char *
lmp_truth_read_class (GtkEditable *entry)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (entry)));

  return *name != '\0' ? g_steal_pointer (&name) : NULL;
}

void
lmp_truth_choose_project (gpointer widget, LmpChosenFunc chosen)
{
  lmp_choose_file (widget,
                   &(LmpChoice){ GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Choose a Project"), NULL,
                                 _ ("Projects"), "*" LMP_PROJECT_SUFFIX },
                   chosen);
}
