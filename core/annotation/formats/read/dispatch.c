#include "core/annotation/formats/read/dispatch.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/annotation/formats/read/datasets/formats.h"
#include "core/annotation/formats/read/datasets/survey.h"
#include "core/annotation/formats/read/sniff.h"
#include "core/annotation/formats/text.h"
#include "core/base/input.h"

/* Such as "* Resize to 640x640 (Stretch)". */
static LmpResize
read_resize (LmpBundle *bundle, const char *near)
{
  g_autofree char *name =
      lmp_bundle_find_near (bundle, near, (const char *[]){ "README.roboflow.txt", NULL });
  g_autofree char *text = name != NULL ? lmp_bundle_read (bundle, name, NULL) : NULL;

  if (text == NULL)
    return LMP_RESIZE_UNSAID;
  if (g_regex_match_simple ("Resize to .*\\((Fill|Fit \\()|Static Crop|\\bTile\\b", text, 0, 0))
    return LMP_RESIZE_REFRAMED;
  return strstr (text, "(Stretch") != NULL ? LMP_RESIZE_STRETCHED : LMP_RESIZE_UNSAID;
}

static void
add_picture_files (LmpPictures *pictures, const LmpBundle *bundle)
{
  const GPtrArray *all = lmp_bundle_list (bundle);

  for (guint i = 0; i < all->len; i++) {
    const char *name = all->pdata[i];

    if (name[lmp_measure_picture_stem (name)] != '\0')
      lmp_pictures_get (pictures, lmp_pictures_add (pictures, name, 0, 0, LMP_NO_ID))->is_settled =
          TRUE;
  }
}

/* Its lines are "name:colour:parts:actions". CVAT adds a background, which is no class. */
static gboolean
read_label_map (LmpReader *reader, LmpBundle *bundle, const char *near, GError **error)
{
  g_autofree char *name =
      lmp_bundle_find_near (bundle, near, (const char *[]){ "labelmap.txt", NULL });
  g_autofree char *text = name != NULL ? lmp_bundle_read (bundle, name, NULL) : NULL;
  g_auto (GStrv) lines = lmp_text_split_names (text != NULL ? text : "");
  guint index;

  for (char **line = lines; *line != NULL; line++) {
    if (**line != '#' && !g_str_equal (g_strdelimit (*line, ":", '\0'), "background") &&
        !lmp_reader_add_class (reader, *line, &index, error))
      return FALSE;
  }
  return TRUE;
}

static char *
begin_file (LmpReader *reader, LmpBundle *bundle, const char *name, GError **error)
{
  g_autofree char *path = lmp_bundle_get_path (bundle, name);
  char *text = lmp_bundle_read (bundle, name, error);

  lmp_bundle_release (bundle, name);
  if (text != NULL)
    lmp_reader_begin_file (reader, path, text);
  return text;
}

static gboolean
read_part (LmpPictures *pictures, LmpBundle *bundle, const char *name, GError **error)
{
  g_autofree char *text = begin_file (pictures->reader, bundle, name, error);

  if (text == NULL)
    return FALSE;
  switch (pictures->reader->syntax) {
  case LMP_SYNTAX_COCO:
    return lmp_read_coco (pictures, text, error);
  case LMP_SYNTAX_VOC:
    return lmp_read_voc (pictures, name, text, error);
  case LMP_SYNTAX_OPENCV:
    return lmp_read_opencv (pictures, text, error);
  default:
    return lmp_read_cvat_images (pictures, text, error);
  }
}

static gboolean
read_dataset (LmpReader *reader, const LmpImportOptions *options, LmpBundle *bundle,
              const GPtrArray *names, const char *description, GError **error)
{
  g_auto (LmpPictures) pictures;

  lmp_pictures_init (&pictures, reader, options);
  pictures.resize = read_resize (bundle, names->pdata[0]);
  if (pictures.resize == LMP_RESIZE_REFRAMED)
    return lmp_reader_refuse (reader, error,
                              _ ("Roboflow has padded or cropped these pictures, so the boxes do "
                                 "not fit the video; export a version without that"));
  add_picture_files (&pictures, bundle);
  if (reader->syntax == LMP_SYNTAX_YOLO)
    return lmp_read_yolo (&pictures, bundle, names, description, error) &&
           lmp_pictures_place_rows (&pictures, error);
  if (reader->syntax == LMP_SYNTAX_VOC && !read_label_map (reader, bundle, names->pdata[0], error))
    return FALSE;
  for (guint i = 0; i < names->len; i++) {
    if (!read_part (&pictures, bundle, names->pdata[i], error))
      return FALSE;
  }
  return lmp_pictures_find_frames (&pictures, error) && lmp_pictures_place_rows (&pictures, error);
}

