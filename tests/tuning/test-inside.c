/* What Tune shows of the inside of a scan must be what the scanner really did. */
#include <math.h>

#include "core/detect/cascade-file.h"
#include "core/detect/inspect.h"
#include "core/detect/scales.h"
#include "core/jobs/tuning/votes.h"
#include "tests/detect/samples.h"
#include "tests/reference/scan.h"
#include "tests/support/support.h"

/* Wider than a tile of either form of the kernel. */
#define WIDTH 310
#define HEIGHT 56
#define WINDOWS 12

static void
check_pixels (const LmpFrame *pixels, const LmpFrame *frame, const LmpScanArea *area,
              const LmpWindowVerdict *verdict)
{
  g_autofree guint8 *level = reference_sample (frame, 1, area);

  for (int y = 0; y < pixels->height; y++)
    g_assert_cmpmem (pixels->planes[0] + (gsize) y * pixels->strides[0], pixels->width,
                     level + (gsize) (verdict->row * area->step + y) * area->width +
                         (gsize) verdict->column * area->step,
                     pixels->width);
}

static void
check_response (const LmpGreyWindow *window, const LmpTreeNode *node)
{
  LmpResponse response = lmp_grey_window_respond (window, node);
  LmpShade white, black;

  for (int i = 0; i < response.feature.n_rects; i++)
    g_assert_cmpint (response.sums[i], ==,
                     lmp_pixel_rect_add_up (&response.feature.rects[i], window->integral.pixels));
  if (window->cascade->kind == LMP_CASCADE_LBP)
    return;
  lmp_grey_window_split (window, &response.feature, &white, &black);

  double divisor = window->area * window->deviation;
  g_assert_cmpfloat_with_epsilon ((white.weighted - black.weighted) / divisor, response.value,
                                  1e-5);
}

/* Each stage that the window came to must end as it did on the device, and the last one with the
 * very same number. */
static void
check_votes (const LmpGreyWindow *window, const LmpWindowVerdict *verdict)
{
  const LmpCascade *cascade = window->cascade;
  int last = MIN (verdict->stage, cascade->n_stages - 1);

  for (int stage = 0; stage <= last; stage++) {
    g_autofree LmpStageVotes *votes = lmp_grey_window_vote (window, stage);
    double sum = votes->start;

    for (int i = 0; i < votes->n_votes; i++) {
      sum += votes->votes[i].vote;
      g_assert_cmpfloat_with_epsilon (votes->votes[i].sum, sum, 1e-5);
    }
    g_assert_cmpint (votes->margin >= 0, ==, stage < verdict->stage);
    check_response (window, &cascade->nodes[cascade->stages[stage].first]);
    if (stage < last)
      continue;
    g_assert_cmpfloat_with_epsilon (sum, verdict->score, 1e-5);
    if (verdict->fate == LMP_FATE_PASSED)
      g_assert_cmpfloat (votes->sum, ==, verdict->score);
    else
      g_assert_cmpfloat (votes->margin, ==, verdict->margin);
  }
}

