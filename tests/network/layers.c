/* Each kind of layer, alone and fused, against the plain twin. */
#include "tests/network/compare.h"
#include "tests/network/sketch.h"
#include "tests/support/support.h"

static void
compare_output (LmpQueue *queue, Sketch *sketch, int value)
{
  sketch_output (sketch, value);
  compare_graph (queue, sketch->graph);
}

static void
test_dense (LmpQueue *queue)
{
  static const struct {
    int width, height, inputs, outputs, side, stride;
  } cases[] = { { 1, 1, 1, 1, 1, 1 },     { 7, 3, 5, 7, 1, 1 },     { 9, 6, 3, 16, 3, 2 },
                { 5, 5, 12, 33, 3, 1 },   { 6, 5, 2, 24, 5, 1 },    { 5, 4, 9, 32, 1, 2 },
                { 4, 3, 4, 3, 2, 1 },     { 5, 1, 1024, 5, 1, 1 },  { 3, 2, 2, 1024, 1, 1 },
                { 70, 50, 16, 96, 1, 1 }, { 41, 37, 113, 85, 3, 1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases) - (test_is_simulated (queue) ? 2 : 0); i++) {
    g_autoptr (Sketch) s = sketch_new (i);
    int x = sketch_input (s, cases[i].width, cases[i].height, cases[i].inputs);

    compare_output (queue, s,
                    sketch_dense (s, x, cases[i].outputs, cases[i].side, cases[i].stride));
  }
}

static void
test_uneven_window (LmpQueue *queue)
{
  g_autoptr (Sketch) s = sketch_new (1);
  int x = sketch_input (s, 11, 7, 3);
  LmpNode node = { LMP_OP_CONV,
                   { x, sketch_floats (s, LMP_TUPLE (4, 3, 2, 4), 1) },
                   2,
                   .strides = LMP_TUPLE (1, 3),
                   .pads = LMP_TUPLE (1, 3, 0, 2),
                   .groups = 1 };

  sketch_output (s, sketch_node (s, node));
  node.operands[1] = sketch_floats (s, LMP_TUPLE (3, 1, 5, 5), 1);
  node.strides = LMP_TUPLE (3, 2);
  node.pads = LMP_TUPLE (4, 0, 1, 4);
  node.groups = 3;
  compare_output (queue, s, sketch_node (s, node));
}

static void
test_depthwise (LmpQueue *queue)
{
  for (int i = 0; i < 4; i++) {
    g_autoptr (Sketch) s = sketch_new (i);
    int side = i < 2 ? 3 : 5, stride = 1 + i % 2;
    int x = test_is_simulated (queue) ? sketch_input (s, 19, 3, 10) : sketch_input (s, 45, 23, 131);

    sketch_output (s, sketch_depthwise (s, x, side, stride));
    x = SKETCH_OP (s, LMP_OP_RELU, sketch_depthwise (s, x, side, stride));
    compare_output (queue, s, sketch_dense (s, x, 12, 1, 1));
  }
}

static int
activate (Sketch *s, int x, int kind)
{
  static const LmpOp ops[] = { LMP_OP_RELU, LMP_OP_SIGMOID, LMP_OP_EXP };

  return kind < 3 ? SKETCH_OP (s, ops[kind], x) : sketch_silu (s, x);
}

static void
test_activations (LmpQueue *queue)
{
  for (int kind = 0; kind < 4; kind++) {
    g_autoptr (Sketch) s = sketch_new (kind);
    int x = sketch_input (s, 5, 2, 9);

    sketch_output (s, activate (s, x, kind));
    sketch_output (s, activate (s, sketch_dense (s, x, 27, 1, 1), kind));
    sketch_output (s, activate (s, sketch_depthwise (s, x, 3, 1), kind));
    compare_output (queue, s,
                    sketch_dense (s, activate (s, sketch_depthwise (s, x, 3, 1), kind), 8, 1, 1));
  }
}

static void
test_saturation (LmpQueue *queue)
{
  g_autoptr (Sketch) s = sketch_new (1);
  int x = sketch_input (s, 8, 8, 8);

  sketch_output (s, SKETCH_OP (s, LMP_OP_SIGMOID, x));
  sketch_output (s, sketch_silu (s, x));
  compare_resized (queue, s->graph, s->graph, 8, 8, 1, 300);
}

