/* Each option of the detector, against the plain twin. */
#include <math.h>

#include "core/detect/grouper.h"
#include "core/detect/scales.h"
#include "tests/detect/samples.h"
#include "tests/reference/detect.h"
#include "tests/reference/scan.h"
#include "tests/support/support.h"

#define ALL_PARTS (LMP_DETECT_RAW | LMP_DETECT_COUNTS | LMP_DETECT_MAP)

typedef struct {
  LmpCascade *cascade;
  LmpDetector *detector;
  LmpFrame *frame;
  LmpDetectOptions options;
} Bench;

static void
bench_clear (Bench *bench)
{
  lmp_detector_free (bench->detector);
  lmp_cascade_unref (bench->cascade);
  lmp_frame_unref (bench->frame);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Bench, bench_clear)

static Bench
bench_for (LmpQueue *queue, LmpCascade *cascade, LmpFrame *frame)
{
  Bench bench = { cascade, lmp_detector_new (queue, cascade), frame,
                  lmp_detect_options_default () };

  bench.options.scale_factor = test_is_simulated (queue) ? 1.5 : 1.25;
  bench.options.min_neighbors = 1;
  return bench;
}

static Bench
bench_new (LmpQueue *queue, SampleTraits traits)
{
  return bench_for (queue, sample_cascade (traits, 12, 10),
                    test_is_simulated (queue) ? sample_picture (28, 20) : sample_picture (107, 78));
}

static LmpDetection *
detect (Bench *bench, LmpDetectParts parts)
{
  g_autoptr (GError) error = NULL;
  LmpDetection *found =
      lmp_detector_run (bench->detector, bench->frame, &bench->options, parts, NULL, &error);

  g_assert_no_error (error);
  return found;
}

static int
compare_bytes (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (LmpHit));
}

static void
assert_same_hits (GArray *got, GArray *expected)
{
  g_assert_cmpuint (got->len, ==, expected->len);
  g_array_sort (got, compare_bytes);
  g_array_sort (expected, compare_bytes);
  g_assert_cmpmem (got->data, got->len * sizeof (LmpHit), expected->data,
                   expected->len * sizeof (LmpHit));
}

/* Returns the number of raw hits. */
static guint
check_against_twin (Bench *bench)
{
  g_autoptr (LmpDetection) expected =
      reference_detect (bench->cascade, bench->frame, &bench->options);
  g_autoptr (LmpDetection) full = detect (bench, LMP_DETECT_RAW | LMP_DETECT_COUNTS);
  g_autoptr (LmpDetection) plain = detect (bench, LMP_DETECT_HITS);

  assert_same_hits (full->raw, expected->raw);
  assert_same_hits (full->hits, expected->hits);
  assert_same_hits (plain->hits, expected->hits);
  g_assert_cmpint (full->windows, ==, expected->windows);
  g_assert_cmpint (full->skipped, ==, expected->skipped);
  g_assert_cmpint (full->flat, ==, expected->flat);
  g_assert_cmpmem (full->left, sizeof full->left, expected->left, sizeof expected->left);
  return full->raw->len;
}

static void
test_scaling (LmpQueue *queue)
{
  static const SampleTraits traits[] = { SAMPLE_TILTED | SAMPLE_TREES, SAMPLE_LBP };

  for (guint i = 0; i < G_N_ELEMENTS (traits); i++) {
    g_auto (Bench) bench = bench_new (queue, traits[i]);

    for (int scaling = 0; lmp_scaling_names[scaling] != NULL; scaling++) {
      bench.options.scaling = scaling;
      bench.options.step = 0;
      g_assert_cmpuint (check_against_twin (&bench), >, 0);
      bench.options.step = 3;
      check_against_twin (&bench);
    }
  }
}