/* Returns how many of the windows were judged. */
static int
check_windows (LmpQueue *queue, LmpCascade *cascade, LmpScaling scaling)
{
  g_autoptr (LmpDetector) detector = lmp_detector_new (queue, cascade);
  g_autoptr (LmpFrame) frame = sample_picture (WIDTH, HEIGHT);
  g_autoptr (GRand) random = g_rand_new_with_seed (scaling);
  LmpDetectOptions options = lmp_detect_options_default ();
  int judged = 0;

  options.scaling = scaling;
  options.scale_factor = 1.17;
  options.region = (LmpBox){ 3, 2, WIDTH - 4, HEIGHT - 3 };
  for (int i = 0; i < WINDOWS; i++) {
    double factor = i == 0 ? 1 : g_rand_double_range (random, 1, 2.1);
    LmpBox box = lmp_box_around (i == 0 ? WIDTH - 15 : g_rand_int_range (random, 20, WIDTH - 20),
                                 g_rand_int_range (random, 20, HEIGHT - 5), factor * cascade->width,
                                 factor * cascade->height);
    LmpWindowVerdict verdict;
    float scale;

    options.step = i % 4;
    g_assert_true (
        lmp_detector_explain (detector, frame, &options, &box, i % 2, &verdict, NULL, NULL));

    g_autoptr (GArray) scales = lmp_scales_list (cascade, &options, &options.region);
    g_autoptr (LmpFrame) pixels =
        lmp_detector_read_window (detector, frame, &options, &verdict, &scale, NULL);
    g_autoptr (LmpGreyWindow) window = lmp_grey_window_new (cascade, pixels, scale);

    g_assert_cmpint (pixels->width, ==,
                     scaling == LMP_SCALING_FEATURES ? verdict.window.w : cascade->width);
    check_pixels (pixels, frame, &g_array_index (scales, LmpScale, verdict.level).area, &verdict);
    if (verdict.fate == LMP_FATE_FLAT)
      g_assert_cmpfloat (window->deviation, <=, cascade->floor);
    if (verdict.fate >= LMP_FATE_REJECTED)
      check_votes (window, &verdict);
    judged += verdict.fate >= LMP_FATE_REJECTED;
  }
  return judged;
}

static void
check_each_scaling (LmpQueue *queue, LmpCascade *cascade)
{
  for (LmpScaling scaling = 0; lmp_scaling_names[scaling] != NULL; scaling++)
    g_assert_cmpint (check_windows (queue, cascade, scaling), >=, WINDOWS / 2);
}

static void
test_sample_votes (LmpQueue *queue)
{
  const SampleTraits kinds[] = { 0, SAMPLE_TILTED | SAMPLE_CARRIED, SAMPLE_TREES | SAMPLE_TILTED,
                                 SAMPLE_LBP, SAMPLE_LBP | SAMPLE_TREES };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
    g_autoptr (LmpCascade) cascade = sample_cascade (kinds[i], 13, 11);

    check_each_scaling (queue, cascade);
  }
}

/* Stumps, trees, trees with tilted features, and LBP. */
static void
test_stock_votes (LmpQueue *queue)
{
  const char *const names[] = { "frontalface_default", "frontalface_alt2", "eye_tree_eyeglasses",
                                "lbp_frontalface" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (LmpCascade) cascade = lmp_cascade_load (names[i], &error);

    g_assert_no_error (error);
    check_each_scaling (queue, cascade);
  }
}

static gboolean
has_hit (const GArray *hits, const LmpBox *window)
{
  for (guint i = 0; i < hits->len; i++) {
    const LmpHit *hit = &g_array_index (hits, LmpHit, i);

    /* A hit may have been clipped by a pixel. */
    if (hit->x == window->x && hit->y == window->y && fabs (hit->w - window->w) <= 1)
      return TRUE;
  }
  return FALSE;
}

/* Adds the windows of a level to @counts, by depth. */
static void
count_level (const LmpPyramidLevel *level, const LmpFrame *map, const LmpDetection *detection,
             gint64 *counts)
{
  gint64 windows = 0, hits = 0;

  for (int i = 0; i < level->columns * level->rows; i++) {
    LmpBox window = lmp_pyramid_level_locate (level, i % level->columns, i / level->columns);
    int depth = map->planes[0][i];

    counts[depth]++;
    windows += depth != LMP_DEPTH_MASKED;
    hits += depth == detection->n_stages;
    g_assert_true (depth != detection->n_stages || has_hit (detection->raw, &window));
  }
  g_assert_cmpint (windows, ==, level->windows);
  g_assert_cmpint (hits, ==, level->hits);
}