static void
test_arithmetic (LmpQueue *queue)
{
  g_autoptr (Sketch) s = sketch_new (1);
  int a = sketch_input (s, 6, 3, 19), b = sketch_input (s, 6, 3, 19);

  sketch_output (s, SKETCH_OP (s, LMP_OP_ADD, a, b));
  sketch_output (s, SKETCH_OP (s, LMP_OP_MUL, a, SKETCH_OP (s, LMP_OP_SIGMOID, b)));
  sketch_output (s, SKETCH_OP (s, LMP_OP_ADD, a, sketch_silu (s, sketch_dense (s, b, 19, 1, 1))));
  sketch_output (
      s, SKETCH_OP (s, LMP_OP_RELU, SKETCH_OP (s, LMP_OP_ADD, sketch_depthwise (s, a, 3, 1), b)));
  compare_output (queue, s, SKETCH_OP (s, LMP_OP_ADD, sketch_dense (s, a, 19, 1, 1), a));
}

static void
test_resampling (LmpQueue *queue)
{
  g_autoptr (Sketch) s = sketch_new (1);
  int x = sketch_input (s, 8, 6, 11);

  sketch_output (s, sketch_pool (s, x, 5, 1));
  sketch_output (s, sketch_enlarge (s, x, 3));
  sketch_output (s, SKETCH_OP (s, LMP_OP_ADD, x, sketch_enlarge (s, sketch_pool (s, x, 2, 2), 2)));
  sketch_output (s, sketch_slice (s, sketch_slice (s, x, 2, 1, G_MAXINT64, 2), 3, -7, -1, 3));
  sketch_output (s, sketch_slice (s, sketch_slice (s, x, 3, 1, 8, 2), -1, 1, 4, 1));
  compare_output (queue, s, sketch_slice (s, sketch_dense (s, x, 8, 1, 1), 3, 0, 5, 1));
}

static void
test_concatenation (LmpQueue *queue)
{
  g_autoptr (Sketch) s = sketch_new (1);
  int x = sketch_input (s, 5, 4, 3), small = sketch_dense (s, x, 1, 1, 1);
  int inner = sketch_concat (s, 1, sketch_dense (s, x, 4, 1, 1), small);
  int outer = sketch_concat (s, 1, sketch_concat (s, 1, x, small), inner);
  int halved = sketch_depthwise (s, outer, 3, 2);
  LmpTuple flat = LMP_TUPLE (1, 9, -1);
  int rows =
      sketch_concat (s, 2, sketch_reshape (s, outer, flat), sketch_reshape (s, halved, flat));

  sketch_output (s, inner);
  sketch_output (s, sketch_dense (s, inner, 6, 3, 1));
  sketch_output (s, x);
  compare_output (queue, s, sketch_transpose (s, rows, LMP_TUPLE (0, 2, 1)));
}

static void
test_computed_shape (LmpQueue *queue)
{
  g_autoptr (Sketch) s = sketch_new (1);
  int x = sketch_dense (s, sketch_input (s, 0, 0, 3), 10, 1, 1);
  int batch = SKETCH_OP (s, LMP_OP_GATHER, SKETCH_OP (s, LMP_OP_SHAPE, x),
                         sketch_integers (s, LMP_TUPLE (0)));
  int shape = sketch_concat (s, 0, SKETCH_OP (s, LMP_OP_UNSQUEEZE, batch),
                             sketch_integers (s, LMP_TUPLE (-1, 10)));
  int rows = SKETCH_OP (s, LMP_OP_RESHAPE, sketch_transpose (s, x, LMP_TUPLE (0, 2, 3, 1)), shape);

  sketch_output (s, SKETCH_OP (s, LMP_OP_SIGMOID, rows));
  compare_resized (queue, s->graph, s->graph, 6, 4, 3, 1);
}

static Sketch *
sketch_correlation (int width, int height)
{
  Sketch *s = sketch_new (1);
  int x = sketch_input (s, width, height, 3), kernels = sketch_input (s, 3, 3, 13);

  x = sketch_dense (s, x, 13, 1, 1);
  sketch_output (s, sketch_concat (s, 1, x, sketch_correlate (s, kernels, x, width, height)));
  return s;
}

/* The graph's reshape spells out 4 by 4 pixels. */
static void
test_correlation (LmpQueue *queue)
{
  g_autoptr (Sketch) square = sketch_correlation (4, 4);
  g_autoptr (Sketch) wide = sketch_correlation (7, 3);

  compare_graph (queue, square->graph);
  compare_resized (queue, square->graph, wide->graph, 7, 3, 2, 1);
}

