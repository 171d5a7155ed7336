/* The trainer's kernels against their plain twins. */
#include <math.h>

#include "core/detect/train/pool.h"
#include "core/detect/train/views.h"
#include "tests/reference/scan.h"
#include "tests/reference/train.h"
#include "tests/support/support.h"

#define FRAME_WIDTH 61
#define FRAME_HEIGHT 47
#define WIDTH 10
#define HEIGHT 7
#define COUNT 72
#define FEATURES 6
#define ROUNDS 3

typedef struct {
  LmpFrame *frame;
  LmpImage image;
  LmpExamples examples;
  LmpCut cuts[COUNT];
  gint8 labels[COUNT];
  LmpPoolFeature pool[FEATURES];
  guint8 pixels[COUNT][WIDTH * HEIGHT]; /* as the device has them */
} Fixture;

static void
fixture_clear (Fixture *self)
{
  lmp_examples_clear (&self->examples);
  lmp_image_clear (&self->image);
  lmp_frame_unref (self->frame);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Fixture, fixture_clear)

static void
read_pixels (Fixture *self, LmpQueue *queue)
{
  const int right = LMP_BLOCK, down = (WIDTH + 1) * right, block = (HEIGHT + 1) * down;
  g_autofree int *sums =
      test_read (queue, &self->examples.integrals, 0, COUNT / LMP_BLOCK * block * sizeof (int));

  for (int n = 0; n < COUNT; n++) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
      const int *at =
          sums + n / LMP_BLOCK * block + n % LMP_BLOCK + i / WIDTH * down + i % WIDTH * right;
      self->pixels[n][i] = at[0] - at[right] - at[down] + at[right + down];
    }
  }
}

/* A third are views of one box. The rest lie anywhere, over the edge too, and a few take no part.
 */
static void
set_up (Fixture *self, LmpQueue *queue, gboolean is_lbp)
{
  guint32 random = 7;

  self->frame = test_noise_frame (LMP_PIXELS_GREY, FRAME_WIDTH, FRAME_HEIGHT, 1);
  self->examples.layout = (LmpExampleLayout){ is_lbp, WIDTH, HEIGHT, COUNT };
  for (int n = 0; n < COUNT; n++) {
    LmpBox box = { 20, 15, 6, 4 };

    self->labels[n] = n % 3 == 0 ? 1 : -(n % 8 != 1);
    if (self->labels[n] < 1) {
      box.x = lmp_draw_from (&random, -3, FRAME_WIDTH - 3);
      box.y = lmp_draw_from (&random, -2, FRAME_HEIGHT - 2);
    }
    self->cuts[n] = lmp_view_at_random (&box, FRAME_WIDTH, FRAME_HEIGHT, TRUE, &random);
    self->cuts[n].index = n;
  }
  for (int i = 0; i < FEATURES; i++)
    self->pool[i] =
        (is_lbp ? lmp_draw_lbp_feature : lmp_draw_haar_feature) (&random, WIDTH, HEIGHT);

  lmp_image_upload (&self->image, queue, self->frame, LMP_IMAGE_GREY);
  lmp_examples_start (&self->examples, queue);
  lmp_examples_cut (&self->examples, queue, &self->image, self->cuts, COUNT - 3);
  lmp_examples_cut (&self->examples, queue, &self->image, self->cuts + COUNT - 3, 3);
  lmp_examples_measure (&self->examples, queue, self->pool, FEATURES, self->labels);
  read_pixels (self, queue);
}

static void
check_cuts (const Fixture *self)
{
  for (int n = 0; n < COUNT; n++) {
    g_autofree guint8 *expected = reference_cut (self->frame, &self->cuts[n], WIDTH, HEIGHT);

    for (int i = 0; i < WIDTH * HEIGHT; i++)
      g_assert_cmpint (ABS (self->pixels[n][i] - expected[i]), <=, 1);
  }
}

