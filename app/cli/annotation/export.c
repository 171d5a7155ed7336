#include <glib/gi18n.h>

#include "app/cli/annotation/motion-flags.h"
#include "app/cli/commands.h"
#include "app/cli/progress.h"
#include "app/cli/values.h"
#include "app/cli/video.h"
#include "core/annotation/edit.h"
#include "core/annotation/project/project.h"
#include "core/base/error.h"
#include "core/jobs/annotation/export.h"
#include "core/jobs/annotation/footage.h"

static gboolean
keep_class (LmpAnnotation *annotation, const char *name, GError **error)
{
  int index = lmp_annotation_find_class (annotation, name);

  if (index >= 0)
    lmp_annotation_keep_class (annotation, index);
  else
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("There is no class “%s”"), name);
  return index >= 0;
}

static gboolean
export_project (const char *project, const char *video_path, const char *class_name,
                const LmpMotionFlags *motion, const LmpExportOptions *options,
                GCancellable *interrupt, GError **error)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (LmpAnnotation) annotation = lmp_project_read (project, error);
  if (annotation == NULL || (class_name != NULL && !keep_class (annotation, class_name, error)) ||
      !lmp_motion_flags_apply (motion, annotation, error) ||
      !lmp_cli_check_output (options->path, lmp_export_get_output_kind (options), error, project,
                             video_path))
    return FALSE;
  if (video_path != NULL) {
    g_autoptr (LmpVideo) video =
        lmp_annotation_open_video (annotation, video_path, notes, interrupt, error);

    if (video == NULL)
      return FALSE;
  }
  if (!lmp_export_run (annotation, options, notes, lmp_cli_show_progress, NULL, interrupt, error))
    return FALSE;
  g_autofree char *counts = lmp_export_counts_describe (options->counts);
  g_ptr_array_add (notes, g_strdup_printf (_ ("Exported %s"), counts));
  lmp_cli_tell_all (notes);
  return TRUE;
}

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  const char *format = NULL, *path = NULL, *video = NULL;
  const char *track = NULL, *every = NULL, *validation = NULL, *class_name = NULL;
  const char *from = NULL, *to = NULL;
  gboolean with_pictures = FALSE, without_pictures = FALSE;
  LmpMotionFlags motion = { 0 };
  const GOptionEntry entries[] = {
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &format,
      N_ ("csv, jsonl, boxes, mot, mot-gt, cvat, cvat-images, coco, yolo, yolo-obb, voc, opencv, "
          "mlt or motion"),
      N_ ("FORMAT") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_ ("The file, or a dataset’s folder"),
      N_ ("PATH") },
    { "track", 0, 0, G_OPTION_ARG_FILENAME, &track, N_ ("Only the track with this id"), N_ ("ID") },
    { "class", 0, 0, G_OPTION_ARG_FILENAME, &class_name, N_ ("Only this class, as the first"),
      N_ ("NAME") },
    { "from", 0, 0, G_OPTION_ARG_FILENAME, &from, N_ ("The first frame (default: 0)"), "N" },
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &to, N_ ("The last frame (default: the end)"), "N" },
    { "every", 0, 0, G_OPTION_ARG_FILENAME, &every, N_ ("Only every Nth frame of a dataset"), "N" },
    { "validation", 0, 0, G_OPTION_ARG_FILENAME, &validation,
      N_ ("Set this share of a dataset aside, such as 0.2"), N_ ("SHARE") },
    { "pictures", 0, 0, G_OPTION_ARG_NONE, &with_pictures,
      N_ ("Make coco or mot-gt a folder with pictures") },
    { "no-pictures", 0, 0, G_OPTION_ARG_NONE, &without_pictures,
      N_ ("Leave the pictures out of a dataset") },
    LMP_MOTION_FLAG_ENTRIES (&motion),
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

  LmpExportOptions options = { lmp_format_find (format, error), path, .every = 1,
                               .counts = &(LmpExportCounts){ 0 } };
  if (with_pictures || without_pictures)
    options.pictures = with_pictures ? LMP_PICTURES_YES : LMP_PICTURES_NO;
  if (options.format == NULL || !lmp_cli_parse_count ("--track", track, &options.track, error) ||
      !lmp_cli_parse_part (from, to, &options.part, error) ||
      !lmp_cli_parse_count ("--every", every, &options.every, error) ||
      !lmp_cli_parse_real ("--validation", validation, &options.validation, error) ||
      !lmp_export_options_check (&options, error))
    return lmp_cli_blame_usage (error);

  if (lmp_motion_flags_are_given (&motion) && !g_str_equal (options.format->name, "motion"))
    return lmp_cli_usage_error (error,
                                _ ("A scale, axes, a rate and smoothing are for --format motion"));

  return export_project (operands[0], video, class_name, &motion, &options, interrupt, error);
}

const LmpCommand lmp_command_export = { "export", N_ ("Write a project’s boxes in another format"),
                                        run, "walk.limpet --format yolo --every 5 -o dataset" };
