/* The readers of ONNX and Core ML, on files that are written here. */
#include "tests/network/compare.h"
#include "tests/network/samples.h"
#include "tests/network/wire.h"
#include "tests/support/support.h"

static LmpGraph *
read_text (const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) contents = wire_encode (text);
  LmpGraph *graph = lmp_graph_read (contents, &error);

  g_assert_no_error (error);
  return graph;
}

static void
assert_refused (GBytes *contents, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (lmp_graph_read (contents, &error));
  g_assert_error (error, LMP_ERROR, LMP_ERROR_FORMAT);
  if (strstr (error->message, words) == NULL)
    g_error ("“%s” does not say “%s”", error->message, words);
}

static void
test_samples_run (LmpQueue *queue)
{
  const char *const *lists[] = { onnx_samples, coreml_samples };

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (const char *const *text = lists[i]; *text != NULL; text++) {
      g_autoptr (LmpGraph) graph = read_text (*text);

      compare_graph (queue, graph);
    }
}

static void
test_coreml_scaling (void)
{
  g_autoptr (LmpGraph) graph = read_text (coreml_samples[0]);

  test_assert_floats (graph->scale, ((float[]){ 1, 2, 0.5f }), 3, 0);
  test_assert_floats (graph->bias, ((float[]){ -1, -4, -1.5f }), 3, 0);
}

static void
test_coreml_convolution (void)
{
  g_autoptr (LmpGraph) graph = read_text (
      SAMPLE_COREML ("1{2'x' 3'y' 100{1=1 2=3 20<0102> 30<0201> 50{1{10{1=1 2=2} 10{1=3 2=4}}}"
                     "90{2<003c00c1ff7b010000805535>}}}"));
  const LmpNode *node = &g_array_index (graph->nodes, LmpNode, 0);
  const LmpValue *weights = lmp_graph_get_value (graph, node->operands[1]);

  g_assert_true (lmp_tuple_equal (&node->strides, &LMP_TUPLE (2, 1)));
  g_assert_true (lmp_tuple_equal (&node->pads, &LMP_TUPLE (1, 3, 2, 4)));
  g_assert_true (lmp_tuple_equal (&weights->shape, &LMP_TUPLE (1, 3, 1, 2)));
  test_assert_floats (weights->floats, ((float[]){ 1, -2.5f, 65504, 0x1p-24f, 0, 1365 / 4096.0f }),
                      6, 0);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "", "not an ONNX or Core ML" },
    { "7{} 8{2=11}", "damaged" },
    { "7{} 8{2=9}", "operator set 11" },
    { SAMPLE_ONNX ("5{2=9 8'odd'} 1{1'x' 2'y' 4'Softmax'}"), "operator “Softmax”, which" },
    { SAMPLE_ONNX ("1{1'x' 2'y' 4'Relu' 7'other'}"), "operator “Relu”, which" },
    { SAMPLE_ONNX ("1{1'x' 2'y' 4<0aff>}"), "“\\n\\377”" },
    { SAMPLE_ONNX ("1{1'x' 2'y' 4'MaxPool' 5{1'dilations' 8=2 8=2}}"), "“MaxPool” in a way" },
    { SAMPLE_ONNX ("1{1'x' 2'y' 4'MaxPool' 5{1'ceil_mode' 3=1}}"), "“MaxPool” in a way" },
    { SAMPLE_ONNX ("1{1'x' 1'' 1'x' 2'y' 4'Resize' 5{1'mode' 4'linear'}}"), "“Resize” in a way" },
    { SAMPLE_ONNX ("1{1'x' 1'' 1'x' 2'y' 4'Resize' 5{1'nearest_mode' 4'ceil'}}"), "“Resize”" },
    { SAMPLE_ONNX ("1{1'x' 2'y' 4'Add'}"), "“Add” in a way" },
    { SAMPLE_ONNX ("1{1'y' 2'y' 4'Relu'}"), "tensor “y”" },
    { SAMPLE_ONNX ("1{1'x' 2'x' 4'Relu'}"), "tensor “x”" },
    { SAMPLE_ONNX ("5{1=5 2=1 8'short' 9*4}"), "tensor “short”" },
    { SAMPLE_ONNX ("5{1=4294967296 1=4294967296 2=1 8'huge' 9<>}"), "tensor “huge”" },
    { SAMPLE_COREML ("1{2'x' 3'y' 175{}}"), "operator “softmax”" },
    { SAMPLE_COREML ("1{2'x' 3'y' 999{}}"), "operator “Core ML 999”" },
    { SAMPLE_COREML ("1{1'bent' 2'x' 3'y' 130{30{}}}"),
      "“activation” in a way that is not supported, at “bent”" },
    { SAMPLE_COREML ("1{2'x' 3'y' 100{1=1 2=3 20<0101> 50{} 60=1 90{1*3}}}"), "“convolution”" },
    { SAMPLE_COREML ("1{2'x' 3'y' 100{1=1 2=3 20<0101> 50{} 90{1*2}}}"), "“convolution”" },
    { SAMPLE_COREML ("1{2'x' 3'a' 245{1=3 2{1*3}}} 1{2'x' 2'a' 3'y' 230{}}"), "“scale”" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GBytes) contents = wire_encode (cases[i][0]);

    assert_refused (contents, cases[i][1]);
  }
}

/* A valid file that goes on with @count copies of @fields. */
static GBytes *
extend_sample (const char *fields, int count)
{
  GByteArray *bytes = g_bytes_unref_to_array (wire_encode (onnx_samples[0]));
  g_autoptr (GBytes) piece = wire_encode (fields);

  for (int i = 0; i < count; i++)
    g_byte_array_append (bytes, g_bytes_get_data (piece, NULL), g_bytes_get_size (piece));
  return g_byte_array_free_to_bytes (bytes);
}

/* Empty messages take far more memory than file. Repeated graphs are merged, by copying. */
static void
test_budget (void)
{
  g_autoptr (GBytes) few = extend_sample ("8{1'other'}", 10);
  g_autoptr (GBytes) many = extend_sample ("8{1'other'}", 1000000);
  g_autoptr (GBytes) merged = extend_sample ("7{12{}}", 100000);
  g_autoptr (GBytes) large =
      g_bytes_new_take (g_malloc0 (LMP_MAX_NETWORK_BYTES + 1), LMP_MAX_NETWORK_BYTES + 1);
  g_autoptr (LmpGraph) graph = lmp_graph_read (few, NULL);

  g_assert_nonnull (graph);
  assert_refused (many, "not an ONNX or Core ML");
  assert_refused (merged, "not an ONNX or Core ML");
  assert_refused (large, "too large");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_on_device ("/network/files/samples-run", test_samples_run);
  g_test_add_func ("/network/files/coreml-scaling", test_coreml_scaling);
  g_test_add_func ("/network/files/coreml-convolution", test_coreml_convolution);
  g_test_add_func ("/network/files/refusals", test_refusals);
  g_test_add_func ("/network/files/budget", test_budget);
  return g_test_run ();
}
