#include "core/annotation/formats/yolo-description.h"

#include <glib/gi18n.h>
#include <yaml.h>

#include "core/annotation/annotation.h"
#include "core/base/error.h"
#include "core/base/input.h"

/* libyaml takes a time that grows with the square of the depth. */
#define MAX_BRACKETS 4096

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (yaml_parser_t, yaml_parser_delete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (yaml_document_t, yaml_document_delete)

void
lmp_yolo_description_clear (LmpYoloDescription *self)
{
  g_clear_pointer (&self->names, g_ptr_array_unref);
  g_clear_pointer (&self->subsets, g_ptr_array_unref);
  g_free (self->root);
  g_free (self->train);
  g_free (self->val);
}

char *
lmp_yolo_locate_labels (const char *images)
{
  g_autoptr (GRegex) last = g_regex_new ("^(.*/)?images(/|$)", G_REGEX_RAW, 0, NULL);

  return g_regex_replace (last, images, -1, 0, "\\1labels\\2", 0, NULL);
}

static const char *
get_text (const yaml_node_t *node)
{
  return node != NULL && node->type == YAML_SCALAR_NODE ? (const char *) node->data.scalar.value
                                                        : NULL;
}

static yaml_node_t *
look_up (yaml_document_t *document, const yaml_node_t *map, const char *key)
{
  if (map == NULL || map->type != YAML_MAPPING_NODE)
    return NULL;
  for (yaml_node_pair_t *pair = map->data.mapping.pairs.start; pair < map->data.mapping.pairs.top;
       pair++) {
    if (g_strcmp0 (get_text (yaml_document_get_node (document, pair->key)), key) == 0)
      return yaml_document_get_node (document, pair->value);
  }
  return NULL;
}

/* Appends the texts of @node, if it is a list. */
static void
add_items (yaml_document_t *document, const yaml_node_t *node, GPtrArray *texts)
{
  if (node == NULL || node->type != YAML_SEQUENCE_NODE)
    return;
  for (const yaml_node_item_t *item = node->data.sequence.items.start;
       item < node->data.sequence.items.top && texts->len < LMP_MAX_CLASSES; item++) {
    const char *text = get_text (yaml_document_get_node (document, *item));

    if (text == NULL)
      return;
    g_ptr_array_add (texts, lmp_input_make_line (text));
  }
}

/* They are a list, or a map from numbers. */
static void
read_names (yaml_document_t *document, const yaml_node_t *node, GPtrArray *names)
{
  add_items (document, node, names);
  if (node == NULL || node->type != YAML_MAPPING_NODE)
    return;
  for (yaml_node_pair_t *pair = node->data.mapping.pairs.start; pair < node->data.mapping.pairs.top;
       pair++) {
    const char *key = get_text (yaml_document_get_node (document, pair->key));
    const char *name = get_text (yaml_document_get_node (document, pair->value));
    guint64 number;

    if (key == NULL || name == NULL || *name == '\0' ||
        !g_ascii_string_to_unsigned (key, 10, 0, LMP_MAX_CLASSES - 1, &number, NULL))
      continue;
    while (names->len <= number)
      g_ptr_array_add (names, g_strdup_printf ("class %u", names->len));
    g_free (names->pdata[number]);
    names->pdata[number] = lmp_input_make_line (name);
  }
}

static gboolean
has_few_brackets (const char *text)
{
  guint count = 0;

  for (; *text != '\0'; text++)
    count += *text == '[' || *text == '{';
  return count <= MAX_BRACKETS;
}

gboolean
lmp_yolo_description_read (LmpYoloDescription *self, const char *text, const char *path,
                           GError **error)
{
  static const char *const subsets[] = { "train", "val", "valid", "validation", "test" };
  g_auto (yaml_parser_t) parser;
  g_auto (yaml_document_t) document = { 0 };

  self->names = g_ptr_array_new_with_free_func (g_free);
  self->subsets = g_ptr_array_new_with_free_func (g_free);
  yaml_parser_initialize (&parser);
  yaml_parser_set_input_string (&parser, (const guchar *) text, strlen (text));
  if (!has_few_brackets (text) || !yaml_parser_load (&parser, &document)) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT, _ ("%s: line %u: The YAML is damaged (%s)"),
                 path, (guint) parser.problem_mark.line + 1,
                 parser.problem != NULL ? parser.problem : "[[[…");
    return FALSE;
  }

  const yaml_node_t *root = yaml_document_get_root_node (&document);
  read_names (&document, look_up (&document, root, "names"), self->names);
  self->root = g_strdup (get_text (look_up (&document, root, "path")));
  self->train = g_strdup (get_text (look_up (&document, root, "train")));
  self->val = g_strdup (get_text (look_up (&document, root, "val")));
  self->has_train = look_up (&document, root, "train") != NULL;
  self->has_keypoints = look_up (&document, root, "kpt_shape") != NULL;
  for (guint i = 0; i < G_N_ELEMENTS (subsets); i++) {
    const yaml_node_t *node = look_up (&document, root, subsets[i]);

    add_items (&document, node, self->subsets);
    if (get_text (node) != NULL && *get_text (node) != '\0')
      g_ptr_array_add (self->subsets, g_strdup (get_text (node)));
  }
  return TRUE;
}
