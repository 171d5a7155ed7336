#include <glib/gi18n.h>

#include "app/cli/commands.h"
#include "app/cli/progress.h"
#include "app/cli/values.h"
#include "core/annotation/output.h"
#include "core/annotation/project.h"
#include "core/jobs/annotation/export.h"
#include "core/jobs/annotation/footage.h"

static gboolean
use_video (LmpAnnotation *annotation, const char *path, GCancellable *interrupt, GError **error)
{
  const LmpClip *clip = lmp_annotation_get_clip (annotation);
  g_autoptr (LmpVideo) video = lmp_clip_open_video (clip, path, interrupt, error);

  if (video == NULL)
    return FALSE;
  g_autoptr (LmpClip) moved = lmp_clip_new_for_video (video);
  lmp_annotation_set_clip (annotation, moved);
  return TRUE;
}

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  const char *format = NULL, *path = NULL, *video = NULL;
  const char *track = NULL, *every = NULL, *validation = NULL;
  gboolean with_pictures = FALSE, without_pictures = FALSE;
  const GOptionEntry entries[] = {
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &format,
      N_ ("csv, jsonl, boxes, mot, mot-gt, cvat, coco, yolo, voc, opencv or mlt"), N_ ("FORMAT") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_ ("The file, or a dataset’s folder"),
      N_ ("PATH") },
    { "track", 0, 0, G_OPTION_ARG_FILENAME, &track, N_ ("Only the track with this id"), N_ ("ID") },
    { "every", 0, 0, G_OPTION_ARG_FILENAME, &every, N_ ("Only every Nth frame of a dataset"), "N" },
    { "validation", 0, 0, G_OPTION_ARG_FILENAME, &validation,
      N_ ("Set this share of a dataset aside, such as 0.2"), N_ ("SHARE") },
    { "pictures", 0, 0, G_OPTION_ARG_NONE, &with_pictures,
      N_ ("Make coco or mot-gt a folder with pictures") },
    { "no-pictures", 0, 0, G_OPTION_ARG_NONE, &without_pictures,
      N_ ("Leave the pictures out of a dataset") },
    lmp_cli_moved_video_entry (&video),
    { NULL },
  };
  g_auto (GStrv) operands = lmp_cli_parse (argc, argv, _ ("PROJECT"), 1, 1, entries, error);

  if (operands == NULL)
    return FALSE;
  if (format == NULL)
    return lmp_cli_usage_error (error, _ ("Choose a format, as in --format csv"));
  if (with_pictures && without_pictures)
    return lmp_cli_usage_error (error, _ ("Give either --pictures or --no-pictures"));

  LmpExportOptions options = { lmp_format_find (format, error), path, .every = 1 };
  if (with_pictures || without_pictures)
    options.pictures = with_pictures ? LMP_PICTURES_YES : LMP_PICTURES_NO;
  if (options.format == NULL || !lmp_cli_parse_count ("--track", track, &options.track, error) ||
      !lmp_cli_parse_count ("--every", every, &options.every, error) ||
      !lmp_cli_parse_real ("--validation", validation, &options.validation, error) ||
      !lmp_export_options_check (&options, error))
    return lmp_cli_blame_usage (error);

  g_autoptr (LmpAnnotation) annotation = lmp_project_read (operands[0], error);
  return annotation != NULL && lmp_output_check_distinct (path, operands[0], error) &&
         (video == NULL || use_video (annotation, video, interrupt, error)) &&
         lmp_export_run (annotation, &options, lmp_cli_show_progress, NULL, interrupt, error);
}

const LmpCommand lmp_command_export = { "export", N_ ("Write a project’s boxes in another format"),
                                        run, "walk.limpet --format yolo --every 5 -o dataset" };