static void
check_levels (const Fixture *self, const guint8 *levels)
{
  for (int i = 0; i < FEATURES * COUNT; i++) {
    double level =
        reference_level (&self->examples.layout, self->pixels[i % COUNT], &self->pool[i / COUNT]);

    if (self->examples.layout.is_lbp)
      g_assert_cmpint (levels[i], ==, level);
    else
      g_assert_cmpfloat_with_epsilon (levels[i] + 0.5, level, 0.501);
  }
}

static void
check_boosting (Fixture *self, LmpQueue *queue, const guint8 *levels)
{
  double expected[COUNT] = { 0 }, leaves[2];

  lmp_examples_boost (&self->examples, queue, ROUNDS, FEATURES);
  g_autofree LmpTreeNode *nodes =
      test_read (queue, &self->examples.nodes, 0, ROUNDS * sizeof *nodes);
  g_autofree float *scores = test_read (queue, &self->examples.scores, 0, COUNT * sizeof *scores);

  for (int i = 0; i < ROUNDS; i++) {
    int best =
        reference_boost (&self->examples.layout, levels, FEATURES, self->labels, expected, leaves);

    g_assert_cmpmem (nodes[i].rects, 4, self->pool[best].rectangles, 4);
    g_assert_cmpfloat_with_epsilon (nodes[i].leaves[LMP_LEFT], leaves[LMP_LEFT], 1e-3);
    g_assert_cmpfloat_with_epsilon (nodes[i].leaves[LMP_RIGHT], leaves[LMP_RIGHT], 1e-3);
  }
  for (int n = 0; n < COUNT; n++)
    g_assert_cmpfloat_with_epsilon (scores[n], expected[n], 3e-3);
}

/* The stumps, judged as a scan judges them, give the scores that boosting came to. */
static void
check_scores (Fixture *self, LmpQueue *queue)
{
  g_autofree LmpTreeNode *nodes =
      test_read (queue, &self->examples.nodes, 0, ROUNDS * sizeof *nodes);
  g_autofree float *boosted = test_read (queue, &self->examples.scores, 0, COUNT * sizeof *boosted);
  g_autoptr (GError) error = NULL;
  g_autoptr (LmpCascade) cascade = lmp_cascade_new (
      &(LmpCascade){ self->examples.layout.is_lbp ? LMP_CASCADE_LBP : LMP_CASCADE_HAAR, WIDTH,
                     HEIGHT, TRUE, 0, 1, ROUNDS, &(LmpStage){ 0, ROUNDS, -ROUNDS }, nodes },
      &error);
  const LmpScanArea area = { .width = WIDTH, .height = HEIGHT, .step = 1 };

  g_assert_no_error (error);
  lmp_buffer_zero (queue, &self->examples.scores, 0, COUNT * sizeof (float));
  lmp_examples_score (&self->examples, queue);
  g_autofree float *scores = test_read (queue, &self->examples.scores, 0, COUNT * sizeof *scores);
  test_assert_floats (scores, boosted, COUNT, 0);
  for (int n = 0; n < COUNT; n++)
    g_assert_cmpfloat (scores[n], ==,
                       reference_judge (cascade, &area, self->pixels[n], 0, 0).score);
}

static void
check_all (LmpQueue *queue, gboolean is_lbp)
{
  g_auto (Fixture) fixture = { 0 };

  set_up (&fixture, queue, is_lbp);
  g_autofree guint8 *levels = test_read (queue, &fixture.examples.levels, 0, FEATURES * COUNT);
  check_cuts (&fixture);
  check_levels (&fixture, levels);
  check_boosting (&fixture, queue, levels);
  check_scores (&fixture, queue);
}

static void
test_haar (LmpQueue *queue)
{
  check_all (queue, FALSE);
}

static void
test_lbp (LmpQueue *queue)
{
  check_all (queue, TRUE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_kernel ("/train/examples/haar", test_haar);
  test_add_kernel ("/train/examples/lbp", test_lbp);
  return g_test_run ();
}
