#include "core/annotation/formats/read/datasets/survey.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/annotation/formats/read/datasets/formats.h"
#include "core/annotation/formats/read/datasets/picture-name.h"
#include "core/annotation/formats/read/sniff.h"
#include "core/annotation/formats/yolo-description.h"
#include "core/base/input.h"

/* Of the text files outside a folder of labels, these are no labels. */
#define OTHER_TEXT                                                                                 \
  "^(classes|labels|labelmap|bg|readme.*|licen[cs]e.*|requirements|default|"                       \
  "(train|val|test)[a-z]*|autosplit_.*)\\.txt$"
#define IN_LABELS "(^|/)(labels|obj_\\w+_data)/"
/* COCO has these beside its instances, with the same boxes or with none. */
#define OTHER_TASK "^(person_keypoints|captions|stuff|panoptic|image_info|labels)_"
#define MOST_SNIFFED 20

typedef struct {
  LmpBundle *bundle;
  GPtrArray *found[LMP_N_SYNTAXES]; /* the first holds files that may be anything */
  GPtrArray *labels;                /* text files in a folder of labels */
  GPtrArray *loose;                 /* and elsewhere */
  GPtrArray *tasks;                 /* of COCO, other than its instances */
  GRegex *other_text, *in_labels;
} Survey;

