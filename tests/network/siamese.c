/* The Siamese wrapper, around a tiny network with FEAR's inputs and outputs. */
#include "core/network/siamese.h"
#include "tests/network/compare.h"
#include "tests/network/sketch.h"
#include "tests/reference/network.h"
#include "tests/support/support.h"

#define SIDE 32
#define CELLS 4

static Sketch *
sketch_embedder (void)
{
  Sketch *s = sketch_new (1);

  sketch_output (s, sketch_dense (s, sketch_input (s, 8, 8, 3), 256, 1, 1));
  return s;
}

static Sketch *
sketch_searcher (int side)
{
  Sketch *s = sketch_new (2);
  int x = sketch_input (s, side, side, 3), template = sketch_input (s, 8, 8, 256);

  x = sketch_dense (s, x, 256, 1, LMP_SIAMESE_STRIDE);
  x = sketch_correlate (s, template, x, side / LMP_SIAMESE_STRIDE, side / LMP_SIAMESE_STRIDE);
  sketch_output (s, sketch_dense (s, x, 4, 1, 1));
  sketch_output (s, sketch_dense (s, x, 1, 1, 1));
  return s;
}

/* These crops take whole pixels, so that the twin's are exactly the same. */
static LmpCrop
make_crop (int number, int side)
{
  return (LmpCrop){ 16 + number % 7, 16 + number % 5, side, side };
}

static GPtrArray *
run_twin (const Sketch *s, const LmpFrame *frame, LmpCrop crop, const GArray *template)
{
  float pixels[SIDE * SIDE * 3];

  reference_crop (frame, crop, crop.w, crop.h, (float[3]){ 0 }, pixels);
  return reference_run_graph (
      s->graph, crop.w, crop.h,
      (const float *[]){ pixels, template != NULL ? (const float *) template->data : NULL });
}

static void
check_search (const LmpFrame *frame, const LmpSiameseSearch *search, const LmpSiameseCell *cells)
{
  g_autoptr (Sketch) embedder = sketch_embedder ();
  g_autoptr (Sketch) searcher = sketch_searcher (SIDE);
  g_autoptr (GPtrArray) template =
      run_twin (embedder, frame, make_crop (search->template_index, 8), NULL);
  g_autoptr (GPtrArray) expected = run_twin (searcher, frame, search->crop, template->pdata[0]);
  float boxes[CELLS][4], scores[CELLS];

  for (int i = 0; i < CELLS; i++) {
    scores[i] = cells[i].score;
    memcpy (boxes[i], (float[]){ cells[i].left, cells[i].top, cells[i].right, cells[i].bottom },
            sizeof boxes[i]);
  }
  compare_floats (boxes[0], expected->pdata[0], 1e-4);
  compare_floats (scores, expected->pdata[1], 1e-4);
}

/* Unless the device is simulated, the searches take more than one batch. */
static void
test_search (LmpQueue *queue)
{
  guint count = test_is_simulated (queue) ? 2 : LMP_MAX_BATCH + 3;
  g_autoptr (Sketch) embedder = sketch_embedder ();
  g_autoptr (Sketch) searcher = sketch_searcher (256);
  g_autoptr (LmpSiamese) siamese =
      lmp_siamese_new (queue, embedder->graph, searcher->graph, SIDE, NULL);
  g_autoptr (LmpFrame) frame = test_noise_frame (LMP_PIXELS_RGB, 40, 38, 1);
  g_auto (LmpImage) image = { 0 };
  g_auto (LmpBuffer) templates = { 0 };
  LmpSiameseSearch searches[LMP_MAX_BATCH + 3];
  LmpSiameseCell cells[G_N_ELEMENTS (searches)][CELLS];

  lmp_image_upload (&image, queue, frame, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);
  lmp_buffer_reserve (queue, &templates, 3 * sizeof (float) * LMP_SIAMESE_TEMPLATE);
  for (int index = 0; index < 3; index += 2) {
    LmpCrop crop = make_crop (index, 8);

    lmp_siamese_embed (siamese, &image, &crop, &templates, index);
  }
  for (guint i = 0; i < count; i++)
    searches[i] = (LmpSiameseSearch){ make_crop (i, SIDE), i % 3 == 0 ? 2 : 0 };
  lmp_siamese_search (siamese, &image, &templates, searches, count, cells[0]);
  g_assert_true (lmp_queue_finish (queue, NULL));
  for (guint i = 0; i < count; i++)
    check_search (frame, &searches[i], cells[i]);
}

static void
test_wrong_graphs (LmpQueue *queue)
{
  g_autoptr (Sketch) embedder = sketch_embedder ();
  g_autoptr (GError) error = NULL;

  g_assert_null (lmp_siamese_new (queue, embedder->graph, embedder->graph, SIDE, &error));
  g_assert_error (error, LMP_ERROR, LMP_ERROR_FORMAT);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_kernel ("/network/siamese/search", test_search);
  test_add_on_device ("/network/siamese/wrong-graphs", test_wrong_graphs);
  return g_test_run ();
}
