/* Every window's depth and score, against the plain twin. */
#include <math.h>

#include "tests/detect/samples.h"
#include "tests/reference/scan.h"
#include "tests/support/support.h"

static const SampleTraits all_traits[] = {
  0, SAMPLE_TILTED | SAMPLE_TREES, SAMPLE_LBP, SAMPLE_LBP | SAMPLE_TREES, SAMPLE_CARRIED,
};

typedef struct {
  LmpQueue *queue;
  LmpFrame *frame;
  LmpImage image;
  LmpBank bank;
  LmpScanner scanner;
  int seen[256]; /* windows of each depth */
} Bench;

static void
bench_clear (Bench *bench)
{
  lmp_scanner_clear (&bench->scanner);
  lmp_bank_clear (&bench->bank);
  lmp_image_clear (&bench->image);
  lmp_frame_unref (bench->frame);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Bench, bench_clear)

/* Large enough for several tiles each way, unless the device is simulated. */
static Bench
bench_new (LmpQueue *queue)
{
  Bench bench = { queue,
                  test_is_simulated (queue) ? sample_picture (29, 23) : sample_picture (301, 157) };

  lmp_image_upload (&bench.image, queue, bench.frame, LMP_IMAGE_OCTAVES);
  return bench;
}

static int
add_sample (Bench *bench, SampleTraits traits, int width, int height)
{
  g_autoptr (LmpCascade) cascade = sample_cascade (traits, width, height);

  return lmp_bank_add (&bench->bank, bench->queue, cascade);
}

static LmpScanArea
whole_frame (const Bench *bench, int slot, double shrink, int step, LmpSampling sampling)
{
  int width = bench->frame->width, height = bench->frame->height;

  return (LmpScanArea){ slot, { 0, 0, width, height }, width / shrink, height / shrink,
                        step, LMP_STOCK_FLOOR,         sampling };
}

static void
check_area (Bench *bench, const LmpScanArea *area, const float *scores, const guint8 *depths)
{
  g_autoptr (LmpCascade) cascade = lmp_bank_read (&bench->bank, bench->queue, area->slot, NULL);
  g_autofree guint8 *level = reference_sample (bench->frame, bench->image.pyramid.count, area);

  for (int i = 0; i < area->columns * area->rows; i++) {
    ReferenceVerdict expected =
        reference_judge (cascade, area, level, i % area->columns * area->step,
                         (area->top + i / area->columns) * area->step);

    g_assert_cmpint (depths[area->offset + i], ==, expected.depth);
    g_assert_cmpfloat (scores[area->offset + i], ==,
                       bench->scanner.with_margins ? expected.margin : expected.score);
    bench->seen[expected.depth]++;
  }
}

static void
check_scan (Bench *bench, LmpScanArea *areas, guint count)
{
  LmpScanner *scanner = &bench->scanner;

  lmp_scanner_plan (scanner, bench->queue, &bench->bank, &bench->image, areas, count);
  if (areas[0].sampling == LMP_SAMPLE_NONE)
    lmp_scanner_integrate (scanner, bench->queue, &bench->image);
  lmp_scanner_run (scanner, bench->queue, &bench->bank, &bench->image);

  g_autofree float *scores =
      test_read (bench->queue, &scanner->scores, 0, scanner->windows * sizeof (float));
  g_autofree guint8 *depths = test_read (bench->queue, &scanner->depths, 0, scanner->windows);
  for (guint i = 0; i < count; i++)
    check_area (bench, &areas[i], scores, depths);
}

static void
assert_every_depth (const Bench *bench)
{
  for (int depth = 0; depth <= SAMPLE_STAGES; depth++)
    g_assert_cmpint (bench->seen[depth], >, 0);
  g_assert_cmpint (bench->seen[LMP_DEPTH_FLAT], >, 0);
}

static void
test_kinds (LmpQueue *queue)
{
  g_auto (Bench) bench = bench_new (queue);

  for (guint i = 0; i < G_N_ELEMENTS (all_traits); i++) {
    int slot = add_sample (&bench, all_traits[i], 9 + i, 10);
    LmpScanArea areas[] = {
      whole_frame (&bench, slot, 1, 2, LMP_SAMPLE_EXACT),
      whole_frame (&bench, slot, 1.13, 1, LMP_SAMPLE_EXACT),
      whole_frame (&bench, slot, 1.4, 3, LMP_SAMPLE_AREA),
    };

    bench.scanner.with_margins = i % 2;
    check_scan (&bench, areas, G_N_ELEMENTS (areas));
  }
  assert_every_depth (&bench);
}

static void
test_steps (LmpQueue *queue)
{
  g_auto (Bench) bench = bench_new (queue);
  int slot = add_sample (&bench, SAMPLE_TILTED, 16, 8);
  LmpScanArea areas[] = {
    whole_frame (&bench, slot, 1, 5, LMP_SAMPLE_EXACT),
    whole_frame (&bench, slot, 1, test_is_simulated (queue) ? 9 : LMP_MAX_STEP, LMP_SAMPLE_EXACT),
    whole_frame (&bench, slot, 1, 2, LMP_SAMPLE_AREA),
  };

  areas[2].source = (LmpBox){ 3, 2, bench.frame->width - 3, bench.frame->height - 2 };
  areas[2].width -= 7;
  areas[2].height -= 5;
  areas[2].top = 2;
  areas[2].max_columns = 3;
  check_scan (&bench, areas, G_N_ELEMENTS (areas));
  g_assert_cmpint (areas[0].columns, ==, (bench.frame->width - 16) / 5 + 1);
  g_assert_cmpint (areas[2].columns, ==, 3);
}