static void
test_limits (LmpQueue *queue)
{
  g_auto (Bench) bench = bench_new (queue, SAMPLE_LBP);
  g_autoptr (LmpFrame) mask =
      lmp_frame_new (LMP_PIXELS_GREY, bench.frame->width, bench.frame->height);
  guint all = check_against_twin (&bench);

  for (int y = mask->height / 3; y < mask->height * 2 / 3; y++)
    memset (mask->planes[0] + y * mask->strides[0] + y / 2, 1, mask->width / 2);
  bench.options.mask = mask;
  guint masked = check_against_twin (&bench);
  g_assert_cmpuint (masked, >, 0);
  g_assert_cmpuint (masked, <, all);

  bench.options.region = (LmpBox){ 5, 3, 1000, mask->height - 4 };
  check_against_twin (&bench);
  bench.options.mask = NULL;
  bench.options.scaling = LMP_SCALING_FEATURES;
  check_against_twin (&bench);
  bench.options.scaling = LMP_SCALING_SAMPLE;
  bench.options.min_width = 15;
  bench.options.max_width = bench.options.max_height = 30;
  check_against_twin (&bench);
}

static void
test_largest (LmpQueue *queue)
{
  /* The simulator's usual picture has hits of one size only. */
  g_auto (Bench) bench =
      bench_for (queue, sample_cascade (SAMPLE_LBP, 12, 10),
                 test_is_simulated (queue) ? sample_picture (48, 36) : sample_picture (107, 78));
  guint all = check_against_twin (&bench);

  bench.options.largest_only = TRUE;
  bench.options.min_neighbors = 0;
  g_assert_cmpuint (check_against_twin (&bench), <, all);
  bench.options.min_neighbors = 2;
  check_against_twin (&bench);
  bench.options.scaling = LMP_SCALING_FEATURES;
  check_against_twin (&bench);
  bench.options.min_neighbors = 10000;
  check_against_twin (&bench);
}

static GArray *
group_on_device (LmpQueue *queue, const LmpHit *hits, int count, int min_neighbors,
                 double tolerance)
{
  g_auto (LmpGrouper) grouper = { 0 };

  lmp_grouper_reset (&grouper, queue);
  lmp_grouper_grow (&grouper, queue, count, count);
  lmp_buffer_write (queue, &grouper.hits, 0, hits, count * sizeof *hits);
  lmp_grouper_group (&grouper, queue, min_neighbors, tolerance, 400, NULL);
  g_assert_true (lmp_grouper_wait (&grouper, queue, NULL, NULL));
  return lmp_grouper_fetch (&grouper, queue, TRUE, NULL);
}

static void
test_grouping (LmpQueue *queue)
{
  static const LmpHit example[] = {
    { 10, 10, 40, 40, 1, -3 },  { 12, 11, 40, 40, 1, -1 }, { 11, 13, 44, 44, 1, -2 },
    { 14, 12, 44, 44, 1, -4 },  { 20, 20, 10, 10, 1, 5 },  { 21, 20, 10, 10, 1, 5 },
    { 100, 100, 30, 30, 1, 5 },
  };
  static const LmpHit only = { 12, 12, 42, 42, 4, -1 };
  static const double tolerances[] = { 0, 0.05, 0.2, 0.37, 1 };
  g_autoptr (GArray) groups = group_on_device (queue, example, G_N_ELEMENTS (example), 1, 0.2);
  g_autoptr (GArray) hits = g_array_new (FALSE, FALSE, sizeof (LmpHit));
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  int count = test_is_simulated (queue) ? 40 : 4000, side = 25 * sqrt (count);

  g_assert_cmpmem (groups->data, groups->len * sizeof only, &only, sizeof only);
  for (int i = 0; i < count; i++) {
    int size = g_rand_int_range (random, 3, 90);
    LmpHit hit = { g_rand_int_range (random, 0, side),
                   g_rand_int_range (random, 0, side),
                   size,
                   size + g_rand_int_range (random, 0, 20),
                   1,
                   g_rand_double_range (random, -1, 1) };

    for (int copies = g_rand_int_range (random, 1, 4); copies > 0; copies--, hit.x += i % 3)
      g_array_append_val (hits, hit);
  }
  for (guint i = 0; i < G_N_ELEMENTS (tolerances); i++) {
    g_autoptr (GArray) expected = reference_group (hits, 1 + i % 3, tolerances[i]);
    g_autoptr (GArray) got =
        group_on_device (queue, (const LmpHit *) hits->data, hits->len, 1 + i % 3, tolerances[i]);
    assert_same_hits (got, expected);
  }
}

