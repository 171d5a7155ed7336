#include "core/annotation/formats/cvat-labels.h"

#include <string.h>

#include "core/annotation/attribute.h"
#include "core/base/input.h"

/* CVAT wants a number to have a least value, a most and a step. */
#define ANY_NUMBER "-1000000\n1000000\n0.01"

static const char *const input_types[] = {
  [LMP_ATTRIBUTE_CHOICE] = "select",
  [LMP_ATTRIBUTE_FLAG] = "checkbox",
  [LMP_ATTRIBUTE_NUMBER] = "number",
  [LMP_ATTRIBUTE_TEXT] = "text",
};

const LmpElement *
lmp_cvat_find_labels (const LmpElement *meta)
{
  const LmpElement *labels = lmp_element_find (meta, "labels");

  for (guint i = 0; labels == NULL && meta != NULL && i < meta->children->len; i++)
    labels = lmp_element_find (lmp_element_get_child (meta, i), "labels");
  return labels;
}

gboolean
lmp_cvat_label_is_part (const LmpElement *label)
{
  return *lmp_element_find_text (label, "parent") != '\0';
}

static char *
dup_field (const LmpElement *parent, const char *name)
{
  return g_strstrip (g_strdup (lmp_element_find_text (parent, name)));
}

static GPtrArray *
split_values (const char *text, const char *separators)
{
  g_auto (GStrv) parts = g_strsplit_set (text, separators, -1);
  GPtrArray *values = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (char **part = parts; *part != NULL; part++) {
    if (*g_strstrip (*part) != '\0')
      g_ptr_array_add (values, g_strdup (*part));
  }
  return values;
}

static gboolean
has_value (GPtrArray *values, const char *value)
{
  return g_ptr_array_find_with_equal_func (values, value, g_str_equal, NULL);
}

/* They have a line each; some writers part them by spaces. The default is always one of them. */
static GPtrArray *
list_choices (const char *text, const char *preset)
{
  g_autoptr (GPtrArray) lines = split_values (text, "\n"), words = split_values (text, " \n");

  if (*preset == '\0' || has_value (lines, preset))
    return g_steal_pointer (&lines);
  if (lines->len == 1 && has_value (words, preset))
    return g_steal_pointer (&words);
  g_ptr_array_add (lines, g_strdup (preset));
  return g_steal_pointer (&lines);
}

static gboolean
read_attribute (const LmpElement *element, LmpAnnotation *annotation, guint class_index)
{
  g_autofree char *name = lmp_input_make_line (lmp_element_find_text (element, "name"));
  g_autofree char *input = dup_field (element, "input_type");
  g_autofree char *changes = dup_field (element, "mutable");
  g_autofree char *preset = dup_field (element, "default_value");
  const char *text = lmp_element_find_text (element, "values");
  LmpAttribute attribute = { name, LMP_ATTRIBUTE_CHOICE, g_ascii_strcasecmp (changes, "true") == 0,
                             preset, .radio = g_str_equal (input, "radio") };

  while (!attribute.radio && attribute.type < LMP_ATTRIBUTE_TEXT &&
         !g_str_equal (input, input_types[attribute.type]))
    attribute.type++;
  g_autoptr (GPtrArray) values = attribute.type == LMP_ATTRIBUTE_CHOICE
                                     ? list_choices (text, preset)
                                     : split_values (text, "\n");
  attribute.values = (const char *const *) values->pdata;
  if (attribute.type == LMP_ATTRIBUTE_CHOICE && values->len == 0)
    attribute.type = LMP_ATTRIBUTE_TEXT;
  return lmp_annotation_find_attribute (annotation, class_index, name) >= 0 ||
         lmp_annotation_add_attribute (annotation, class_index, &attribute);
}

gboolean
lmp_cvat_label_read (const LmpElement *label, LmpAnnotation *annotation, guint class_index)
{
  const LmpElement *list = lmp_element_find (label, "attributes");
  gboolean whole = TRUE;

  for (guint i = 0; list != NULL && i < list->children->len; i++)
    whole &= read_attribute (lmp_element_get_child (list, i), annotation, class_index);
  return whole;
}

void
lmp_cvat_set_child (LmpElement *parent, const LmpElement *child)
{
  guint index = parent->children->len;

  if (g_ptr_array_find (parent->children, lmp_element_find (parent, child->name), &index))
    g_ptr_array_remove_index (parent->children, index);
  g_ptr_array_insert (parent->children, index, lmp_element_ref (child));
}

