#include "core/jobs/annotation/import.h"

#include <glib/gi18n.h>

#include "app/cli/commands.h"
#include "app/cli/progress.h"
#include "app/cli/values.h"
#include "app/cli/video.h"
#include "core/annotation/edit.h"
#include "core/annotation/project/project.h"
#include "core/jobs/annotation/footage.h"

typedef struct {
  const LmpAnnotation *imported;
  LmpVideo *video;
  GCancellable *interrupt;
  GPtrArray *notes;
} Addition;

static gboolean
add_boxes (LmpAnnotation *annotation, gpointer data, GError **error)
{
  const Addition *addition = data;
  g_autoptr (LmpClip) clip = lmp_clip_match_video (lmp_annotation_get_clip (annotation),
                                                   addition->video, addition->interrupt, error);

  if (clip == NULL)
    return FALSE;
  g_autofree char *doubt =
      lmp_clip_describe_doubt (lmp_annotation_get_clip (annotation), clip->path);

  if (doubt != NULL)
    g_ptr_array_add (addition->notes, g_steal_pointer (&doubt));
  lmp_annotation_set_clip (annotation, clip);
  lmp_annotation_append (annotation, addition->imported);
  return TRUE;
}

static gboolean
parse_numbering (const char *first, const char *every, LmpNumbering *numbering, GError **error)
{
  numbering->has_first = first != NULL;
  if (!lmp_cli_parse_frame ("--first-number", first, &numbering->first, error) ||
      !lmp_cli_parse_real ("--every", every, &numbering->every, error))
    return FALSE;
  return every == NULL || numbering->every >= 1 ||
         lmp_cli_usage_error (error, _ ("%s must be at least 1"), "--every");
}

static gboolean
name_flags (GError **error)
{
  if (error != NULL && g_error_matches (*error, LMP_IMPORT_ERROR, LMP_IMPORT_ERROR_NUMBERING)) {
    g_autofree char *cause = (*error)->message;

    (*error)->message = g_strdup_printf (
        _ ("%s; say how they are numbered, with --first-number or --every"), cause);
  }
  return FALSE;
}

/* Only now is it known which files a dataset has. */
static gboolean
check_sources (const char *path, const GPtrArray *sources, GError **error)
{
  for (guint i = 0; i < sources->len; i++) {
    if (lmp_paths_meet (path, sources->pdata[i]) &&
        !lmp_cli_check_output (path, LMP_WRITES_PROJECT, error, sources->pdata[i]))
      return FALSE;
  }
  return TRUE;
}

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  const char *video_path = NULL, *path = NULL, *format = NULL, *class_name = NULL;
  const char *first = NULL, *every = NULL;
  LmpNumbering numbering = { 0 };
  gboolean add = FALSE;
  const GOptionEntry entries[] = {
    { "video", 0, 0, G_OPTION_ARG_FILENAME, &video_path, N_ ("The video that the boxes are on"),
      N_ ("VIDEO") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_ ("The project to write"), N_ ("PROJECT") },
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &format,
      N_ ("csv, jsonl, mot, cvat, cvat-images, coco, yolo, voc, opencv, mlt, boxes, otb or vot; "
          "told from the content if left out"),
      N_ ("FORMAT") },
    { "first-number", 0, 0, G_OPTION_ARG_FILENAME, &first,
      N_ ("The number that a dataset’s picture of the first frame has"), "N" },
    { "every", 0, 0, G_OPTION_ARG_FILENAME, &every,
      N_ ("The dataset’s pictures are numbered 1, 2, 3…, but were taken from every Nth frame"),
      "N" },
    { "class", 0, 0, G_OPTION_ARG_FILENAME, &class_name, N_ ("Put every track in this class"),
      N_ ("NAME") },
    { "add", 0, 0, G_OPTION_ARG_NONE, &add, N_ ("Add to the project instead of replacing it") },
    { NULL },
  };
  g_auto (GStrv) operands = lmp_cli_parse (argc, argv, _ ("FILE|FOLDER"), 1, 1, entries, error);

  if (operands == NULL || !parse_numbering (first, every, &numbering, error))
    return FALSE;
  if (video_path == NULL || path == NULL)
    return lmp_cli_usage_error (error, _ ("Expected %s"), video_path == NULL ? "--video" : "-o");
  if (format != NULL && !lmp_import_check_format (format, error))
    return lmp_cli_blame_usage (error);
  g_autofree char *folder = g_path_get_dirname (operands[0]);
  g_autofree char *labels = g_build_filename (folder, "labels.txt", NULL);
  if (!lmp_cli_check_output (path, LMP_WRITES_PROJECT, error, operands[0], labels, video_path))
    return FALSE;

  g_autoptr (LmpVideo) video = lmp_video_open (video_path, interrupt, error);
  g_autoptr (LmpClip) clip =
      video != NULL ? lmp_clip_describe_video (video, interrupt, error) : NULL;
  g_autoptr (LmpImport) import =
      clip != NULL ? lmp_import_run (operands[0], format, &numbering, clip, video, interrupt, error)
                   : NULL;
  if (import == NULL)
    return name_flags (error);
  if (!check_sources (path, import->sources, error))
    return FALSE;
  if (class_name != NULL)
    lmp_annotation_unite_classes (import->annotation, class_name);
  if (add ? !lmp_project_change (
                path, clip, add_boxes,
                &(Addition){ import->annotation, video, interrupt, import->dropped }, interrupt,
                error)
          : !lmp_project_write (import->annotation, path, interrupt, error))
    return FALSE;
  lmp_cli_tell_all (import->left_out);
  lmp_cli_tell_all (import->dropped);
  if (lmp_annotation_count_tracks (import->annotation) == 0) {
    g_autofree char *note = g_strdup_printf (_ ("%s: It has no boxes to import"), operands[0]);

    lmp_cli_tell (note);
  }
  return TRUE;
}

const LmpCommand lmp_command_import = { "import",
                                        N_ ("Make a project from another tool’s boxes or dataset"),
                                        run, "gt.txt --video walk.mp4 -o walk.limpet" };