static void
test_regroup (LmpQueue *queue)
{
  g_auto (Bench) bench = bench_new (queue, SAMPLE_LBP);
  g_autoptr (LmpDetection) first = detect (&bench, LMP_DETECT_HITS);
  g_autoptr (GArray) again = lmp_detector_regroup (bench.detector, 2, 0.3, NULL, NULL);

  bench.options.min_neighbors = 2;
  bench.options.tolerance = 0.3;
  g_autoptr (LmpDetection) second = detect (&bench, LMP_DETECT_HITS);
  assert_same_hits (again, second->hits);
}

static LmpWindowVerdict
explain (Bench *bench, LmpBox box, gboolean nearby)
{
  g_autoptr (GError) error = NULL;
  LmpWindowVerdict verdict;

  lmp_detector_explain (bench->detector, bench->frame, &bench->options, &box, nearby, &verdict,
                        NULL, &error);
  g_assert_no_error (error);
  return verdict;
}

/* Asks about each window in one row of the full-size level. Returns a bit for each fate met. */
static guint
explain_row (Bench *bench, int y)
{
  const LmpScanArea area = { .width = bench->frame->width, .floor = LMP_STOCK_FLOOR };
  gboolean skipped = FALSE;
  guint fates = 0;

  for (int x = 0; x + 12 <= area.width; x += 2) {
    ReferenceVerdict expected =
        reference_judge (bench->cascade, &area, bench->frame->planes[0], x, y);
    LmpWindowVerdict got = explain (bench, (LmpBox){ x + 0.4, y - 0.4, 12, 10 }, FALSE);

    g_assert_true (got.window.x == x && got.window.y == y && got.window.w == 12);
    if (skipped || expected.depth == LMP_DEPTH_FLAT) {
      g_assert_cmpint (got.fate, ==, skipped ? LMP_FATE_SKIPPED : LMP_FATE_FLAT);
    } else {
      g_assert_cmpint (got.fate, ==,
                       expected.depth < SAMPLE_STAGES ? LMP_FATE_REJECTED : LMP_FATE_PASSED);
      g_assert_cmpint (got.stage, ==, expected.depth);
      g_assert_cmpfloat (got.fate == LMP_FATE_PASSED ? got.score : got.margin, ==, expected.margin);
    }
    skipped = !skipped && expected.depth == 0;
    fates |= 1 << got.fate;
  }
  return fates;
}

static void
test_explain (LmpQueue *queue)
{
  g_auto (Bench) bench = bench_new (queue, 0);
  guint fates = explain_row (&bench, 2);

  if (test_is_simulated (queue))
    return;
  fates |= explain_row (&bench, 44) | explain_row (&bench, 60);
  g_assert_cmphex (fates >> LMP_FATE_SKIPPED, ==, 0xf);

  g_autoptr (LmpDetection) found = detect (&bench, LMP_DETECT_RAW);
  const LmpHit *hit = &g_array_index (found->raw, LmpHit, found->raw->len / 2);
  g_assert_cmpint (explain (&bench, (LmpBox){ hit->x + 2, hit->y, hit->w, hit->h }, TRUE).fate, ==,
                   LMP_FATE_PASSED);
  g_assert_cmpint (explain (&bench, (LmpBox){ 50, 50, 8, 8 }, TRUE).fate, ==, LMP_FATE_TOO_SMALL);
  bench.options.max_width = bench.options.max_height = 20;
  g_assert_cmpint (explain (&bench, (LmpBox){ 40, 30, 40, 40 }, TRUE).fate, ==, LMP_FATE_TOO_LARGE);
  bench.options.region = (LmpBox){ 0, 0, 40, 40 };
  g_assert_cmpint (explain (&bench, (LmpBox){ 50, 50, 12, 10 }, TRUE).fate, ==, LMP_FATE_OUTSIDE);
}

