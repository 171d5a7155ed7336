/* Both of OpenCV's XML formats for cascades. */
#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/detect/formats/builder.h"
#include "core/detect/formats/formats.h"
#include "core/detect/formats/refuse.h"
#include "core/detect/formats/storage.h"

#define LBP_CODES 256
#define HAAR_NODE_NUMBERS 4
#define LBP_NODE_NUMBERS 11

typedef struct {
  LmpCascadeBuilder builder;
  GArray *features;     /* LmpTreeNode, with rectangles only */
  GArray *tree;         /* LmpLinkedNode: the tree being read */
  GArray *first_leaves; /* two floats for each tree */
} Reader;

typedef gboolean (*TreeFunc) (Reader *self, xmlNode *element, GError **error);

static void
reader_clear (Reader *self)
{
  lmp_cascade_builder_clear (&self->builder);
  g_array_unref (self->features);
  g_array_unref (self->tree);
  g_array_unref (self->first_leaves);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static gboolean
set_window (Reader *self, xmlNode *element, const double size[2], GError **error)
{
  for (int i = 0; i < 2; i++)
    if (!lmp_storage_check_whole (element, _ ("the window’s side"), size[i], LMP_MIN_WINDOW_SIDE,
                                  LMP_MAX_WINDOW_SIDE, error))
      return FALSE;
  self->builder.fields.width = size[0];
  self->builder.fields.height = size[1];
  return TRUE;
}

static gboolean
read_rect (xmlNode *element, gboolean weighted, LmpRect *rect, GError **error)
{
  double numbers[5] = { 0 };

  if (!lmp_storage_read_numbers (element, numbers, weighted ? 5 : 4, error))
    return FALSE;
  for (int i = 0; i < 4; i++)
    if (!lmp_storage_check_whole (element, _ ("the rectangle’s coordinate"), numbers[i], 0,
                                  LMP_MAX_WINDOW_SIDE, error))
      return FALSE;
  *rect = (LmpRect){ numbers[0], numbers[1], numbers[2], numbers[3], numbers[4] };
  return TRUE;
}

static gboolean
read_haar_rects (xmlNode *feature, LmpTreeNode *node, GError **error)
{
  xmlNode *rects = lmp_storage_get (feature, "rects", error);
  double tilted = 0;
  guint count = 0;

  if (rects == NULL || (lmp_storage_find (feature, "tilted") != NULL &&
                        !lmp_storage_get_number (feature, "tilted", &tilted, error)))
    return FALSE;
  node->tilted = tilted != 0;
  if (xmlChildElementCount (rects) < 1 ||
      xmlChildElementCount (rects) > G_N_ELEMENTS (node->rects)) {
    lmp_refuse (error, _ ("a feature must have from one to three rectangles"));
    return lmp_storage_blame (rects, error);
  }
  LMP_STORAGE_FOR_EACH (rect, rects) {
    if (!read_rect (rect, TRUE, &node->rects[count++], error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
read_feature (Reader *self, xmlNode *feature, LmpTreeNode *node, GError **error)
{
  if (self->builder.fields.kind == LMP_CASCADE_LBP) {
    xmlNode *rect = lmp_storage_get (feature, "rect", error);
    if (rect == NULL || !read_rect (rect, FALSE, &node->rects[0], error))
      return FALSE;
  } else if (!read_haar_rects (feature, node, error)) {
    return FALSE;
  }
  return lmp_cascade_check_feature (&self->builder.fields, node, error) ||
         lmp_storage_blame (feature, error);
}

static gboolean
read_stage (Reader *self, xmlNode *stage, const char *threshold_name, const char *trees_name,
            TreeFunc read_tree, GError **error)
{
  xmlNode *trees = lmp_storage_get (stage, trees_name, error);
  int number = self->builder.stages->len, count = 0;
  double threshold;

  if (trees == NULL || !lmp_storage_get_number (stage, threshold_name, &threshold, error))
    return FALSE;
  lmp_cascade_builder_add_stage (&self->builder, threshold);
  LMP_STORAGE_FOR_EACH (tree, trees) {
    g_array_set_size (self->tree, 0);
    if (!read_tree (self, tree, error))
      return lmp_refuse_in_tree (error, number, count);
    if (!lmp_cascade_builder_add_tree (&self->builder, self->tree, 0, error)) {
      lmp_storage_blame (tree, error);
      return lmp_refuse_in_tree (error, number, count);
    }
    count++;
  }
  return TRUE;
}

/* The current format */

/* @numbers are the two children, the feature, and a threshold or a set of codes. */
static gboolean
read_node (Reader *self, xmlNode *element, const double *numbers, const GArray *leaves,
           GError **error)
{
  int nodes = leaves->len - 1;

  if (!lmp_storage_check_whole (element, _ ("the feature index"), numbers[2], 0,
                                self->features->len - 1.0, error))
    return FALSE;

  LmpLinkedNode linked = { g_array_index (self->features, LmpTreeNode, (guint) numbers[2]) };
  for (int side = LMP_LEFT; side <= LMP_RIGHT; side++) {
    double link = numbers[side];

    if (!lmp_storage_check_whole (element, _ ("the link"), link, -nodes, nodes - 1, error))
      return FALSE;
    linked.links[side] = link > 0 ? (gint64) link : LMP_NO_LINK;
    if (link <= 0)
      linked.node.leaves[side] = g_array_index (leaves, double, (guint) -link);
  }

  if (self->builder.fields.kind == LMP_CASCADE_HAAR) {
    linked.node.threshold = numbers[3];
  } else {
    for (guint i = 0; i < G_N_ELEMENTS (linked.node.codes); i++) {
      if (!lmp_storage_check_whole (element, _ ("the set of codes"), numbers[3 + i], G_MININT32,
                                    G_MAXUINT32, error))
        return FALSE;
      linked.node.codes[i] = (gint64) numbers[3 + i];
    }
  }
  g_array_append_val (self->tree, linked);
  return TRUE;
}

static GArray *
get_list (xmlNode *parent, const char *name, GError **error)
{
  xmlNode *child = lmp_storage_get (parent, name, error);

  return child != NULL ? lmp_storage_read_list (child, error) : NULL;
}

static gboolean
read_tree (Reader *self, xmlNode *tree, GError **error)
{
  guint each = self->builder.fields.kind == LMP_CASCADE_LBP ? LBP_NODE_NUMBERS : HAAR_NODE_NUMBERS;
  g_autoptr (GArray) numbers = get_list (tree, "internalNodes", error);
  g_autoptr (GArray) leaves = numbers != NULL ? get_list (tree, "leafValues", error) : NULL;

  if (leaves == NULL)
    return FALSE;
  if (leaves->len < 2 || numbers->len != (leaves->len - 1) * each) {
    lmp_refuse (error,
                _ ("<internalNodes> must hold %u numbers for each node and <leafValues> one more "
                   "than there are nodes, but they hold %u and %u"),
                each, numbers->len, leaves->len);
    return lmp_storage_blame (tree, error);
  }
  for (guint i = 0; i < numbers->len; i += each)
    if (!read_node (self, tree, &g_array_index (numbers, double, i), leaves, error))
      return FALSE;
  if (leaves->len == 2) {
    float pair[] = { g_array_index (leaves, double, 0), g_array_index (leaves, double, 1) };
    g_array_append_val (self->first_leaves, pair);
  }
  return TRUE;
}

static gboolean
read_kind (Reader *self, xmlNode *cascade, GError **error)
{
  g_autofree char *stages = lmp_storage_get_word (cascade, "stageType", error);
  g_autofree char *features =
      stages != NULL ? lmp_storage_get_word (cascade, "featureType", error) : NULL;
  xmlNode *params = lmp_storage_find (cascade, "featureParams");

  if (features == NULL)
    return FALSE;
  if (!g_str_equal (stages, "BOOST")) {
    lmp_refuse (error, _ ("the stages are of type “%s”, but only BOOST is supported"), stages);
    return lmp_storage_blame (lmp_storage_find (cascade, "stageType"), error);
  }
  if (!g_str_equal (features, "HAAR") && !g_str_equal (features, "LBP")) {
    lmp_refuse (error, _ ("the features are of type “%s”, but only HAAR and LBP are supported"),
                features);
    return lmp_storage_blame (lmp_storage_find (cascade, "featureType"), error);
  }
  self->builder.fields.kind = g_str_equal (features, "LBP") ? LMP_CASCADE_LBP : LMP_CASCADE_HAAR;

  double expected = self->builder.fields.kind == LMP_CASCADE_LBP ? LBP_CODES : 0, codes;
  return params == NULL ||
         (lmp_storage_get_number (params, "maxCatCount", &codes, error) &&
          lmp_storage_check_whole (params, "maxCatCount", codes, expected, expected, error));
}

static gboolean
read_current (Reader *self, xmlNode *cascade, GError **error)
{
  double size[2];

  if (!read_kind (self, cascade, error) ||
      !lmp_storage_get_number (cascade, "width", &size[0], error) ||
      !lmp_storage_get_number (cascade, "height", &size[1], error) ||
      !set_window (self, cascade, size, error))
    return FALSE;

  xmlNode *stages = lmp_storage_get (cascade, "stages", error);
  xmlNode *features = stages != NULL ? lmp_storage_get (cascade, "features", error) : NULL;
  if (features == NULL)
    return FALSE;
  LMP_STORAGE_FOR_EACH (feature, features) {
    LmpTreeNode node = { 0 };

    if (!read_feature (self, feature, &node, error)) {
      g_prefix_error (error, _ ("feature %u: "), self->features->len);
      return FALSE;
    }
    g_array_append_val (self->features, node);
  }
  LMP_STORAGE_FOR_EACH (stage, stages) {
    if (!read_stage (self, stage, "stageThreshold", "weakClassifiers", read_tree, error))
      return FALSE;
  }

  /* Where every tree is a stump, OpenCV takes the leaves in order, whatever the links say. */
  GArray *nodes = self->builder.nodes;
  for (guint i = 0; nodes->len == self->first_leaves->len && i < nodes->len; i++)
    memcpy (g_array_index (nodes, LmpTreeNode, i).leaves,
            &g_array_index (self->first_leaves, float, 2 * i), 2 * sizeof (float));
  return TRUE;
}

/* The old format */

static gboolean
read_old_side (xmlNode *element, int side, LmpLinkedNode *linked, GError **error)
{
  static const char *const leaf_names[] = { "left_val", "right_val" };
  static const char *const link_names[] = { "left_node", "right_node" };
  gboolean is_leaf = lmp_storage_find (element, link_names[side]) == NULL;
  double number;

  if (!lmp_storage_get_number (element, (is_leaf ? leaf_names : link_names)[side], &number, error))
    return FALSE;
  if (!is_leaf &&
      !lmp_storage_check_whole (element, _ ("the link"), number, 0, LMP_MAX_TREE_NODES - 1, error))
    return FALSE;
  linked->links[side] = is_leaf ? LMP_NO_LINK : (gint64) number;
  linked->node.leaves[side] = is_leaf ? number : 0;
  return TRUE;
}

static gboolean
read_old_tree (Reader *self, xmlNode *tree, GError **error)
{
  LMP_STORAGE_FOR_EACH (element, tree) {
    xmlNode *feature = lmp_storage_get (element, "feature", error);
    LmpLinkedNode linked = { 0 };
    double threshold;

    if (feature == NULL || !read_feature (self, feature, &linked.node, error) ||
        !lmp_storage_get_number (element, "threshold", &threshold, error) ||
        !read_old_side (element, LMP_LEFT, &linked, error) ||
        !read_old_side (element, LMP_RIGHT, &linked, error))
      return FALSE;
    linked.node.threshold = threshold;
    if (fabsf (linked.node.rects[2].weight) < FLT_EPSILON)
      linked.node.rects[2] = (LmpRect){ 0 };
    g_array_append_val (self->tree, linked);
  }
  return TRUE;
}

/* As in OpenCV, the stages form one chain whatever their <parent> and <next> say. */
static gboolean
read_old (Reader *self, xmlNode *cascade, GError **error)
{
  xmlNode *size = lmp_storage_find (cascade, "size");
  xmlNode *stages = lmp_storage_get (cascade, "stages", error);
  double sides[2];

  if (stages == NULL || !lmp_storage_read_numbers (size, sides, 2, error) ||
      !set_window (self, size, sides, error))
    return FALSE;
  LMP_STORAGE_FOR_EACH (stage, stages) {
    if (!read_stage (self, stage, "stage_threshold", "trees", read_old_tree, error))
      return FALSE;
  }
  return TRUE;
}

LmpCascade *
lmp_cascade_xml_read (GBytes *bytes, LmpCascadeFormat *format, GError **error)
{
  g_autoptr (xmlDoc) doc = lmp_storage_parse (bytes, error);
  if (doc == NULL)
    return NULL;

  xmlNode *root = xmlDocGetRootElement (doc), *cascade = xmlFirstElementChild (root);
  gboolean is_current = cascade != NULL && lmp_storage_find (cascade, "stageType") != NULL;
  if (!is_current && (cascade == NULL || lmp_storage_find (cascade, "size") == NULL)) {
    lmp_refuse (error, _ ("this OpenCV file is not a cascade: it has no <stageType> or <size>"));
    lmp_storage_blame (cascade != NULL ? cascade : root, error);
    return NULL;
  }

  g_auto (Reader) reader = {
    .features = g_array_new (FALSE, FALSE, sizeof (LmpTreeNode)),
    .tree = g_array_new (FALSE, FALSE, sizeof (LmpLinkedNode)),
    .first_leaves = g_array_new (FALSE, FALSE, 2 * sizeof (float)),
  };
  lmp_cascade_builder_init (&reader.builder);
  *format = is_current ? LMP_CASCADE_XML : LMP_CASCADE_OLD_XML;
  if (!(is_current ? read_current : read_old) (&reader, cascade, error))
    return NULL;
  return lmp_cascade_builder_end (&reader.builder, error);
}
