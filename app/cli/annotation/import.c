#include "core/annotation/formats/import.h"

#include <glib/gi18n.h>

#include "app/cli/commands.h"
#include "core/annotation/edit.h"
#include "core/annotation/output.h"
#include "core/annotation/project.h"
#include "core/jobs/annotation/footage.h"

static void
set_only_class (LmpAnnotation *annotation, const char *name)
{
  lmp_annotation_move_class (annotation, lmp_annotation_add_class (annotation, name), 0);
  while (lmp_annotation_count_classes (annotation) > 1)
    lmp_annotation_remove_class (annotation, 1);
}

static gboolean
add_to_project (const char *path, const LmpAnnotation *imported, const LmpVideo *video,
                GError **error)
{
  g_autoptr (LmpAnnotation) annotation = NULL;
  g_autoptr (LmpProject) project = lmp_project_open (path, &annotation, error);

  if (project == NULL || !lmp_clip_check_video (lmp_annotation_get_clip (annotation), video, error))
    return FALSE;
  lmp_annotation_set_clip (annotation, lmp_annotation_get_clip (imported));
  lmp_annotation_append (annotation, imported);
  return lmp_project_save (project, annotation, error);
}

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  const char *video_path = NULL, *path = NULL, *format = NULL, *class_name = NULL;
  gboolean add = FALSE;
  const GOptionEntry entries[] = {
    { "video", 0, 0, G_OPTION_ARG_FILENAME, &video_path, N_ ("The video that the boxes are on"),
      N_ ("VIDEO") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_ ("The project to write"), N_ ("PROJECT") },
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &format,
      N_ ("csv, mot, cvat, boxes, otb or vot; told from the content if left out"), N_ ("FORMAT") },
    { "class", 0, 0, G_OPTION_ARG_FILENAME, &class_name, N_ ("Put every track in this class"),
      N_ ("NAME") },
    { "add", 0, 0, G_OPTION_ARG_NONE, &add, N_ ("Add to the project instead of replacing it") },
    { NULL },
  };
  g_auto (GStrv) operands = lmp_cli_parse (argc, argv, _ ("FILE"), 1, 1, entries, error);

  if (operands == NULL)
    return FALSE;
  if (video_path == NULL || path == NULL)
    return lmp_cli_usage_error (error, _ ("Expected %s"), video_path == NULL ? "--video" : "-o");
  if (format != NULL && !lmp_import_check_format (format, error))
    return lmp_cli_blame_usage (error);
  if (!lmp_output_check_distinct (path, operands[0], error))
    return FALSE;

  g_autoptr (LmpVideo) video = lmp_video_open (video_path, interrupt, error);
  if (video == NULL)
    return FALSE;
  g_autoptr (LmpClip) clip = lmp_clip_new_for_video (video);
  g_autoptr (LmpAnnotation) annotation = lmp_import (operands[0], format, clip, NULL, error);
  if (annotation == NULL)
    return FALSE;

  if (class_name != NULL)
    set_only_class (annotation, class_name);
  if (add && g_file_test (path, G_FILE_TEST_EXISTS))
    return add_to_project (path, annotation, video, error);
  return lmp_project_write (annotation, path, interrupt, error);
}

const LmpCommand lmp_command_import = { "import",
                                        N_ ("Make a project from MOT, CVAT, CSV or plain boxes"),
                                        run, "gt.txt --video walk.mp4 -o walk.limpet" };
