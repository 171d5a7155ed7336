#include "core/annotation/formats/write/export.h"

#include <glib/gi18n.h>

#include "core/annotation/formats/write/writer.h"
#include "core/annotation/kept.h"
#include "core/annotation/trim.h"
#include "core/base/error.h"

#define DOCUMENT LMP_FORMAT_DOCUMENT
#define DATASET (LMP_FORMAT_DATASET | LMP_FORMAT_SAMPLED)

const LmpFormat lmp_formats[] = {
  { "csv", N_ ("CSV"), ".csv", DOCUMENT, lmp_write_csv },
  { "jsonl", N_ ("JSON Lines"), ".jsonl", DOCUMENT, lmp_write_jsonl },
  { "boxes", N_ ("Plain Boxes"), ".txt", DOCUMENT | LMP_FORMAT_ONE_TRACK, lmp_write_boxes },
  { "mot", N_ ("MOT Results"), ".txt", DOCUMENT, lmp_write_mot },
  { "mot-gt", N_ ("MOT Ground Truth"), ".txt", DOCUMENT | LMP_FORMAT_DATASET, lmp_write_mot_truth },
  { "cvat", N_ ("CVAT for Video"), ".xml", DOCUMENT, lmp_write_cvat },
  { "cvat-images", N_ ("CVAT for Images"), ".xml", DOCUMENT, lmp_write_cvat_images },
  { "coco", N_ ("COCO"), ".json", DOCUMENT | DATASET, lmp_write_coco },
  { "yolo", N_ ("YOLO"), NULL, DATASET, lmp_write_yolo, lmp_check_yolo },
  { "yolo-obb", N_ ("YOLO OBB"), NULL, DATASET, lmp_write_yolo_obb, lmp_check_yolo_obb },
  { "voc", N_ ("Pascal VOC"), NULL, DATASET, lmp_write_voc },
  { "opencv", N_ ("OpenCV Samples"), NULL, DATASET, lmp_write_opencv },
  { "mlt", N_ ("Kdenlive Keyframes"), ".txt", DOCUMENT, lmp_write_mlt },
  { "motion", N_ ("Motion"), ".csv", DOCUMENT, lmp_write_motion },
  { NULL },
};

const LmpFormat *
lmp_format_find (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const LmpFormat *format = lmp_formats; format->name != NULL; format++) {
    if (g_ascii_strcasecmp (format->name, name) == 0)
      return format;
    g_string_append_printf (names, "%s%s", format > lmp_formats ? ", " : "", format->name);
  }
  g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("There is no format “%s”; choose from %s"),
               name, names->str);
  return NULL;
}

static gboolean
names_folder (const char *path)
{
  return path != NULL && (g_str_has_suffix (path, "/") || g_file_test (path, G_FILE_TEST_IS_DIR));
}

gboolean
lmp_export_options_need_folder (const LmpExportOptions *self)
{
  LmpFormatTraits traits = self->format->traits;

  return (traits & LMP_FORMAT_DATASET) != 0 &&
         ((traits & LMP_FORMAT_DOCUMENT) == 0 || self->pictures == LMP_PICTURES_YES ||
          self->validation > 0 || names_folder (self->path));
}

gboolean
lmp_export_options_need_pictures (const LmpExportOptions *self)
{
  return lmp_export_options_need_folder (self) && self->pictures != LMP_PICTURES_NO;
}

gboolean
lmp_export_options_check (const LmpExportOptions *self, GError **error)
{
  LmpFormatTraits traits = self->format->traits;
  const char *fault = NULL;

  if (!(self->validation >= 0 && self->validation < 1))
    fault = _ ("The validation share must be at least 0 and below 1");
  else if (self->pictures == LMP_PICTURES_YES && (traits & LMP_FORMAT_DATASET) == 0)
    fault = _ ("This format has no pictures");
  else if ((self->every > 1 || self->validation > 0) && (traits & LMP_FORMAT_SAMPLED) == 0)
    fault = _ ("This format holds every frame, and has no validation part");
  else if (lmp_export_options_need_folder (self) &&
           (self->path == NULL || g_str_equal (self->path, "-")))
    fault = _ ("This export is a folder; name one with -o");

  if (fault != NULL)
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, "%s: %s", self->format->name, fault);
  return fault == NULL;
}