static void
test_map (LmpQueue *queue)
{
  g_auto (Bench) bench = bench_new (queue, 0);
  const LmpScanArea area = { .width = bench.frame->width, .floor = LMP_STOCK_FLOOR };

  bench.options.step = 1;
  bench.options.max_width = bench.options.max_height = 12;
  g_autoptr (LmpDetection) one = detect (&bench, ALL_PARTS);
  g_assert_cmpint (one->map_cell, ==, 1);
  for (int i = 0; i < bench.frame->width * bench.frame->height; i++) {
    int x = i % area.width - 6, y = i / area.width - 5, depth = LMP_DEPTH_FLAT;

    if (x >= 0 && y >= 0 && x + 12 <= area.width && y + 10 <= bench.frame->height)
      depth = reference_judge (bench.cascade, &area, bench.frame->planes[0], x, y).depth;
    g_assert_cmpint (one->map->planes[0][i], ==, depth == LMP_DEPTH_FLAT ? 0 : depth + 1);
  }

  /* Over all scales, each hit shows at its centre or in the next cell. */
  bench.options = lmp_detect_options_default ();
  bench.options.scale_factor = 1.7;
  g_autoptr (LmpDetection) all = detect (&bench, ALL_PARTS);
  for (guint i = 0; i < all->raw->len; i++) {
    const LmpHit *hit = &g_array_index (all->raw, LmpHit, i);
    int x = (hit->x + hit->w / 2) / all->map_cell, y = (hit->y + hit->h / 2) / all->map_cell,
        most = 0;

    for (int n = 0; n < 4; n++)
      most = MAX (most, all->map->planes[0][(y + n / 2) * all->map->strides[0] + x + n % 2]);
    g_assert_cmpint (most, ==, SAMPLE_STAGES + 1);
  }
}

static guint
count_open_hits (LmpQueue *queue, int width, int height)
{
  g_auto (Bench) bench =
      bench_for (queue, sample_open_cascade (24, 24), sample_picture (width, height));

  bench.options.scale_factor = 1.5;
  bench.options.min_neighbors = 0;
  g_autoptr (LmpDetection) found = detect (&bench, ALL_PARTS);
  return found->hits->len;
}

static void
test_small_pictures (LmpQueue *queue)
{
  g_assert_cmpuint (count_open_hits (queue, 24, 24), ==, 1);
  g_assert_cmpuint (count_open_hits (queue, 23, 23), ==, 0);
  g_assert_cmpuint (count_open_hits (queue, 1, 40), ==, 0);
  /* OpenCV leaves out the third row. */
  g_assert_cmpuint (count_open_hits (queue, 26, 28), ==, 4);
}

