#include "core/detect/formats/builder.h"

#include <glib/gi18n-lib.h>

#include "core/detect/formats/refuse.h"

void
lmp_cascade_builder_init (LmpCascadeBuilder *self)
{
  *self = (LmpCascadeBuilder){
    .fields.floor = LMP_STOCK_FLOOR,
    .stages = g_array_new (FALSE, FALSE, sizeof (LmpStage)),
    .nodes = g_array_new (FALSE, FALSE, sizeof (LmpTreeNode)),
  };
}

void
lmp_cascade_builder_clear (LmpCascadeBuilder *self)
{
  g_clear_pointer (&self->stages, g_array_unref);
  g_clear_pointer (&self->nodes, g_array_unref);
}

void
lmp_cascade_builder_add_stage (LmpCascadeBuilder *self, float threshold)
{
  LmpStage stage = { self->nodes->len, 0, threshold };

  g_array_append_val (self->stages, stage);
}

/* Puts node @index at the end of @tree, which has @size nodes so far. */
static gboolean
take (GArray *pool, gint64 index, const LmpLinkedNode **tree, int *size, GError **error)
{
  if (index < 0 || index >= pool->len)
    return lmp_refuse (error, _ ("the link to node %lld is out of range"), (long long) index);

  LmpLinkedNode *node = &g_array_index (pool, LmpLinkedNode, index);
  if (node->taken)
    return lmp_refuse (error, _ ("the links loop, or reach node %lld twice"), (long long) index);
  if (*size == LMP_MAX_TREE_NODES)
    return lmp_refuse (error, _ ("the tree has more than %d nodes"), LMP_MAX_TREE_NODES);
  node->taken = TRUE;
  tree[(*size)++] = node;
  return TRUE;
}

gboolean
lmp_cascade_builder_add_tree (LmpCascadeBuilder *self, GArray *pool, guint root, GError **error)
{
  const LmpLinkedNode *tree[LMP_MAX_TREE_NODES];
  int size = 0;

  if (!take (pool, root, tree, &size, error))
    return FALSE;
  /* Breadth first, so that each node comes before its children whatever the file's order. */
  for (int place = 0; place < size; place++) {
    LmpTreeNode node = tree[place]->node;

    node.place = place;
    for (int side = LMP_LEFT; side <= LMP_RIGHT; side++) {
      gint64 link = tree[place]->links[side];

      node.children[side] = link != LMP_NO_LINK ? size : 0;
      if (link != LMP_NO_LINK && !take (pool, link, tree, &size, error))
        return FALSE;
    }
    g_array_append_val (self->nodes, node);
  }
  if (self->nodes->len > LMP_MAX_NODES)
    return lmp_refuse (error, _ ("the cascade has more than %d nodes"), LMP_MAX_NODES);
  g_array_index (self->stages, LmpStage, self->stages->len - 1).count += size;
  return TRUE;
}

LmpCascade *
lmp_cascade_builder_end (LmpCascadeBuilder *self, GError **error)
{
  self->fields.n_stages = self->stages->len;
  self->fields.stages = (const LmpStage *) self->stages->data;
  self->fields.n_nodes = self->nodes->len;
  self->fields.nodes = (const LmpTreeNode *) self->nodes->data;
  return lmp_cascade_new (&self->fields, error);
}
