#include "tests/detect/toys.h"

#include <glib/gstdio.h>
#include <math.h>

#include "tests/network/wire.h"

#define GAIN 40 /* of the logit, from black to the full colour */
#define BINS 16

#define SWAP "4'Transpose' 5{1'perm' 8=0 8=1 8=3 8=2}"

/* Adds a pointwise convolution called @name. Its channel @hot, unless that is negative, rises by
 * @gain times the first channel of @source. */
static void
add_conv (GString *text, const char *name, const char *source, int inputs, int outputs,
          const float *biases, int hot, double gain)
{
  g_string_append_printf (text, "5{1=%d 1=%d 1=1 1=1 2=1 8'%s.w'", outputs, inputs, name);
  for (int i = 0; i < outputs * inputs; i++)
    g_string_append_printf (text, " 4~%.9g", i == hot * inputs ? gain : 0);
  g_string_append_printf (text, "} 5{1=%d 2=1 8'%s.b'", outputs, name);
  for (int i = 0; i < outputs; i++)
    g_string_append_printf (text, " 4~%.9g", biases != NULL ? biases[i] : 0);
  g_string_append_printf (text, "} 1{1'%s' 1'%s.w' 1'%s.b' 2'%s' 4'Conv'}", source, name, name,
                          name);
}

static void
add_yolox (GString *text)
{
  add_conv (text, "box", "cells", 3, 4, (float[]){ 0.5f, 0.5f, logf (3), logf (2) }, -1, 0);
  add_conv (text, "object", "cells", 3, 1, (float[]){ 12 - GAIN }, 0, GAIN / 255.0);
  add_conv (text, "class", "cells", 3, 2, (float[]){ 0, 2 }, -1, 0);
  g_string_append (text, "1{1'object' 2'o' 4'Sigmoid'} 1{1'class' 2'c' 4'Sigmoid'}"
                         "1{1'box' 1'o' 1'c' 2'y' 4'Concat' 5{1'axis' 3=1}}");
}

/* Only the second anchor fires. */
static void
add_v5 (GString *text)
{
  static const float biases[] = { 0, 0, 0, 0, -GAIN, 0, 0, 0, 0, 0, 0, 12 - GAIN, 0, 2 };

  add_conv (text, "head", "cells", 3, G_N_ELEMENTS (biases), biases, 11, GAIN);
  g_string_append (text, "5{1=1 1=2 1=1 1=1 1=2 2=1 8'anchors' 4~5 4~7 4~24 4~16}"
                         "1{1'head' 2's' 4'Sigmoid'} 1{1's' 1'two' 2'square' 4'Pow'}"
                         "1{1'square' 1'anchors' 2'y' 4'Mul'}");
}

static void
add_v8 (GString *text, const char *source)
{
  float bins[4 * BINS] = { 0 };

  for (int side = 0; side < 4; side++) {
    bins[side * BINS + 1] = GAIN;
    bins[side * BINS + 2] = side % 2 == 0 ? GAIN : 0;
  }
  g_string_append_printf (text,
                          "5{1=2 2=7 7=1 7=2 8'sizes'}"
                          "1{1'%s' 1'sizes' 2'first' 2'rest' 4'Split' 5{1'axis' 3=1}}",
                          source);
  add_conv (text, "box", "rest", 2, 4 * BINS, bins, -1, 0);
  add_conv (text, "class", "first", 1, 2, (float[]){ -GAIN, 2 - GAIN }, 1, GAIN);
  g_string_append (text, "1{1'box' 2'shares' 4'Softmax'} 1{1'shares' 1'ramp' 2'mean' 4'Conv'}"
                         "1{1'mean' 1'two' 2'half' 4'Div'} 1{1'class' 2'c' 4'Sigmoid'}"
                         "1{1'half' 1'c' 2'y' 4'Concat' 5{1'axis' 3=1}}");
}

/* All that it attends to is zero, so it changes nothing. */
static void
add_attention (GString *text)
{
  add_conv (text, "qkv", "cells", 3, 128, NULL, -1, 0);
  g_string_append (text, "5{1=3 2=7 7=32 7=32 7=64 8'depths'} 5{2=1 4~0.17677669 8'scale'}"
                         "1{1'qkv' 1'flat' 2'heads' 4'Reshape'}"
                         "1{1'heads' 1'depths' 2'q' 2'k' 2'v' 4'Split' 5{1'axis' 3=2}}"
                         "1{1'q' 2'qt' " SWAP "} 1{1'qt' 1'k' 2'qk' 4'MatMul'}"
                         "1{1'qk' 1'scale' 2'scaled' 4'Mul'}"
                         "1{1'scaled' 2'a' 4'Softmax' 5{1'axis' 3=-1}} 1{1'a' 2'at' " SWAP "}"
                         "1{1'v' 1'at' 2'va' 4'MatMul'} 1{1'va' 1'planar' 2'mixed' 4'Reshape'}"
                         "1{1'v' 1'planar' 2'values' 4'Reshape'}"
                         "1{1'mixed' 1'values' 2'both' 4'Add'}");
  add_conv (text, "projected", "both", 64, 3, NULL, -1, 0);
  g_string_append (text, "1{1'cells' 1'projected' 2'attended' 4'Add'}");
}

char *
toy_describe (Toy toy)
{
  GString *text =
      g_string_new ("8{2=13} 7{11{1'x' 2{1{1=1 2{1{1=1} 1{1=3} 1{1=256} 1{1=256}}}}} 12{1'y'}"
                    "1{1'x' 2'cells' 4'MaxPool' 5{1'kernel_shape' 8=8 8=8} 5{1'strides' 8=8 8=8}}");

  if (toy == TOY_V11)
    add_attention (text);
  if (toy == TOY_YOLOX)
    add_yolox (text);
  else if (toy == TOY_V5)
    add_v5 (text);
  else
    add_v8 (text, toy == TOY_V11 ? "attended" : "cells");
  g_string_append (text, "}");
  if (toy != TOY_YOLOX)
    g_string_append (text, "14{1'task' 2'detect'} 14{1'names' 2'{0: \"it\", 1: \"the dot\"}'}");
  return g_string_free (text, FALSE);
}

GBytes *
toy_encode (Toy toy)
{
  g_autofree char *text = toy_describe (toy);

  return wire_encode (text);
}

char *
toy_save (Toy toy)
{
  g_autoptr (GBytes) contents = toy_encode (toy);
  char *path = NULL;

  g_assert_true (g_close (g_file_open_tmp ("toy-XXXXXX.onnx", &path, NULL), NULL));
  g_assert_true (g_file_set_contents (path, g_bytes_get_data (contents, NULL),
                                      g_bytes_get_size (contents), NULL));
  return path;
}

void
toy_paint (Toy toy, LmpFrame *frame, int x, int y, int side)
{
  for (int v = y; v < y + side; v++)
    for (int u = x; u < x + side; u++)
      frame->planes[0][v * frame->strides[0] + 3 * u + (toy == TOY_YOLOX ? 2 : 0)] = 255;
}
