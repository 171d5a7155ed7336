#include "core/jobs/review/review.h"

#include <glib/gi18n.h>

#include "app/cli/commands.h"
#include "app/cli/progress.h"
#include "app/cli/video.h"
#include "core/annotation/project/project.h"
#include "core/jobs/annotation/footage.h"

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  const char *video_path = NULL;
  const GOptionEntry entries[] = { lmp_cli_moved_video_entry (&video_path), { NULL } };
  g_auto (GStrv) operands = lmp_cli_parse (argc, argv, _ ("PROJECT"), 1, 1, entries, error);
  g_autoptr (LmpAnnotation) annotation =
      operands != NULL ? lmp_project_read (operands[0], error) : NULL;
  if (annotation == NULL)
    return FALSE;

  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (LmpAppearances) appearances = lmp_appearances_new ();
  g_autoptr (LmpVideo) video =
      lmp_annotation_open_video (annotation, video_path, notes, interrupt, error);
  if (video == NULL || !lmp_appearances_update (appearances, annotation, video,
                                                lmp_cli_show_progress, NULL, interrupt, error))
    return FALSE;
  lmp_cli_end_progress ();
  lmp_cli_tell_all (notes);
  lmp_cli_warn_of_damage (video);

  g_autoptr (GArray) items = lmp_review_rank (annotation, appearances);
  g_print ("id,from,to,reason\n");
  for (guint i = 0; i < items->len; i++) {
    const LmpReviewItem *item = &g_array_index (items, LmpReviewItem, i);

    g_print ("%u,%lld,%lld,%s\n", item->id, (long long) item->from, (long long) item->to,
             lmp_reason_to_string (item->reason));
  }
  return TRUE;
}

const LmpCommand lmp_command_review = {
  "review", N_ ("List the places where a project’s tracks are likely wrong"), run, "walk.limpet"
};
