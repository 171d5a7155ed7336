/* The finder with toy networks, and its kernel against the plain twin. */
#include <glib/gstdio.h>
#include <math.h>

#include "core/detect/detector.h"
#include "core/detect/finder.h"
#include "tests/detect/samples.h"
#include "tests/detect/toys.h"
#include "tests/reference/decode.h"
#include "tests/support/support.h"

#define CELL_FLOATS 72

static int
compare_scores (gconstpointer a, gconstpointer b)
{
  float one = ((const LmpPrediction *) a)->score, other = ((const LmpPrediction *) b)->score;

  return (one > other) - (one < other);
}

static void
check_decoding (LmpQueue *queue, int coding, int bins)
{
  static const LmpWantedClass wanted[] = { { 4, 0 }, { 1, 7 } };
  int objectness = coding == LMP_BOX_FROM_DISTANCES ? 0 : CELL_FLOATS, second = 63 * CELL_FLOATS;
  LmpHeads heads = {
    2,
    63 + 20,
    coding,
    bins,
    { { 0, 9, 8, 10, 13, { 0, CELL_FLOATS }, { 64, objectness }, { 65, CELL_FLOATS } },
      { 63,
        5,
        16,
        62,
        45,
        { second, CELL_FLOATS },
        { second + 70, objectness },
        { second + 64, CELL_FLOATS } } },
  };
  g_autofree float *values = g_new (float, heads.cells *CELL_FLOATS);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_auto (LmpBuffer) arena = { 0 }, classes = { 0 }, list = { 0 };

  for (int i = 0; i < heads.cells * CELL_FLOATS; i++)
    values[i] = g_rand_double_range (random, -3, 3);
  lmp_buffer_load (queue, &arena, values, heads.cells * CELL_FLOATS * sizeof *values);
  lmp_buffer_load (queue, &classes, wanted, sizeof wanted);
  lmp_buffer_reserve (queue, &list, sizeof (gint32) + heads.cells * sizeof (LmpPrediction));
  lmp_buffer_zero (queue, &list, 0, sizeof (gint32));
  LMP_LAUNCH (queue, "detect/decode.cl", "decode_cells", lmp_range_items (heads.cells, 1, 64, 1),
              LMP_BUFFER (&arena), LMP_STRUCT (&heads), LMP_BUFFER (&classes), LMP_INT (2),
              LMP_FLOAT (0.4f), LMP_INT (3), LMP_BUFFER (&list));

  g_autoptr (GArray) expected = reference_decode (values, &heads, wanted, 2, 0.4);
  g_autofree gint32 *count = test_read (queue, &list, 0, sizeof *count);
  g_assert_cmpint (*count, ==, expected->len);
  g_assert_true (*count > 10 && *count < heads.cells);

  g_autofree LmpPrediction *got = test_read (queue, &list, sizeof *count, *count * sizeof *got);
  qsort (got, *count, sizeof *got, compare_scores);
  g_array_sort (expected, compare_scores);
  for (int i = 0; i < *count; i++) {
    const LmpPrediction *a = &got[i], *b = &g_array_index (expected, LmpPrediction, i);

    test_assert_floats (((float[]){ a->x, a->y, a->w, a->h }),
                        ((float[]){ b->x, b->y, b->w, b->h }), 4, 1e-3);
    g_assert_cmpfloat_with_epsilon (a->score, b->score, 1e-5);
    g_assert_cmpint (a->label, ==, b->label);
    g_assert_cmpint (a->tile, ==, 3);
  }
}

static void
test_decoding (LmpQueue *queue)
{
  check_decoding (queue, LMP_BOX_FROM_LOGARITHMS, 1);
  check_decoding (queue, LMP_BOX_FROM_ANCHOR, 1);
  check_decoding (queue, LMP_BOX_FROM_DISTANCES, 1);
  check_decoding (queue, LMP_BOX_FROM_DISTANCES, 16);
}

static LmpObjectFinder *
new_finder (LmpQueue *queue, Toy toy, LmpFindSettings settings)
{
  g_autofree char *path = toy_save (toy);
  g_autoptr (GError) error = NULL;

  settings.model_path = path;
  LmpObjectFinder *finder = lmp_object_finder_new (queue, &settings, &error);
  g_assert_no_error (error);
  g_unlink (path);
  return finder;
}