/* The block is YOLOv8's: one half goes on through a filter, and all of it is joined again. */
static void
test_channel_slices (LmpQueue *queue)
{
  g_autoptr (Sketch) s = sketch_new (1);
  int whole = sketch_silu (s, sketch_dense (s, sketch_input (s, 5, 3, 4), 13, 1, 1));
  int left = sketch_slice (s, whole, 1, 0, 6, 1), right = sketch_slice (s, whole, 1, -7, 99, 1);

  s->channels[left] = 6;
  s->channels[right] = 7;
  int sum = SKETCH_OP (s, LMP_OP_ADD, right, sketch_dense (s, right, 7, 3, 1));
  sketch_output (s, sketch_concat (s, 1, sketch_concat (s, 1, left, right), sum));
  sketch_output (s, SKETCH_OP (s, LMP_OP_RELU, whole));
  sketch_output (s, left);
  compare_graph (queue, s->graph);
}

static void
test_long_sums (LmpQueue *queue)
{
  g_autoptr (Sketch) s = sketch_new (1);
  int wide = sketch_dense (s, sketch_input (s, 4, 3, 2), 250, 1, 1);

  sketch_output (s, sketch_silu (s, sketch_dense (s, wide, 5, 3, 2)));
  sketch_output (s, sketch_dense (s, sketch_input (s, 2, 1, LMP_MAX_DEPTH + 1), 3, 1, 1));
  compare_graph (queue, s->graph);
}

static void
test_attention (LmpQueue *queue)
{
  g_autoptr (Sketch) s = sketch_new (1);
  int mixed = SKETCH_OP (s, LMP_OP_ATTEND, sketch_input (s, 5, 3, 2 * LMP_HEAD_DEPTH));

  sketch_output (s, SKETCH_OP (s, LMP_OP_ADD, mixed, sketch_input (s, 5, 3, 2 * LMP_VALUE_DEPTH)));
  compare_resized (queue, s->graph, s->graph, 5, 3, 2, 3);
}

/* Any layer that keeps the size, on @a and perhaps @b. */
static int
add_any_layer (Sketch *s, int a, int b)
{
  static const int channels[] = { 1, 5, 8, 8, 24, 128 };
  int kind = g_rand_int_range (s->random, 0, 9), odd = 3 + 2 * g_rand_boolean (s->random);
  gboolean alike = s->channels[a] == s->channels[b];

  if (kind == 0)
    return sketch_depthwise (s, a, odd, 1);
  if (kind == 1)
    return sketch_pool (s, a, odd, 1);
  if (kind == 2 && s->channels[a] + s->channels[b] <= 256)
    return sketch_concat (s, 1, a, b);
  if (kind == 3)
    return activate (s, a, (int[]){ 0, 1, 3 }[g_rand_int_range (s->random, 0, 3)]);
  if (kind <= 6 && alike)
    return SKETCH_OP (s, kind == 4 ? LMP_OP_MUL : LMP_OP_ADD, a, b);
  return sketch_dense (s, a,
                       kind <= 6 ? s->channels[b] : channels[g_rand_int_range (s->random, 0, 6)],
                       kind == 7 && s->channels[a] < 100 ? 3 : 1, 1);
}

/* Branches that part and meet at random try the fusing, and the sharing of the arena. */
static void
test_random_graphs (LmpQueue *queue)
{
  int most = test_is_simulated (queue) ? 3 : 13;

  for (int seed = 0; seed < (test_is_simulated (queue) ? 4 : 150); seed++) {
    g_autoptr (Sketch) s = sketch_new (seed);
    int values[16] = { sketch_input (s, 1 + seed % most, 2 + seed / 2 % most, 8) };

    for (int i = 1; i < 16; i++) {
      int a = g_rand_int_range (s->random, 0, 4) > 0 ? i - 1 : g_rand_int_range (s->random, 0, i);

      values[i] = add_any_layer (s, values[a], values[g_rand_int_range (s->random, 0, i)]);
      if (i % 5 == 0)
        sketch_output (s, values[i]);
    }
    compare_graph (queue, s->graph);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_kernel ("/network/dense", test_dense);
  test_add_kernel ("/network/uneven-window", test_uneven_window);
  test_add_kernel ("/network/depthwise", test_depthwise);
  test_add_kernel ("/network/activations", test_activations);
  test_add_kernel ("/network/saturation", test_saturation);
  test_add_kernel ("/network/arithmetic", test_arithmetic);
  test_add_kernel ("/network/resampling", test_resampling);
  test_add_kernel ("/network/concatenation", test_concatenation);
  test_add_kernel ("/network/computed-shape", test_computed_shape);
  test_add_kernel ("/network/correlation", test_correlation);
  test_add_kernel ("/network/channel-slices", test_channel_slices);
  test_add_kernel ("/network/long-sums", test_long_sums);
  test_add_kernel ("/network/attention", test_attention);
  test_add_kernel ("/network/random-graphs", test_random_graphs);
  return g_test_run ();
}