static void
test_octaves (LmpQueue *queue)
{
  g_auto (Bench) bench = bench_new (queue);
  int tall = add_sample (&bench, SAMPLE_CARRIED, 7, 20), stock = add_sample (&bench, 0, 12, 12);
  double w = bench.frame->width, h = bench.frame->height;
  LmpScanArea areas[] = {
    { tall, { -5.25, -7.5, 31.3, 40.7 }, 24, 33, 2, 3 },
    { stock, { 0, 0, w, h }, 11, 40, 2, 3 },
    { stock, { w / 3, h / 3, w, h }, 14, 13, 1, 0 },
    { tall, { w / 2 + 0.3, h / 2 + 0.6, 6, 9 }, 19, 27, 2, 1 },
    { tall, { -w, -h, 30 * w, 30 * h }, 20, 22, 2, 1 },
  };

  check_scan (&bench, areas, G_N_ELEMENTS (areas));
  g_assert_cmpint (areas[0].columns, ==, 9);
  g_assert_cmpint (areas[0].rows, ==, 7);
  g_assert_cmpint (areas[1].rows * areas[1].columns, ==, 0);
  g_assert_cmpint (areas[2].offset, ==, 63);
}

static void
test_scaled_features (LmpQueue *queue)
{
  g_auto (Bench) bench = bench_new (queue);

  for (guint i = 0; i < G_N_ELEMENTS (all_traits); i++) {
    int slot = add_sample (&bench, all_traits[i], 9, 10);
    const float scales[] = { 1, 1.27f, 1.5f, bench.frame->height / 11.0f };
    LmpScanArea areas[G_N_ELEMENTS (scales)];

    for (guint n = 0; n < G_N_ELEMENTS (scales); n++) {
      areas[n] = whole_frame (&bench, slot, 1, 3 * scales[n], LMP_SAMPLE_NONE);
      areas[n].feature_scale = scales[n];
    }
    bench.scanner.with_margins = i % 2 == 0;
    check_scan (&bench, areas, G_N_ELEMENTS (areas));
  }
  assert_every_depth (&bench);
}

/* The squares of a window this large and bright do not fit 32 bits. A simulator gets a small one.
 */
static void
test_large_windows (LmpQueue *queue)
{
  int shrink = test_is_simulated (queue) ? 15 : 1, side = LMP_MAX_WINDOW_SIDE / shrink;
  g_auto (Bench) bench = { queue, sample_picture (620 / shrink, 600 / shrink) };
  LmpScanArea areas[] = {
    whole_frame (&bench, add_sample (&bench, SAMPLE_TILTED, 12, 12), 1, 70, LMP_SAMPLE_NONE),
    whole_frame (&bench, add_sample (&bench, SAMPLE_TILTED, side, side), 1, 60, LMP_SAMPLE_EXACT),
  };

  lmp_image_upload (&bench.image, queue, bench.frame, LMP_IMAGE_GREY);
  areas[0].feature_scale = 35.3f / shrink;
  bench.scanner.with_margins = TRUE;
  check_scan (&bench, &areas[0], 1);
  check_scan (&bench, &areas[1], 1);
}

static void
test_slots (LmpQueue *queue)
{
  g_auto (Bench) bench = bench_new (queue);
  g_autoptr (LmpCascade) learned = sample_cascade (SAMPLE_CARRIED, 8, 9);
  int gone = add_sample (&bench, SAMPLE_TREES, 12, 12), ends[SAMPLE_STAGES];

  for (int i = 0; i < SAMPLE_STAGES; i++)
    ends[i] = learned->stages[i].first + learned->stages[i].count;
  int blank = lmp_bank_add_blank (&bench.bank, queue, 8, 9, ends, SAMPLE_STAGES, 2);
  LmpScanArea area = whole_frame (&bench, blank, 1.5, 2, LMP_SAMPLE_OCTAVE);
  check_scan (&bench, &area, 1);
  g_assert_cmpint (bench.seen[0] + bench.seen[LMP_DEPTH_FLAT], ==, bench.scanner.windows);

  const LmpBankSlot *slot = lmp_bank_get_slot (&bench.bank, blank);
  lmp_buffer_write (queue, &bench.bank.nodes, slot->first_node * sizeof (LmpTreeNode),
                    learned->nodes, learned->n_nodes * sizeof (LmpTreeNode));
  lmp_buffer_write (queue, &bench.bank.stages, slot->first_stage * sizeof (LmpStage),
                    learned->stages, learned->n_stages * sizeof (LmpStage));
  lmp_bank_remove (&bench.bank, gone);
  g_assert_cmpint (add_sample (&bench, 0, 12, 12), ==, gone);
  g_assert_cmpint (add_sample (&bench, SAMPLE_TREES, 12, 12), ==, blank + 1);
  check_scan (&bench, &area, 1);
  g_assert_cmpint (bench.seen[SAMPLE_STAGES], >, 0);

  g_autoptr (LmpCascade) read = lmp_bank_read (&bench.bank, queue, blank, NULL);
  g_assert_true (read->carries_sum);
  g_assert_cmpfloat (read->floor, ==, 2);
  g_assert_cmpmem (read->nodes, read->n_nodes * sizeof (LmpTreeNode), learned->nodes,
                   learned->n_nodes * sizeof (LmpTreeNode));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_kernel ("/scanner/kinds", test_kinds);
  test_add_kernel ("/scanner/steps", test_steps);
  test_add_kernel ("/scanner/octaves", test_octaves);
  test_add_kernel ("/scanner/scaled-features", test_scaled_features);
  test_add_kernel ("/scanner/large-windows", test_large_windows);
  test_add_kernel ("/scanner/slots", test_slots);
  return g_test_run ();
}