void
lmp_cvat_set_field (LmpElement *parent, const char *name, const char *text)
{
  g_autoptr (LmpElement) field = lmp_element_new (name, NULL, NULL);

  lmp_element_set_text (field, text);
  lmp_cvat_set_child (parent, field);
}

static void
add_attribute (LmpElement *list, const LmpAttribute *attribute)
{
  LmpElement *element = lmp_element_add (list, "attribute", NULL, NULL);
  g_autofree char *values = g_strjoinv ("\n", (GStrv) attribute->values);
  const char *otherwise =
      attribute->type == LMP_ATTRIBUTE_NUMBER ? ANY_NUMBER : attribute->default_value;

  lmp_cvat_set_field (element, "name", attribute->name);
  lmp_cvat_set_field (element, "mutable", attribute->changes ? "True" : "False");
  lmp_cvat_set_field (element, "input_type",
                      attribute->radio ? "radio" : input_types[attribute->type]);
  lmp_cvat_set_field (element, "default_value", attribute->default_value);
  lmp_cvat_set_field (element, "values", *values != '\0' ? values : otherwise);
}

/* @model (nullable) is the label that the class was imported from. */
static LmpElement *
make_label (const LmpAnnotation *annotation, guint class_index, const LmpElement *model)
{
  LmpElement *label =
      model != NULL ? lmp_element_copy (model) : lmp_element_new ("label", NULL, NULL);
  g_autoptr (LmpElement) list = lmp_element_new ("attributes", NULL, NULL);

  for (guint i = 0; i < lmp_annotation_count_attributes (annotation, class_index); i++)
    add_attribute (list, lmp_annotation_get_attribute (annotation, class_index, i));
  lmp_cvat_set_field (label, "name", lmp_annotation_get_class (annotation, class_index));
  if (list->children->len > 0 || lmp_element_find (label, list->name) != NULL)
    lmp_cvat_set_child (label, list);
  return label;
}

static GHashTable *
new_index (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_value);
}

/* The labels of an import, by their names. */
typedef struct {
  GHashTable *wholes;
  GHashTable *parts; /* an array for each skeleton */
} Models;

static void
add_model (Models *self, const LmpElement *label)
{
  gboolean is_part = lmp_cvat_label_is_part (label);
  g_autofree char *name =
      lmp_input_make_line (lmp_element_find_text (label, is_part ? "parent" : "name"));
  GHashTable *index = is_part ? self->parts : self->wholes;

  if (!g_hash_table_contains (index, name))
    g_hash_table_insert (index, g_strdup (name), is_part ? g_ptr_array_new () : (gpointer) label);
  if (is_part)
    g_ptr_array_add (g_hash_table_lookup (index, name), (gpointer) label);
}

/* Takes the reference to @label, and adds its parts after it. */
static void
add_label (LmpElement *labels, Models *models, const char *name, LmpElement *label)
{
  const GPtrArray *parts = g_hash_table_lookup (models->parts, name);

  g_ptr_array_add (labels->children, label);
  for (guint i = 0; parts != NULL && i < parts->len; i++)
    g_ptr_array_add (labels->children, lmp_element_ref (parts->pdata[i]));
  g_hash_table_remove (models->wholes, name);
}

LmpElement *
lmp_cvat_make_labels (const LmpAnnotation *annotation)
{
  const LmpElement *kept = lmp_annotation_get_kept (annotation);
  const LmpElement *imported = lmp_cvat_find_labels (lmp_element_find (kept, "meta"));
  g_autoptr (GHashTable) wholes = new_index (NULL);
  g_autoptr (GHashTable) parts = new_index ((GDestroyNotify) g_ptr_array_unref);
  Models models = { wholes, parts };
  LmpElement *labels = lmp_element_new ("labels", NULL, NULL);

  for (guint i = 0; imported != NULL && i < imported->children->len; i++)
    add_model (&models, lmp_element_get_child (imported, i));
  for (guint i = 0; i < lmp_annotation_count_classes (annotation); i++) {
    const char *name = lmp_annotation_get_class (annotation, i);

    add_label (labels, &models, name,
               make_label (annotation, i, g_hash_table_lookup (wholes, name)));
  }
  /* A kept shape needs its label, even if that class has been removed. */
  for (guint i = 0; i < kept->children->len; i++) {
    g_autofree char *name =
        lmp_input_make_line (lmp_element_get (lmp_element_get_child (kept, i), "label", ""));
    const LmpElement *model = g_hash_table_lookup (wholes, name);

    if (model != NULL && *name != '\0')
      add_label (labels, &models, name, lmp_element_ref (model));
  }
  return labels;
}