static GArray *
find (LmpQueue *queue, LmpObjectFinder *finder, LmpFrame *frame)
{
  g_auto (LmpImage) image = { 0 };
  g_autoptr (GError) error = NULL;

  lmp_image_upload (&image, queue, frame, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);
  GArray *objects = lmp_object_finder_find (finder, &image, &error);
  g_assert_no_error (error);
  return objects;
}

/* The second dot's box reaches out of the frame. */
static LmpFrame *
new_dots (Toy toy)
{
  LmpFrame *frame = lmp_frame_new (LMP_PIXELS_RGB, TOY_FRAME_WIDTH, TOY_FRAME_HEIGHT);

  toy_paint (toy, frame, 80, 40, TOY_STRIDE);
  toy_paint (toy, frame, 248, 152, TOY_STRIDE);
  toy_paint (toy == TOY_YOLOX ? TOY_V8 : TOY_YOLOX, frame, 160, 80, TOY_STRIDE);
  return frame;
}

static const LmpBox dot_boxes[] = { { 72, 36, TOY_WIDTH, TOY_HEIGHT }, { 240, 148, 16, 12 } };

static void
assert_object (const GArray *objects, guint index, const LmpBox *box, int class, double score)
{
  const LmpObject *object = &g_array_index (objects, LmpObject, index);

  g_assert_cmpuint (index, <, objects->len);
  g_assert_cmpfloat (lmp_box_overlap (&object->box, box), >, 0.999);
  g_assert_cmpint (object->class, ==, class);
  g_assert_cmpfloat_with_epsilon (object->score, score, 1e-3);
}

static void
test_families (LmpQueue *queue)
{
  for (Toy toy = 0; toy < (test_is_simulated (queue) ? TOY_V5 : N_TOYS); toy++) {
    g_autoptr (LmpObjectFinder) finder = new_finder (queue, toy, lmp_find_settings_default ());
    g_autoptr (LmpFrame) frame = new_dots (toy);
    g_autoptr (GArray) objects = find (queue, finder, frame);

    g_assert_cmpuint (objects->len, ==, 2);
    for (guint i = 0; i < objects->len; i++)
      assert_object (objects, i, &dot_boxes[i], 1, TOY_SCORE);
    g_assert_cmpint (lmp_object_finder_count_classes (finder), ==, 2);
    g_assert_cmpstr (lmp_object_finder_get_class_name (finder, 1), ==,
                     toy == TOY_YOLOX ? "1" : "the dot");
  }
}

static gboolean
skip_if_simulated (const LmpQueue *queue)
{
  if (test_is_simulated (queue))
    g_test_skip ("too slow for a simulator");
  return test_is_simulated (queue);
}

static GArray *
find_dots (LmpQueue *queue, const LmpFindSettings *settings)
{
  g_autoptr (LmpObjectFinder) finder = new_finder (queue, TOY_V5, *settings);
  g_autoptr (LmpFrame) frame = new_dots (TOY_V5);

  return find (queue, finder, frame);
}

static void
assert_only_dot (LmpQueue *queue, const LmpDetectOptions *scan, int dot)
{
  LmpFindSettings settings = lmp_find_settings_default ();

  settings.scan = *scan;
  g_autoptr (GArray) objects = find_dots (queue, &settings);
  g_assert_cmpuint (objects->len, ==, 1);
  assert_object (objects, 0, &dot_boxes[dot], 1, TOY_SCORE);
}

