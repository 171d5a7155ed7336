/* OpenCV's current XML. It holds only fixed words and numbers, so nothing needs escaping. */
#include <float.h>

#include "core/detect/formats/formats.h"

/* Nine digits bring a float back exactly; the exponent tells OpenCV that it is no integer. */
static void
append_real (GString *xml, const char *before, float value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (xml, before);
  g_string_append (xml,
                   g_ascii_formatd (text, sizeof text, "%.8e", CLAMP (value, -FLT_MAX, FLT_MAX)));
}

/* Each node has a feature of its own, with the node's number. Returns the tree's end. */
static int
append_tree (GString *xml, const LmpCascade *cascade, int root)
{
  g_autoptr (GString) leaves = g_string_new (NULL);
  int n_leaves = 0, at = root;

  g_string_append (xml, "        <_>\n          <internalNodes>");
  do {
    const LmpTreeNode *node = &cascade->nodes[at];

    for (int side = LMP_LEFT; side <= LMP_RIGHT; side++) {
      g_string_append_printf (xml, " %d", node->children[side] ? node->children[side] : -n_leaves);
      if (node->children[side] == 0)
        append_real (leaves, n_leaves++ > 0 ? " " : "", node->leaves[side]);
    }
    g_string_append_printf (xml, " %d", at);
    if (cascade->kind == LMP_CASCADE_HAAR)
      append_real (xml, " ", node->threshold);
    for (guint i = 0; cascade->kind == LMP_CASCADE_LBP && i < G_N_ELEMENTS (node->codes); i++)
      g_string_append_printf (xml, " %d", (gint32) node->codes[i]);
  } while (++at < cascade->n_nodes && cascade->nodes[at].place != 0);
  g_string_append_printf (xml, "</internalNodes>\n          <leafValues>%s</leafValues></_>\n",
                          leaves->str);
  return at;
}

/* Returns the number of its trees. */
static int
append_stage (GString *xml, const LmpCascade *cascade, const LmpStage *stage)
{
  g_autoptr (GString) trees = g_string_new (NULL);
  int count = 0;

  for (int at = stage->first; at < stage->first + stage->count; count++)
    at = append_tree (trees, cascade, at);
  g_string_append_printf (xml, "    <_>\n      <maxWeakCount>%d</maxWeakCount>\n", count);
  append_real (xml, "      <stageThreshold>", stage->threshold);
  g_string_append_printf (
      xml, "</stageThreshold>\n      <weakClassifiers>\n%s      </weakClassifiers></_>\n",
      trees->str);
  return count;
}

static void
append_feature (GString *xml, LmpCascadeKind kind, const LmpTreeNode *node)
{
  const LmpRect *rect = node->rects;

  if (kind == LMP_CASCADE_LBP) {
    g_string_append_printf (xml, "    <_><rect>%d %d %d %d</rect></_>\n", rect->x, rect->y, rect->w,
                            rect->h);
    return;
  }
  g_string_append (xml, "    <_>\n      <rects>\n");
  for (; rect < node->rects + lmp_node_count_rects (node); rect++) {
    g_string_append_printf (xml, "        <_>%d %d %d %d", rect->x, rect->y, rect->w, rect->h);
    append_real (xml, " ", rect->weight);
    g_string_append (xml, "</_>\n");
  }
  g_string_append_printf (xml, "      </rects>\n      <tilted>%d</tilted></_>\n",
                          node->tilted != 0);
}

GBytes *
lmp_cascade_xml_write (const LmpCascade *cascade)
{
  g_autoptr (GString) stages = g_string_new (NULL);
  GString *xml = g_string_new (NULL);
  gboolean is_lbp = cascade->kind == LMP_CASCADE_LBP;
  int most_trees = 0;

  for (int i = 0; i < cascade->n_stages; i++) {
    int trees = append_stage (stages, cascade, &cascade->stages[i]);
    most_trees = MAX (most_trees, trees);
  }
  g_string_append_printf (xml,
                          "<?xml version=\"1.0\"?>\n"
                          "<opencv_storage>\n"
                          "<cascade type_id=\"opencv-cascade-classifier\">\n"
                          "  <stageType>BOOST</stageType>\n"
                          "  <featureType>%s</featureType>\n"
                          "  <height>%d</height>\n"
                          "  <width>%d</width>\n"
                          "  <stageParams><maxWeakCount>%d</maxWeakCount></stageParams>\n"
                          "  <featureParams><maxCatCount>%d</maxCatCount></featureParams>\n"
                          "  <stageNum>%d</stageNum>\n"
                          "  <stages>\n%s  </stages>\n"
                          "  <features>\n",
                          is_lbp ? "LBP" : "HAAR", cascade->height, cascade->width, most_trees,
                          is_lbp ? 256 : 0, cascade->n_stages, stages->str);
  for (int i = 0; i < cascade->n_nodes; i++)
    append_feature (xml, cascade->kind, &cascade->nodes[i]);
  g_string_append (xml, "  </features>\n</cascade>\n</opencv_storage>\n");
  return g_string_free_to_bytes (xml);
}
