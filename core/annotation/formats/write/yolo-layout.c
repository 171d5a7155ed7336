#include "core/annotation/formats/write/yolo-layout.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/annotation/formats/text.h"
#include "core/base/error.h"
#include "core/base/input.h"

#define CLASSES_FILE "classes.txt"
#define DESCRIPTION_FILE "data.yaml"

#define OWN_COMMENT "# Limpet writes this file anew, unless you change it.\n"
/* All that Limpet writes there, so that writing it anew loses nothing. Release 0.1.0 began with a
 * path. */
#define OWN_DESCRIPTION                                                                            \
  "^(path: \"/.*\"\n|" OWN_COMMENT                                                                 \
  ")train: images/train\nval: images/(train|val)\nnames:\n(  \\d+: \".*\"\n)*+$"
/* A folder inside the dataset that is, or lies in, one called "images". Roboflow puts "../" before
 * it, which trainers pass over. */
#define PICTURE_FOLDER "^(?:\\.\\.?/)?((?:[\\w-][\\w.-]*/)?images(?:/[\\w-][\\w.-]*)?)/?$"

void
lmp_yolo_layout_clear (LmpYoloLayout *self)
{
  g_clear_pointer (&self->classes, g_ptr_array_unref);
  g_free (self->train);
  g_free (self->val);
}

static gboolean
refuse (const LmpExport *export, const char *cause, GError **error)
{
  g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("%s: %s, or export to another folder"),
               export->options->path, cause);
  return FALSE;
}

/* NULL unless @text (nullable) names a folder that an export can fill. */
static char *
get_picture_folder (const char *text)
{
  g_autoptr (GRegex) pattern = g_regex_new (PICTURE_FOLDER, G_REGEX_DOLLAR_ENDONLY, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (text == NULL || !g_regex_match (pattern, text, 0, &match))
    return NULL;
  return g_match_info_fetch (match, 1);
}

static gboolean
read_description (LmpYoloLayout *self, const LmpExport *export, const char *text, GError **error)
{
  g_auto (LmpYoloDescription) description = { 0 };

  if (lmp_yolo_description_read (&description, text, DESCRIPTION_FILE, NULL))
    g_ptr_array_extend_and_steal (self->classes, g_steal_pointer (&description.names));
  if (self->classes->len == 0)
    return refuse (export, _ ("The classes cannot be read from its data.yaml; mend its “names”"),
                   error);

  self->is_of_the_user = !g_regex_match_simple (OWN_DESCRIPTION, text, G_REGEX_RAW, 0);
  if (!self->is_of_the_user)
    return TRUE;
  self->train = get_picture_folder (description.train);
  self->val = get_picture_folder (description.val);
  if (self->train == NULL && description.has_train)
    return refuse (export,
                   _ ("“train” in its data.yaml is no folder of images in the dataset; make it "
                      "“images/train”"),
                   error);
  if (export->options->validation > 0 &&
      (self->val == NULL || g_strcmp0 (self->val, self->train) == 0))
    return refuse (
        export,
        _ ("Its data.yaml has no folder of its own for validation; make “val” “images/val”"),
        error);
  return TRUE;
}

static gboolean
read_list (LmpYoloLayout *self, const LmpExport *export, GError **error)
{
  g_auto (GStrv) names = lmp_folder_read_lines (export->folder, CLASSES_FILE, error);

  for (; names != NULL && names[self->listed] != NULL; self->listed++) {
    g_autofree char *name = lmp_input_make_line (names[self->listed]);

    if (self->listed == self->classes->len && !self->is_of_the_user)
      g_ptr_array_add (self->classes, g_steal_pointer (&name));
    else if (self->listed == self->classes->len ||
             !g_str_equal (name, self->classes->pdata[self->listed]))
      return refuse (export, _ ("Its classes.txt and data.yaml differ in their classes; mend one"),
                     error);
  }
  return names != NULL;
}

static gboolean
is_in_use (const LmpAnnotation *annotation, guint class_index)
{
  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++) {
    if (lmp_annotation_get_track (annotation, i)->class_index == class_index)
      return TRUE;
  }
  return FALSE;
}

static gboolean
add_classes (LmpYoloLayout *self, const LmpExport *export, GError **error)
{
  for (guint i = 0; i < lmp_annotation_count_classes (export->annotation); i++) {
    const char *name = lmp_annotation_get_class (export->annotation, i);

    if (g_ptr_array_find_with_equal_func (self->classes, name, g_str_equal, NULL))
      continue;
    if (!self->is_of_the_user) {
      g_ptr_array_add (self->classes, g_strdup (name));
    } else if (is_in_use (export->annotation, i)) {
      g_autofree char *cause =
          g_strdup_printf (_ ("Its data.yaml has no class “%s”; add it there"), name);

      return refuse (export, cause, error);
    }
  }
  return TRUE;
}

gboolean
lmp_yolo_layout_read (LmpYoloLayout *self, const LmpExport *export, GError **error)
{
  g_autofree char *path = g_build_filename (export->options->path, DESCRIPTION_FILE, NULL);

  self->classes = g_ptr_array_new_with_free_func (g_free);
  if (g_file_test (path, G_FILE_TEST_EXISTS)) {
    g_autofree char *text = lmp_text_read (path, error);

    if (text == NULL || !read_description (self, export, text, error))
      return FALSE;
  }
  if (!read_list (self, export, error))
    return FALSE;
  if (self->classes->len == 0 && lmp_folder_has_others (export->folder, "labels", ".txt"))
    return refuse (export,
                   _ ("It has other labels, and no classes.txt that names their classes; add one"),
                   error);
  if (self->train == NULL)
    self->train = g_strdup ("images/train");
  if (self->val == NULL)
    self->val = g_strdup ("images/val");
  return add_classes (self, export, error);
}

gboolean
lmp_yolo_layout_put (const LmpYoloLayout *self, LmpExport *export, gboolean validated,
                     GError **error)
{
  GString *text = export->text;

  for (guint i = 0; self->listed < self->classes->len && i < self->classes->len; i++)
    g_string_append_printf (text, "%s\n", (char *) self->classes->pdata[i]);
  if (text->len > 0 && !lmp_export_put_text (export, "", CLASSES_FILE, error))
    return FALSE;
  if (self->is_of_the_user)
    return TRUE;

  /* With no "path", the folders count from the file, wherever it moves. Trainers insist on a
   * validation set. */
  g_string_append_printf (text, OWN_COMMENT "train: %s\nval: %s\nnames:\n", self->train,
                          validated ? self->val : self->train);
  for (guint i = 0; i < self->classes->len; i++) {
    g_string_append_printf (text, "  %u: ", i);
    lmp_append_json_string (text, self->classes->pdata[i]);
    g_string_append_c (text, '\n');
  }
  return lmp_export_put_text (export, "", DESCRIPTION_FILE, error);
}
