#include "core/detect/network/trunk.h"

#include <glib/gi18n-lib.h>

#include "core/detect/network/onnx-blocks.h"
#include "core/network/formats/message.h"
#include "core/network/formats/onnx.h"
#include "core/network/graph-file.h"
#include "core/network/refuse.h"

#define LONGEST_TAIL 16 /* nodes from a convolution to its anchors */
#define LARGEST_SIDE (1 << 14)

typedef struct {
  const Onnx__Model *model;
  LmpOnnxIndex index;
  GPtrArray *lasts;   /* the nodes of the last convolutions */
  GHashTable *needed; /* the nodes that those need, and themselves */
  GHashTable *names;  /* the tensors that those nodes read */
} Reader;

static void
reader_clear (Reader *self)
{
  lmp_onnx_index_clear (&self->index);
  g_ptr_array_unref (self->lasts);
  g_hash_table_unref (self->needed);
  g_hash_table_unref (self->names);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

/* Takes names off @stack until one has a producer that is not yet in @visited, and adds that. */
static const Onnx__Node *
visit_next (const Reader *self, GPtrArray *stack, GHashTable *visited)
{
  while (stack->len > 0) {
    const Onnx__Node *node =
        lmp_onnx_find_producer (&self->index, g_ptr_array_steal_index (stack, stack->len - 1));

    if (node != NULL && g_hash_table_add (visited, (gpointer) node))
      return node;
  }
  return NULL;
}

/* YOLOv8 takes the mean of a distribution with a convolution, which belongs to its tail. */
static gboolean
ends_trunk (const Reader *self, const Onnx__Node *node)
{
  return lmp_onnx_node_is (node, "Conv") &&
         lmp_onnx_step_back (&self->index, node, 0, "Softmax") == NULL &&
         lmp_onnx_step_back (&self->index, node, 0, "Transpose") == NULL;
}

/* A tail may read the shape of any map, so that says nothing of where the trunk ends. */
static void
find_lasts (Reader *self)
{
  const Onnx__Graph *graph = self->model->graph;
  g_autoptr (GHashTable) visited = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();
  const Onnx__Node *node;

  for (gsize i = graph->n_outputs; i-- > 0;)
    g_ptr_array_add (stack, graph->outputs[i]->name);
  while ((node = visit_next (self, stack, visited)) != NULL) {
    if (ends_trunk (self, node))
      g_ptr_array_add (self->lasts, (gpointer) node);
    else if (!lmp_onnx_node_is (node, "Shape"))
      for (gsize i = node->n_inputs; i-- > 0;)
        g_ptr_array_add (stack, node->inputs[i]);
  }
}

static void
need (Reader *self, GPtrArray *stack, const char *name)
{
  if (g_hash_table_add (self->names, (gpointer) name))
    g_ptr_array_add (stack, (gpointer) name);
}

static void
find_needed (Reader *self)
{
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();
  const Onnx__Node *node;

  for (guint i = 0; i < self->lasts->len; i++)
    need (self, stack, ((const Onnx__Node *) self->lasts->pdata[i])->outputs[0]);
  while ((node = visit_next (self, stack, self->needed)) != NULL) {
    const char *source = lmp_onnx_block_get_source (&self->index, node);

    if (source != NULL)
      need (self, stack, source);
    for (gsize i = 0; source == NULL && i < node->n_inputs; i++)
      need (self, stack, node->inputs[i]);
  }
}

static gboolean
is_block (const Reader *self, const Onnx__Node *node)
{
  return lmp_onnx_block_get_source (&self->index, node) != NULL;
}

static gboolean
read_graph (const Reader *self, LmpGraph *graph, GError **error)
{
  const Onnx__Graph *source = self->model->graph;
  gboolean ok = TRUE;

  for (gsize i = 0; ok && i < source->n_nodes; i++)
    if (g_hash_table_contains (self->needed, source->nodes[i]) &&
        !is_block (self, source->nodes[i]))
      ok = lmp_onnx_check_operator (source->nodes[i], error);
  ok = ok && lmp_onnx_check_version (self->model, error);
  for (gsize i = 0; ok && i < source->n_initializers; i++)
    if (g_hash_table_contains (self->names, source->initializers[i]->name))
      ok = lmp_onnx_read_initializer (graph, source->initializers[i], error);
  for (gsize i = 0; ok && i < source->n_inputs; i++)
    if (g_hash_table_contains (self->names, source->inputs[i]->name))
      ok = lmp_onnx_read_input (graph, source->inputs[i], error);
  for (gsize i = 0; ok && i < source->n_nodes; i++)
    if (g_hash_table_contains (self->needed, source->nodes[i]))
      ok = is_block (self, source->nodes[i])
               ? lmp_onnx_block_read (&self->index, source->nodes[i], graph, error)
               : lmp_onnx_read_node (graph, source->nodes[i], error);
  for (guint i = 0; ok && i < self->lasts->len; i++)
    ok = lmp_graph_add_output (graph, ((const Onnx__Node *) self->lasts->pdata[i])->outputs[0],
                               error);
  return ok;
}

/* @grid holds a width and a height for each anchor, and may repeat them for each cell. */
static LmpAnchors
read_anchors (const Onnx__Tensor *grid)
{
  LmpAnchors anchors = { 0 };

  if (grid == NULL || grid->n_dims != 5 || grid->dims[4] != 2 || grid->dims[1] > LMP_MAX_ANCHORS ||
      MIN (grid->dims[2], grid->dims[3]) < 1 || MAX (grid->dims[2], grid->dims[3]) > LARGEST_SIDE)
    return anchors;
  for (; anchors.count < grid->dims[1]; anchors.count++) {
    for (int side = 0; side < 2; side++) {
      float size = lmp_onnx_tensor_get_float (
          grid, anchors.count * grid->dims[2] * grid->dims[3] * 2 + side);

      if (!(size > 0))
        return (LmpAnchors){ 0 };
      anchors.sizes[anchors.count][side] = size;
    }
  }
  return anchors;
}

/* YOLOv5 squares what it predicts of a box's size, and multiplies that by the anchors. */
static void
find_anchors (const Reader *self, const Onnx__Node *mul, LmpTrunk *trunk)
{
  const Onnx__Node *node = lmp_onnx_step_back (&self->index, mul, 0, "Pow");
  const Onnx__Node *expand = lmp_onnx_step_back (&self->index, mul, 1, "Expand");
  const char *grid =
      expand != NULL ? lmp_onnx_node_get_input (expand, 0) : lmp_onnx_node_get_input (mul, 1);
  guint output;

  for (int i = 0; i < LONGEST_TAIL && node != NULL; i++) {
    if (g_ptr_array_find (self->lasts, node, &output)) {
      trunk->anchors[output] = read_anchors (lmp_onnx_find_constant (&self->index, grid));
      return;
    }
    node = lmp_onnx_step_back (&self->index, node, 0, NULL);
  }
}

static LmpTrunk *
read_model (const Onnx__Model *model, GError **error)
{
  g_auto (Reader)
      reader = { model, lmp_onnx_index_make (model->graph), g_ptr_array_new (),
                 g_hash_table_new (NULL, NULL), g_hash_table_new (g_str_hash, g_str_equal) };
  g_autoptr (LmpTrunk) self = g_new0 (LmpTrunk, 1);

  self->graph = lmp_graph_new ();
  self->metadata = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  find_lasts (&reader);
  find_needed (&reader);
  if (!read_graph (&reader, self->graph, error))
    return NULL;
  for (gsize i = 0; i < model->graph->n_nodes; i++)
    if (lmp_onnx_node_is (model->graph->nodes[i], "Mul"))
      find_anchors (&reader, model->graph->nodes[i], self);
  for (gsize i = 0; i < model->n_metadata; i++)
    g_hash_table_insert (self->metadata, g_strdup (model->metadata[i]->key),
                         g_strdup (model->metadata[i]->value));
  return g_steal_pointer (&self);
}

LmpTrunk *
lmp_trunk_read (GBytes *contents, GError **error)
{
  g_auto (LmpMessage) message = { 0 };

  if (g_bytes_get_size (contents) > LMP_MAX_NETWORK_BYTES) {
    lmp_network_refuse_size (error);
    return NULL;
  }

  const Onnx__Model *model = lmp_message_unpack (&message, &onnx__model__descriptor, contents);
  if (model != NULL && model->graph != NULL)
    return read_model (model, error);
  g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FORMAT,
                       _ ("This is not an ONNX network, or it is damaged"));
  return NULL;
}

void
lmp_trunk_free (LmpTrunk *self)
{
  lmp_graph_unref (self->graph);
  g_hash_table_unref (self->metadata);
  g_free (self);
}