static void
test_options (LmpQueue *queue)
{
  if (skip_if_simulated (queue))
    return;

  g_auto (LmpFindSettings) settings = lmp_find_settings_for_classes ("IT, it");
  g_autoptr (GArray) weaker = find_dots (queue, &settings);
  assert_object (weaker, 0, &dot_boxes[0], 0, 0.5);
  settings.least_score = 0.51;
  g_autoptr (GArray) none = find_dots (queue, &settings);
  g_assert_cmpuint (none->len, ==, 0);

  g_autoptr (LmpFrame) mask = lmp_frame_new (LMP_PIXELS_GREY, TOY_FRAME_WIDTH, TOY_FRAME_HEIGHT);
  LmpDetectOptions scans[5];
  for (gsize i = 0; i < G_N_ELEMENTS (scans); i++)
    scans[i] = lmp_detect_options_default ();
  memset (mask->planes[0] + 100 * TOY_FRAME_WIDTH, 255, 60 * TOY_FRAME_WIDTH);
  scans[0].min_width = 20;
  scans[1].largest_only = TRUE;
  scans[2].region = (LmpBox){ 8, 0, 224, 160 };
  scans[3].max_width = scans[3].max_height = 20;
  scans[4].mask = mask;
  for (gsize i = 0; i < G_N_ELEMENTS (scans); i++)
    assert_only_dot (queue, &scans[i], i >= 3);
}

/* The dots are more than come back in the first read. They are too small for the coarser levels. */
static void
test_tiles (LmpQueue *queue)
{
  enum {
    COLUMNS = 127,
    ROWS = 9,
    PITCH = 32
  };
  LmpFindSettings settings = lmp_find_settings_default ();

  if (skip_if_simulated (queue))
    return;
  settings.detail = LMP_MAX_DETAIL;

  g_autoptr (LmpObjectFinder) finder = new_finder (queue, TOY_YOLOX, settings);
  g_autoptr (LmpFrame) frame = lmp_frame_new (LMP_PIXELS_RGB, PITCH * COLUMNS, PITCH * ROWS);
  for (int i = 0; i < COLUMNS * ROWS; i++)
    toy_paint (TOY_YOLOX, frame, i % COLUMNS * PITCH + 14, i / COLUMNS * PITCH + 14, 4);

  g_autoptr (GArray) objects = find (queue, finder, frame);
  g_autofree int *near = g_new0 (int, COLUMNS *ROWS);
  for (guint i = 0; i < objects->len; i++) {
    const LmpBox *box = &g_array_index (objects, LmpObject, i).box;

    near[(int) lmp_box_centre_y (box) / PITCH * COLUMNS + (int) lmp_box_centre_x (box) / PITCH]++;
  }
  for (int i = 0; i < COLUMNS * ROWS; i++)
    g_assert_cmpint (near[i], >, 0);

  g_autoptr (GArray) again = find (queue, finder, frame);
  g_assert_cmpmem (again->data, again->len * sizeof (LmpObject), objects->data,
                   objects->len * sizeof (LmpObject));
}

static void
test_cascade (LmpQueue *queue)
{
  if (skip_if_simulated (queue))
    return;

  g_auto (LmpFindSettings) settings = lmp_find_settings_default ();
  settings.cascade = sample_cascade (0, 12, 12);

  g_autoptr (LmpFrame) frame = sample_picture (96, 72);
  g_autoptr (LmpDetector) detector = lmp_detector_new (queue, settings.cascade);
  g_autoptr (LmpDetection) detection =
      lmp_detector_run (detector, frame, &settings.scan, 0, NULL, NULL);
  g_autoptr (LmpObjectFinder) finder = lmp_object_finder_new (queue, &settings, NULL);
  g_autoptr (GArray) objects = find (queue, finder, frame);
  const LmpHit *best = (LmpHit *) detection->hits->data;

  g_assert_cmpuint (objects->len, >, 0);
  g_assert_cmpuint (objects->len, ==, detection->hits->len);
  for (guint i = 1; i < detection->hits->len; i++)
    if (g_array_index (detection->hits, LmpHit, i).neighbors > best->neighbors)
      best = &g_array_index (detection->hits, LmpHit, i);
  assert_object (objects, 0, &(LmpBox){ best->x, best->y, best->w, best->h }, 0,
                 best->neighbors / (best->neighbors + 4.0));
  g_assert_cmpstr (lmp_object_finder_get_class_name (finder, 0), ==, "object");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_on_device ("/finder/decoding", test_decoding);
  test_add_kernel ("/finder/families", test_families);
  test_add_on_device ("/finder/options", test_options);
  test_add_on_device ("/finder/tiles", test_tiles);
  test_add_on_device ("/finder/cascade", test_cascade);
  return g_test_run ();
}