static void
clear_survey (Survey *self)
{
  for (int i = 0; i < LMP_N_SYNTAXES; i++)
    g_ptr_array_unref (self->found[i]);
  g_ptr_array_unref (self->labels);
  g_ptr_array_unref (self->loose);
  g_ptr_array_unref (self->tasks);
  g_regex_unref (self->other_text);
  g_regex_unref (self->in_labels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Survey, clear_survey)

static gboolean
are_neighbours (const char *a, const char *b)
{
  gsize length = lmp_name_get_base (a) - a;

  return lmp_name_get_base (b) == b + length && strncmp (a, b, length) == 0;
}

static gboolean
take_xml (Survey *self, char *name, GError **error)
{
  GPtrArray *voc = self->found[LMP_SYNTAX_VOC];

  if (voc->len > 0 && are_neighbours (name, voc->pdata[voc->len - 1])) {
    g_ptr_array_add (voc, name);
    return TRUE;
  }
  g_autofree char *text = lmp_bundle_read (self->bundle, name, error);
  if (text == NULL)
    return FALSE;
  LmpSyntax syntax = lmp_sniff (text);
  if (syntax == LMP_SYNTAX_VOC || (strstr (text, "<annotations") != NULL &&
                                   (syntax == LMP_SYNTAX_CVAT || syntax == LMP_SYNTAX_CVAT_IMAGES)))
    g_ptr_array_add (self->found[syntax], name);
  else if (text[strspn (text, " \t\r\n")] == '\0')
    g_ptr_array_add (voc, name);
  return TRUE;
}

static gboolean
take_json (Survey *self, char *name, GError **error)
{
  g_autofree char *text = lmp_bundle_read (self->bundle, name, error);

  if (text == NULL)
    return FALSE;
  if (strstr (text, "\"image_id\"") != NULL || strstr (text, "\"file_name\"") != NULL)
    g_ptr_array_add (g_regex_match_simple (OTHER_TASK, lmp_name_get_base (name), G_REGEX_RAW, 0)
                         ? self->tasks
                         : self->found[LMP_SYNTAX_COCO],
                     name);
  return TRUE;
}

static gboolean
take_file (Survey *self, char *name, GError **error)
{
  const char *base = lmp_name_get_base (name);

  if (lmp_name_has_suffix (name, ".xml"))
    return take_xml (self, name, error);
  if (lmp_name_has_suffix (name, ".json"))
    return take_json (self, name, error);
  if (g_str_equal (base, "gt.txt"))
    g_ptr_array_add (self->found[LMP_SYNTAX_MOT], name);
  else if (g_str_equal (base, "info.dat") || g_str_equal (base, "val.dat"))
    g_ptr_array_add (self->found[LMP_SYNTAX_OPENCV], name);
  else if (lmp_name_has_suffix (name, ".csv") || lmp_name_has_suffix (name, ".tsv") ||
           lmp_name_has_suffix (name, ".jsonl"))
    g_ptr_array_add (self->found[LMP_SYNTAX_UNKNOWN], name);
  else if (lmp_name_has_suffix (name, ".txt") && !g_regex_match (self->other_text, base, 0, NULL) &&
           strstr (name, "ImageSets/") == NULL)
    g_ptr_array_add (g_regex_match (self->in_labels, name, 0, NULL) ? self->labels : self->loose,
                     name);
  return TRUE;
}

/* Many label files are empty. */
static gboolean
has_yolo_rows (Survey *self, const GPtrArray *names)
{
  for (guint i = 0, sniffed = 0; i < names->len && sniffed < MOST_SNIFFED; i++) {
    g_autofree char *text = lmp_bundle_read (self->bundle, names->pdata[i], NULL);

    if (text != NULL && lmp_text_is_yolo (text))
      return TRUE;
    sniffed += text == NULL || *g_strstrip (text) != '\0';
  }
  return FALSE;
}

static void
settle_rest (Survey *self, LmpSyntax named)
{
  if (self->found[LMP_SYNTAX_COCO]->len == 0)
    g_ptr_array_extend (self->found[LMP_SYNTAX_COCO], self->tasks, NULL, NULL);
  if (self->labels->len > 0)
    g_ptr_array_extend (self->found[LMP_SYNTAX_YOLO], self->labels, NULL, NULL);
  else if (named == LMP_SYNTAX_YOLO || has_yolo_rows (self, self->loose))
    g_ptr_array_extend (self->found[LMP_SYNTAX_YOLO], self->loose, NULL, NULL);
  else
    g_ptr_array_extend (self->found[LMP_SYNTAX_UNKNOWN], self->loose, NULL, NULL);
}

static gboolean
refuse_several (const LmpReader *reader, const GPtrArray *names, GError **error)
{
  g_autofree char *list = lmp_names_describe (names);

  return lmp_reader_refuse (reader, error,
                            _ ("Several files here may hold the boxes (%s); choose one of them, or "
                               "a folder further down"),
                            list);
}

/* The kind of files to read, or -1. */
static int
choose_syntax (const Survey *self, const LmpReader *reader, GError **error)
{
  g_autoptr (GPtrArray) examples = g_ptr_array_new ();
  int chosen = LMP_SYNTAX_UNKNOWN;

  for (int syntax = LMP_SYNTAX_UNKNOWN + 1; syntax < LMP_N_SYNTAXES; syntax++) {
    gboolean is_named = syntax == (int) reader->syntax ||
                        (syntax == LMP_SYNTAX_CVAT_IMAGES && reader->syntax == LMP_SYNTAX_CVAT);

    if (self->found[syntax]->len > 0 && (is_named || reader->syntax == LMP_SYNTAX_UNKNOWN)) {
      g_ptr_array_add (examples, self->found[syntax]->pdata[0]);
      chosen = syntax;
    }
  }
  if (examples->len > 1)
    refuse_several (reader, examples, error);
  else if (self->found[chosen]->len == 0)
    lmp_reader_refuse (reader, error,
                       _ ("No file here has boxes in a format that can be imported"));
  else
    return chosen;
  return -1;
}

GPtrArray *
lmp_survey (LmpBundle *bundle, LmpReader *reader, GError **error)
{
  const GPtrArray *all = lmp_bundle_list (bundle);
  g_auto (Survey) self = {
    bundle,
    .labels = g_ptr_array_new (),
    .loose = g_ptr_array_new (),
    .tasks = g_ptr_array_new (),
    .other_text = g_regex_new (OTHER_TEXT, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL),
    .in_labels = g_regex_new (IN_LABELS, G_REGEX_RAW, 0, NULL),
  };

  for (int i = 0; i < LMP_N_SYNTAXES; i++)
    self.found[i] = g_ptr_array_new ();
  for (guint i = 0; i < all->len; i++) {
    if (!take_file (&self, all->pdata[i], error))
      return NULL;
  }
  settle_rest (&self, reader->syntax);
  int syntax = choose_syntax (&self, reader, error);
  if (syntax < 0)
    return NULL;

  GPtrArray *names = self.found[syntax];
  if (syntax != LMP_SYNTAX_UNKNOWN)
    reader->syntax = syntax;
  if (syntax >= LMP_FIRST_DATASET_SYNTAX)
    return g_ptr_array_ref (names);

  /* Each of these files is of a whole video. */
  int chosen = lmp_series_choose (names, reader->clip);
  if (chosen < 0) {
    refuse_several (reader, names, error);
    return NULL;
  }
  GPtrArray *one = g_ptr_array_new ();
  g_ptr_array_add (one, names->pdata[chosen]);
  return one;
}

static gboolean
is_yaml (const char *path)
{
  return lmp_name_has_suffix (path, ".yaml") || lmp_name_has_suffix (path, ".yml");
}

gboolean
lmp_path_is_description (const char *path)
{
  const char *base = lmp_name_get_base (path);

  return is_yaml (path) || g_str_equal (base, "classes.txt") || g_str_equal (base, "obj.names") ||
         g_str_equal (base, "obj.data");
}

/* Roboflow puts "../" before its folders, which trainers pass over. */
static gboolean
add_subset (GPtrArray *folders, const char *root, const char *entry)
{
  g_autofree char *images = g_canonicalize_filename (entry, root);
  char *labels = lmp_yolo_locate_labels (images);

  if (g_file_test (labels, G_FILE_TEST_IS_DIR)) {
    g_ptr_array_add (folders, labels);
    if (g_file_test (images, G_FILE_TEST_IS_DIR))
      g_ptr_array_add (folders, g_steal_pointer (&images));
    return TRUE;
  }
  g_free (labels);
  return g_str_has_prefix (entry, "../") && add_subset (folders, root, entry + strlen ("../"));
}

/* A description that names lists of pictures, or folders of another computer, is taken to lie in
 * its dataset. */
gboolean
lmp_survey_follow_description (LmpBundle *bundle, const char *path, GError **error)
{
  g_autofree char *whole = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (whole), *shown = g_path_get_dirname (path);
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  g_auto (LmpYoloDescription) description = { 0 };
  g_autofree char *root = NULL;
  gboolean has_list = FALSE;

  if (is_yaml (path)) {
    g_autofree char *text = lmp_bundle_read (bundle, lmp_bundle_list (bundle)->pdata[0], error);

    if (text == NULL || !lmp_yolo_description_read (&description, text, path, error))
      return FALSE;
    root = g_canonicalize_filename (description.root != NULL ? description.root : ".", folder);
  }
  for (guint i = 0; root != NULL && i < description.subsets->len; i++) {
    const char *entry = description.subsets->pdata[i];

    has_list |= lmp_name_has_suffix (entry, ".txt");
    if (!add_subset (folders, root, entry))
      add_subset (folders, folder, entry);
  }
  if (folders->len == 0 || has_list)
    g_ptr_array_add (folders,
                     g_strdup (has_list && g_file_test (root, G_FILE_TEST_IS_DIR) ? root : folder));
  return lmp_bundle_narrow (bundle, shown, folders, error);
}
