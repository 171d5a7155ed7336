#include "ui/tune/truth-source.h"

#include <glib/gi18n.h>

#include "core/annotation/project/project.h"
#include "ui/annotate/view.h"

static LmpDocument *
find_document (LmpView *view)
{
  AdwViewStack *views = ADW_VIEW_STACK (gtk_widget_get_parent (GTK_WIDGET (view)));

  return lmp_annotate_view_get_document (
      LMP_VIEW (adw_view_stack_get_child_by_name (views, "annotate")));
}

const char *
lmp_truth_get_open_path (LmpView *view)
{
  LmpDocument *document = find_document (view);

  return document != NULL ? lmp_document_get_path (document) : NULL;
}

static const LmpAnnotation *
find_annotation (LmpView *view)
{
  LmpDocument *document = find_document (view);
  const LmpAnnotation *annotation =
      document != NULL ? lmp_document_get_annotation (document) : NULL;

  return annotation != NULL && lmp_annotation_count_tracks (annotation) > 0 ? annotation : NULL;
}

LmpTruth *
lmp_truth_copy_open (LmpView *view)
{
  const LmpAnnotation *annotation = find_annotation (view);
  LmpVideo *video = lmp_player_get_video (lmp_view_get_player (view));

  if (annotation == NULL || video == NULL)
    return NULL;

  LmpTruth truth = { lmp_annotation_copy (annotation), lmp_video_copy (video),
                     .to = lmp_video_get_info (video)->frames - 1 };
  return g_memdup2 (&truth, sizeof truth);
}

char *
lmp_truth_describe_open (LmpView *view)
{
  const LmpAnnotation *annotation = find_annotation (view);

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
