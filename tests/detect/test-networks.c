/* What the finder decides on the host: the input's levels, suppression, names and refusals. */
#include <math.h>

#include "core/detect/network/classes.h"
#include "core/detect/network/levels.h"
#include "core/detect/object.h"
#include "tests/detect/toys.h"
#include "tests/network/wire.h"

static const LmpInputRange range = { 320 * 240, 1280 * 720, 256 };

static GArray *
plan (int width, int height, double pixel_aspect, double detail)
{
  return lmp_levels_plan (&(LmpSurvey){ { 0, 0, width, height }, pixel_aspect, detail }, &range);
}

static void
assert_inputs (int width, int height, double pixel_aspect, double detail, const char *expected)
{
  g_autoptr (GArray) tiles = plan (width, height, pixel_aspect, detail);
  g_autoptr (GString) sizes = g_string_new (NULL);

  for (guint i = 0; i < tiles->len; i++)
    g_string_append_printf (sizes, "%s%dx%d", i > 0 ? " " : "",
                            g_array_index (tiles, LmpTile, i).width,
                            g_array_index (tiles, LmpTile, i).height);
  g_assert_cmpstr (sizes->str, ==, expected);
}

static void
test_inputs (void)
{
  assert_inputs (320, 240, 1, 1, "320x256");
  assert_inputs (640, 480, 1, 1, "640x480 160x128");
  assert_inputs (1920, 1080, 1, 1, "1312x736 352x192");
  assert_inputs (720, 576, 64 / 45.0, 1, "1024x576 256x160");
  assert_inputs (128, 96, 1, 1, "256x192");
  assert_inputs (1, 1, 1, 0.25, "32x32");
}

static gboolean
reports (const LmpTile *tile, const LmpBox *box)
{
  LmpBox seen = lmp_box_intersect (&tile->source, &tile->inside),
         part = lmp_box_intersect (&seen, box);

  return lmp_box_overlap (&part, box) > 0.98 && box->w >= tile->least_side &&
         box->w <= tile->most_side && box->w * tile->width / tile->source.w <= range.reach * 1.1;
}

static void
test_every_object_has_a_tile (void)
{
  static const int sizes[][2] = { { 3840, 2160 }, { 1080, 1920 }, { 16384, 300 }, { 8192, 8192 } };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 4000; i++) {
    const int *size = sizes[i % G_N_ELEMENTS (sizes)];
    g_autoptr (GArray) tiles = plan (size[0], size[1], 1, g_rand_double_range (random, 0.25, 4));
    double side = pow (MIN (size[0], size[1]) / 64.0, g_rand_double (random)) * 64;
    LmpBox box = { g_rand_double (random) * (size[0] - side),
                   g_rand_double (random) * (size[1] - side), side, side };
    guint tile = 0;

    while (tile < tiles->len && !reports (&g_array_index (tiles, LmpTile, tile), &box))
      tile++;
    g_assert_cmpuint (tile, <, tiles->len);
  }
}

static void
test_suppression (void)
{
  static const LmpObject given[] = {
    { { 2, 0, 10, 10 }, 0.5f, 0, 1 }, /* repeats the best */
    { { 0, 0, 10, 10 }, 0.9f, 0, 1 },
    { { 2, 0, 10, 10 }, 0.8f, 1, 1 }, /* another class, which overlaps it */
    { { 0, 0, 10, 11 }, 0.7f, 2, 1 }, /* another class, on the same box */
    { { 6, 0, 10, 10 }, 0.4f, 0, 1 },
  };
  g_autoptr (GArray) objects = g_array_new (FALSE, FALSE, sizeof (LmpObject));

  g_array_append_vals (objects, given, G_N_ELEMENTS (given));
  lmp_objects_suppress (objects);

  const LmpObject *kept = (LmpObject *) objects->data;
  g_assert_cmpuint (objects->len, ==, 3);
  g_assert_true (kept[0].score == 0.9f && kept[1].score == 0.8f && kept[2].score == 0.4f);
  g_assert_cmpint (kept[0].neighbors, ==, 3);
}

static void
assert_names (const char *text, const char *expected)
{
  g_auto (GStrv) classes = lmp_classes_parse (text, 3);
  g_autofree char *joined = g_strjoinv ("|", classes);

  g_assert_cmpstr (joined, ==, expected);
}

static void
test_names (void)
{
  assert_names (NULL, "0|1|2");
  assert_names ("{0: 'a 1', 2: \"it's\", 7: 'past the end'}", "a 1|1|it's");
  assert_names ("['a,b', 'c\\'d\\ne', 'K\\xe4fer']", "a,b|c'd e|Käfer");
  assert_names ("{\"1\": \"\\u732b\"}", "0|猫|2");
  assert_names ("['', 'unfinished\\", "0|unfinished\\|2");
  g_assert_cmpint (lmp_classes_find (lmp_coco_classes, "Teddy_Bear"), ==, 77);
  g_assert_cmpint (lmp_classes_find (lmp_coco_classes, "teddy"), ==, -1);
}

static void
test_refusals (void)
{
  static const struct {
    Toy toy;
    const char *from, *to, *words;
  } changes[] = {
    { TOY_YOLOX, "4'MaxPool'", "4'AveragePool'", "operator “AveragePool”" },
    { TOY_YOLOX, "1'box' 1'o' 1'c'", "1'c'", "not a detector" },
    { TOY_YOLOX, "8=8 8=8", "8=5 8=5", "not a detector" },
    { TOY_YOLOX, "8{2=13}", "8{2=9}", "operator set 11" },
    { TOY_YOLOX, " 7{11", " 6{11", "not an ONNX network" },
    { TOY_V5, "4'Pow'", "4'Sub'", "not a detector" },
    { TOY_V8, "2'detect'", "2'obb'", "task is “obb”" },
    { TOY_V8, "7=1 7=2", "7=1 7=-2", "“Split” in a way" },
    { TOY_V11, "4~0.17677669", "4~0.5", "operator “Split”" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++) {
    g_autofree char *valid = toy_describe (changes[i].toy);
    g_autoptr (GString) text = g_string_new (valid);
    g_autoptr (GError) error = NULL;

    g_assert_cmpuint (g_string_replace (text, changes[i].from, changes[i].to, 0), >, 0);
    g_autoptr (GBytes) contents = wire_encode (text->str);
    g_assert_null (lmp_detector_model_parse ("toy.onnx", contents, &error));
    g_assert_error (error, LMP_ERROR, LMP_ERROR_FORMAT);
    if (!g_str_has_prefix (error->message, "toy.onnx: ") ||
        strstr (error->message, changes[i].words) == NULL)
      g_error ("“%s” does not say “%s”", error->message, changes[i].words);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/networks/inputs", test_inputs);
  g_test_add_func ("/networks/every-object-has-a-tile", test_every_object_has_a_tile);
  g_test_add_func ("/networks/suppression", test_suppression);
  g_test_add_func ("/networks/names", test_names);
  g_test_add_func ("/networks/refusals", test_refusals);
  return g_test_run ();
}