/* Returns the number of levels that were left out. */
static int
check_levels (LmpDetector *detector, LmpFrame *frame, const LmpDetectOptions *options)
{
  g_autoptr (LmpDetection) detection =
      lmp_detector_run (detector, frame, options, LMP_DETECT_RAW | LMP_DETECT_COUNTS, NULL, NULL);
  g_autoptr (GArray) levels =
      lmp_detector_list_levels (detector, frame, options, detection, NULL, NULL);
  gint64 counts[LMP_DEPTHS] = { 0 }, left = 0;
  int left_out = 0;

  for (guint i = 0; i < levels->len; i++) {
    const LmpPyramidLevel *level = &g_array_index (levels, LmpPyramidLevel, i);
    g_autoptr (LmpFrame) map = lmp_detector_map_level (detector, frame, options, i, NULL, NULL);

    g_assert_cmpfloat_with_epsilon (level->factor, pow (options->scale_factor, i), 1e-5);
    if (level->windows > 0)
      count_level (level, map, detection, counts);
    left_out += level->windows == 0;
  }
  for (int depth = detection->n_stages; depth >= 0; depth--) {
    left += counts[depth];
    g_assert_cmpint (left, ==, detection->left[depth]);
  }
  g_assert_cmpint (detection->raw->len, >, 0);
  g_assert_cmpint (counts[LMP_DEPTH_FLAT], ==, detection->flat);
  g_assert_cmpint (counts[LMP_DEPTH_SKIPPED], ==, detection->skipped);
  return left_out;
}

static void
test_levels (LmpQueue *queue)
{
  g_autoptr (LmpCascade) cascade = sample_cascade (0, 12, 12);
  g_autoptr (LmpDetector) detector = lmp_detector_new (queue, cascade);
  g_autoptr (LmpFrame) frame = sample_picture (64, 48);
  g_autoptr (LmpFrame) mask = lmp_frame_new (LMP_PIXELS_GREY, 64, 48);

  for (int y = 18; y < 32; y++)
    memset (mask->planes[0] + (gsize) y * mask->strides[0] + 20, 255, 30);
  for (LmpScaling scaling = 0; lmp_scaling_names[scaling] != NULL; scaling++) {
    LmpDetectOptions options = lmp_detect_options_default ();

    options.scaling = scaling;
    options.scale_factor = 1.5;
    g_assert_cmpint (check_levels (detector, frame, &options), ==, 0);
    options.mask = mask;
    options.region = (LmpBox){ 5, 3, 55, 44 };
    check_levels (detector, frame, &options);
    options.mask = NULL;
    options.largest_only = TRUE;
    options.min_neighbors = 0;
    g_assert_cmpint (check_levels (detector, frame, &options), >, 0);
  }
}

/* Each entry is the sum that its definition gives, at the edges too. */
static void
test_integral (void)
{
  g_autoptr (LmpFrame) pixels = test_noise_frame (LMP_PIXELS_GREY, 7, 11, 1);
  LmpIntegral integral;

  lmp_integral_init (&integral, pixels, TRUE);
  for (int at = 0; at < 8 * 12; at++) {
    int x = at % 8, y = at / 8, upright = 0, tilted = 0;

    for (int i = 0; i < 7 * y; i++) {
      int pixel = pixels->planes[0][i / 7 * pixels->strides[0] + i % 7];

      upright += i % 7 < x ? pixel : 0;
      tilted += ABS (i % 7 - x + 1) < y - i / 7 ? pixel : 0;
    }
    g_assert_cmpint (lmp_integral_get (&integral, FALSE, x, y), ==, upright);
    g_assert_cmpint (lmp_integral_get (&integral, TRUE, x, y), ==, tilted);
  }
  lmp_integral_clear (&integral);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/inside/integral", test_integral);
  test_add_kernel ("/inside/sample-votes", test_sample_votes);
  test_add_on_device ("/inside/stock-votes", test_stock_votes);
  test_add_on_device ("/inside/levels", test_levels);
  return g_test_run ();
}