static void
test_many_hits (LmpQueue *queue)
{
  /* More hits than the list first holds, unless the device is simulated. */
  int columns = test_is_simulated (queue) ? 7 : 255, rows = test_is_simulated (queue) ? 5 : 195;
  g_auto (Bench) bench =
      bench_for (queue, sample_open_cascade (6, 6), sample_picture (columns + 5, rows + 5));
  bench.options.step = 1;
  bench.options.max_width = bench.options.max_height = 6;
  g_autoptr (LmpDetection) found = detect (&bench, ALL_PARTS);
  g_assert_cmpuint (found->raw->len, ==, columns * rows);
  g_assert_cmpint (found->windows, ==, columns * rows);
  g_assert_cmpuint (found->hits->len, ==, 1);
  g_assert_cmpmem (found->hits->data, sizeof (LmpHit),
                   (&(LmpHit){ columns / 2, rows / 2, 6, 6, columns * rows, 1 }), sizeof (LmpHit));

  /* A list that grows between batches keeps what it had. */
  g_auto (Bench) grown =
      bench_for (queue, sample_open_cascade (6, 6), sample_picture (columns + 5, rows + 5));
  grown.options.largest_only = TRUE;
  grown.options.tolerance = 0;
  grown.options.min_neighbors = 100;
  g_autoptr (LmpDetection) stepwise = detect (&grown, LMP_DETECT_RAW);
  grown.options.largest_only = FALSE;
  g_autoptr (LmpDetection) at_once = detect (&grown, LMP_DETECT_RAW);
  assert_same_hits (stepwise->raw, at_once->raw);
}

static void
test_batches (void)
{
  g_autoptr (LmpCascade) cascade = sample_open_cascade (24, 24);
  LmpDetectOptions options = lmp_detect_options_default ();
  g_autoptr (GArray) scales = lmp_scales_list (cascade, &options, &(LmpBox){ 0, 0, 640, 480 });
  g_autoptr (GArray) parts = lmp_scales_batch (scales, cascade, 20000, FALSE);
  guint scale = 0;
  int row = 0, windows = 0;

  for (guint i = 0; i < parts->len; i++) {
    const LmpScale *part = &g_array_index (parts, LmpScale, i);

    g_assert_cmpint (part->area.top, ==, row);
    g_assert_cmpint (part->grid.top, ==, row);
    row += part->area.max_rows;
    windows += part->area.max_rows * part->area.max_columns;
    g_assert_cmpint (windows, <=, 20000);
    if (part->ends_batch)
      windows = 0;
    if (part->ends_scale) {
      g_assert_cmpint (row, ==, g_array_index (scales, LmpScale, scale++).area.max_rows);
      row = 0;
    }
  }
  g_assert_cmpuint (scale, ==, scales->len);
  g_assert_cmpint (windows, ==, 0);
}

static void
assert_refused (Bench *bench, GCancellable *cancellable, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (lmp_detector_run (bench->detector, bench->frame, &bench->options, LMP_DETECT_HITS,
                                   cancellable, &error));
  g_assert_nonnull (strstr (error->message, cause));
}

static void
test_failures (LmpQueue *queue)
{
  g_auto (Bench) bench = bench_new (queue, 0);
  g_autoptr (LmpFrame) mask = lmp_frame_new (LMP_PIXELS_GREY, 5, 4);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  const LmpDetectOptions good = bench.options;

  bench.options.scale_factor = 1.0009;
  assert_refused (&bench, NULL, "1.001");
  bench.options = good;
  bench.options.mask = mask;
  assert_refused (&bench, NULL, "5x4");
  assert_refused (&bench, NULL, "5x4");
  bench.options = good;
  bench.options.region = (LmpBox){ 500, 0, 30, 30 };
  assert_refused (&bench, NULL, "region");
  bench.options = good;
  g_cancellable_cancel (cancellable);
  assert_refused (&bench, cancellable, "cancelled");
  check_against_twin (&bench);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_kernel ("/detector/scaling", test_scaling);
  test_add_on_device ("/detector/limits", test_limits);
  test_add_on_device ("/detector/largest", test_largest);
  test_add_on_device ("/detector/grouping", test_grouping);
  test_add_on_device ("/detector/regroup", test_regroup);
  test_add_on_device ("/detector/explain", test_explain);
  test_add_on_device ("/detector/map", test_map);
  test_add_kernel ("/detector/small-pictures", test_small_pictures);
  test_add_on_device ("/detector/many-hits", test_many_hits);
  test_add_on_device ("/detector/failures", test_failures);
  g_test_add_func ("/detector/batches", test_batches);
  return g_test_run ();
}