/* CVAT puts the names of MOT's classes beside its ground truth. */
static void
read_labels (LmpReader *reader, LmpBundle *bundle, const char *name, GError **error)
{
  g_autofree char *folder = g_strndup (name, lmp_name_get_base (name) - name);
  g_autofree char *beside = g_strconcat (folder, "labels.txt", NULL);
  g_autofree char *near =
      lmp_bundle_find_near (bundle, name, (const char *[]){ "labels.txt", NULL });

  if (g_strcmp0 (near, beside) != 0)
    return;
  g_autofree char *text = lmp_bundle_read (bundle, beside, error);
  reader->labels = text != NULL ? g_string_chunk_insert (reader->strings, text) : NULL;
}

static gboolean
read_table (LmpReader *reader, LmpBundle *bundle, const char *name, char *text, GError **error)
{
  g_autoptr (GError) fault = NULL;

  read_labels (reader, bundle, name, &fault);
  reader->labels_fault = fault;
  gboolean read = lmp_read_table (reader, text, error);
  reader->labels_fault = NULL;
  return read;
}

/* A file that has all the boxes of a video. */
static gboolean
read_whole (LmpReader *reader, const LmpImportOptions *options, LmpBundle *bundle, const char *name,
            GError **error)
{
  g_autofree char *text = begin_file (reader, bundle, name, error);

  if (text == NULL)
    return FALSE;
  if (options->numbering.has_first || options->numbering.every > 0)
    return lmp_reader_refuse (
        reader, error, _ ("This format gives its own frames, and has no pictures to number"));
  if (reader->syntax == LMP_SYNTAX_CVAT)
    return lmp_read_cvat (reader, text, error);
  if (reader->syntax == LMP_SYNTAX_JSONL)
    return lmp_read_jsonl (reader, text, error);
  if (reader->syntax == LMP_SYNTAX_MLT)
    return lmp_read_mlt (reader, text, error);
  return read_table (reader, bundle, name, text, error);
}

static gboolean
sniff_file (LmpReader *reader, LmpBundle *bundle, const char *name, GError **error)
{
  if (reader->syntax != LMP_SYNTAX_UNKNOWN && reader->syntax != LMP_SYNTAX_CVAT)
    return TRUE;

  g_autofree char *text = lmp_bundle_read (bundle, name, error);
  LmpSyntax found = text != NULL ? lmp_sniff (text) : LMP_SYNTAX_UNKNOWN;
  if (reader->syntax == LMP_SYNTAX_UNKNOWN || found == LMP_SYNTAX_CVAT_IMAGES)
    reader->syntax = found;
  return text != NULL;
}

gboolean
lmp_read_any (LmpReader *reader, const LmpImportOptions *options, GPtrArray *sources,
              GError **error)
{
  g_autoptr (LmpBundle) bundle =
      lmp_bundle_open (reader->path, sources, options->cancellable, error);
  const char *description = NULL;

  if (bundle == NULL)
    return FALSE;
  if (lmp_bundle_is_one_file (bundle) && lmp_path_is_description (reader->path)) {
    if (!lmp_survey_follow_description (bundle, reader->path, error))
      return FALSE;
    reader->syntax = LMP_SYNTAX_YOLO;
    if (!lmp_name_has_suffix (reader->path, ".data"))
      description = lmp_name_get_base (reader->path);
  }
  g_autoptr (GPtrArray) names = lmp_bundle_is_one_file (bundle)
                                    ? g_ptr_array_ref ((GPtrArray *) lmp_bundle_list (bundle))
                                    : lmp_survey (bundle, reader, error);
  if (names == NULL || !sniff_file (reader, bundle, names->pdata[0], error))
    return FALSE;
  if (reader->syntax >= LMP_FIRST_DATASET_SYNTAX)
    return read_dataset (reader, options, bundle, names, description, error);
  if (options->clip_is_for_datasets)
    reader->clip = NULL;
  return read_whole (reader, options, bundle, names->pdata[0], error);
}
