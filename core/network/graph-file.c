#include "core/network/graph-file.h"

#include "core/network/formats/coreml.h"
#include "core/network/formats/onnx.h"
#include "core/network/refuse.h"

static gboolean
read_either (LmpGraph *graph, GBytes *contents, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (g_bytes_get_size (contents) > LMP_MAX_NETWORK_BYTES)
    return lmp_network_refuse_size (error);
  if (lmp_onnx_read (graph, contents, &failure) ||
      (failure == NULL && lmp_coreml_read (graph, contents, &failure)))
    return (graph->inputs->len > 0 && graph->outputs->len > 0) ||
           lmp_network_refuse_damaged (error);
  if (failure == NULL)
    return lmp_network_refuse_damaged (error);
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

LmpGraph *
lmp_graph_read (GBytes *contents, GError **error)
{
  g_autoptr (LmpGraph) graph = lmp_graph_new ();

  return read_either (graph, contents, error) ? g_steal_pointer (&graph) : NULL;
}
