/* The makers' own files: each against the plain twin, and FEAR on something that moves. */
#include <math.h>

#include "core/network/siamese.h"
#include "tests/network/compare.h"
#include "tests/support/support.h"

/* NULL if the test is skipped. */
static LmpGraph *
read_model (LmpQueue *queue, const char *name)
{
  g_autoptr (GError) error = NULL;
  const char *folder = test_find_models ();

  if (folder != NULL && test_is_simulated (queue))
    g_test_skip ("the models are too large to simulate");
  if (folder == NULL || test_is_simulated (queue))
    return NULL;

  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, &error);
  g_assert_no_error (error);

  g_autoptr (GBytes) contents = g_mapped_file_get_bytes (file);
  LmpGraph *graph = lmp_graph_read (contents, &error);
  g_assert_no_error (error);
  return graph;
}

static void
compare_model (LmpQueue *queue, const char *name, int width, int height, float reach)
{
  g_autoptr (LmpGraph) graph = read_model (queue, name);

  if (graph != NULL)
    compare_resized (queue, graph, graph, width, height, 1, reach);
}

static void
test_yunet (LmpQueue *queue)
{
  compare_model (queue, "yunet/yunet_n_dynamic.onnx", 160, 96, 255);
}

static void
test_yolox (LmpQueue *queue)
{
  compare_model (queue, "yolox_nano/yolox_nano.onnx", 96, 160, 255);
}

static void
test_fear (LmpQueue *queue)
{
  compare_model (queue, "fear_xs/Tracker.mlmodel", 256, 256, 1);
}

/* A chequered ellipse that fills @box, on a gradient. */
static void
upload_scene (LmpImage *image, LmpQueue *queue, LmpCrop box)
{
  g_autoptr (LmpFrame) frame = lmp_frame_new (LMP_PIXELS_RGB, 320, 240);

  for (int y = 0; y < 240; y++)
    for (int x = 0; x < 320; x++) {
      float u = (x + 0.5f - box.x) / box.w, v = (y + 0.5f - box.y) / box.h;
      guint8 figure[] = { 220, (u < 0) == (v < 0) ? 40 : 200, 30 };
      guint8 ground[] = { 60 + x / 8, 90 + y / 6, 130 };

      memcpy (frame->planes[0] + (y * 320 + x) * 3, hypotf (u, v) < 0.5f ? figure : ground, 3);
    }
  g_assert_true (lmp_queue_finish (queue, NULL));
  lmp_image_upload (image, queue, frame, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);
}

/* The target starts with 51 pixels a side, so that a pixel of the search is one of the frame. */
static void
find_target (LmpQueue *queue, LmpGraph *embedder, LmpGraph *searcher, int side)
{
  const LmpCrop before = { 150, 110, 51, 51 }, after = { 172, 97, 58, 46 };
  g_autoptr (LmpSiamese) siamese = lmp_siamese_new (queue, embedder, searcher, side, NULL);
  g_auto (LmpBuffer) templates = { 0 };
  g_auto (LmpImage) image = { 0 };
  LmpSiameseCell cells[16 * 16];
  int across = side / LMP_SIAMESE_STRIDE, best = 0;

  lmp_buffer_reserve (queue, &templates, sizeof (float) * LMP_SIAMESE_TEMPLATE);
  upload_scene (&image, queue, before);
  lmp_siamese_embed (siamese, &image, &(LmpCrop){ before.x, before.y, 71, 71 }, &templates, 0);
  upload_scene (&image, queue, after);
  lmp_siamese_search (siamese, &image, &templates,
                      &(LmpSiameseSearch){ { before.x, before.y, side, side } }, 1, cells);
  g_assert_true (lmp_queue_finish (queue, NULL));
  for (int i = 0; i < across * across; i++)
    best = cells[i].score > cells[best].score ? i : best;

  int column = best % across, row = best / across;
  float x = before.x - side / 2.0f + column * LMP_SIAMESE_STRIDE;
  float y = before.y - side / 2.0f + row * LMP_SIAMESE_STRIDE;
  g_assert_cmpfloat (cells[best].score, >, 0);
  g_assert_cmpfloat_with_epsilon (x - cells[best].left, after.x - after.w / 2, 4);
  g_assert_cmpfloat_with_epsilon (x + cells[best].right, after.x + after.w / 2, 4);
  g_assert_cmpfloat_with_epsilon (y - cells[best].top, after.y - after.h / 2, 4);
  g_assert_cmpfloat_with_epsilon (y + cells[best].bottom, after.y + after.h / 2, 4);
}

static void
test_fear_finds (LmpQueue *queue)
{
  g_autoptr (LmpGraph) embedder = read_model (queue, "fear_xs/TrackerInit.mlmodel");
  g_autoptr (LmpGraph) searcher = read_model (queue, "fear_xs/Tracker.mlmodel");

  for (int side = 176; searcher != NULL && side <= 256; side += 80)
    find_target (queue, embedder, searcher, side);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_kernel ("/network/published/yunet", test_yunet);
  test_add_kernel ("/network/published/yolox", test_yolox);
  test_add_kernel ("/network/published/fear", test_fear);
  test_add_kernel ("/network/published/fear-finds", test_fear_finds);
  return g_test_run ();
}