/* A copy with only the tracks that are wanted. */
static LmpAnnotation *
select_tracks (const LmpAnnotation *annotation, const LmpExportOptions *options, GError **error)
{
  g_autoptr (LmpAnnotation) copy = lmp_annotation_copy (annotation);

  for (guint i = lmp_annotation_count_tracks (annotation); options->track != 0 && i-- > 0;) {
    guint id = lmp_annotation_get_track (annotation, i)->id;
    if (id != options->track)
      lmp_annotation_remove_track (copy, id);
  }

  if (options->track != 0)
    lmp_annotation_drop_kept_shapes (copy, NULL);

  guint count = lmp_annotation_count_tracks (copy);
  if (options->track != 0 && count == 0) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("There is no track %u"), options->track);
    return NULL;
  }
  if (count > 1 && (options->format->traits & LMP_FORMAT_ONE_TRACK) != 0) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("The format “%s” holds one track, and there are %u; choose one with --track"),
                 options->format->name, count);
    return NULL;
  }

  gint64 frames = lmp_annotation_get_clip (annotation)->frames;
  if (options->part.first > 0 && options->part.first >= frames) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("There is no frame %lld; the last is %lld"), (long long) options->part.first,
                 (long long) frames - 1);
    return NULL;
  }
  if (!lmp_part_is_whole (&options->part, frames))
    lmp_annotation_trim (copy, options->part.first, lmp_part_get_last (&options->part, frames));
  return g_steal_pointer (&copy);
}

gboolean
lmp_export_check_folder (const LmpAnnotation *annotation, const LmpExportOptions *options,
                         GCancellable *cancellable, GError **error)
{
  if (options->format->check == NULL || !g_file_test (options->path, G_FILE_TEST_IS_DIR))
    return TRUE;
  g_autofree char *stem = lmp_clip_get_stem (lmp_annotation_get_clip (annotation));
  g_autoptr (LmpFolder) folder = lmp_folder_open (options->path, stem, cancellable, error);
  LmpExport export = { annotation, .options = options, .folder = folder };

  return folder != NULL && options->format->check (&export, error);
}

gboolean
lmp_export_write (const LmpAnnotation *annotation, const LmpExportOptions *options,
                  const LmpExportHooks *hooks, GCancellable *cancellable, GError **error)
{
  const LmpClip *clip = lmp_annotation_get_clip (annotation);

  if (!lmp_export_options_check (options, error))
    return FALSE;
  g_autoptr (LmpAnnotation) wanted = select_tracks (annotation, options, error);
  if (wanted == NULL)
    return FALSE;

  g_autofree char *stem = lmp_clip_get_stem (clip);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (LmpCursor) cursor = lmp_cursor_new (wanted);
  LmpExport export = { wanted, clip,         options,
                       hooks,  cancellable,  text,
                       cursor, .stem = stem, .whole = annotation };

  if (lmp_export_options_need_folder (options)) {
    g_autoptr (LmpFolder) folder = lmp_folder_open (options->path, stem, cancellable, error);
    export.folder = folder;
    return folder != NULL && options->format->write (&export, error) &&
           lmp_export_count (&export, error) &&
           !g_cancellable_set_error_if_cancelled (cancellable, error) &&
           lmp_folder_commit (folder, error);
  }
  g_autoptr (LmpOutput) output = lmp_output_open (options->path, LMP_OUTPUT_ATOMIC, error);
  export.output = output;
  return output != NULL && options->format->write (&export, error) &&
         lmp_export_count (&export, error) &&
         !g_cancellable_set_error_if_cancelled (cancellable, error) &&
         lmp_output_drain (output, text, error) && lmp_output_commit (output, error);
}
