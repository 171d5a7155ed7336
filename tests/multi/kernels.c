/* The kernels for many objects against their twins, and what is concluded from them. */
#include "core/multi/scene.h"
#include "core/multi/signature.h"
#include "tests/reference/appearance.h"
#include "tests/reference/frames.h"
#include "tests/reference/signatures.h"
#include "tests/support/support.h"
#include "tests/track/scene.h"

#define PARTS (LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES)
#define WIDTH 144
#define HEIGHT 120

static void
test_signatures (LmpQueue *queue)
{
  /* The first two are one object at two sizes. The last reaches out of the frame. */
  static const LmpPose poses[] = {
    { 25, 35, 30, 50 }, { 70, 40, 36, 60 }, { 115, 35, 30, 50 }, { 140, 110, 20, 30 }
  };
  static const LmpSignaturePair pairs[] = { { 0, 1 }, { 0, 2 }, { 1, 3 }, { 1, 1 } };
  g_autoptr (LmpFrame) frame = scene_new (WIDTH, HEIGHT);
  g_auto (LmpImage) image = { 0 };
  g_auto (LmpSigner) signer = { 0 };
  g_autofree LmpSignature *got = g_new (LmpSignature, G_N_ELEMENTS (poses));
  g_autoptr (GArray) known = g_array_new (FALSE, FALSE, sizeof (LmpSignature));
  g_autoptr (GArray) asked = g_array_new (FALSE, FALSE, sizeof (LmpSignaturePair));
  float likenesses[G_N_ELEMENTS (pairs)];

  for (guint i = 0; i < 3; i++)
    scene_paint (frame, poses[i], 1 + i / 2);
  lmp_image_upload (&image, queue, frame, PARTS);
  lmp_signer_sign (&signer, queue, &image, poses, G_N_ELEMENTS (poses), got);
  g_autofree guint8 *patches =
      test_read (queue, &signer.pixels, 0, G_N_ELEMENTS (poses) * 4 * LMP_PATCH_PIXELS);
  for (guint i = 0; i < G_N_ELEMENTS (poses); i++) {
    LmpSignature expected;

    ref_describe (patches + i * 4 * LMP_PATCH_PIXELS, expected.gradients);
    ref_describe_colours (patches + i * 4 * LMP_PATCH_PIXELS, expected.colours);
    test_assert_floats (got[i].gradients, expected.gradients, LMP_DESCRIPTOR, 1e-3);
    test_assert_floats (got[i].colours, expected.colours, LMP_PALETTE, 1e-3);
  }

  g_array_append_vals (known, got, 2);
  g_array_append_vals (asked, pairs, G_N_ELEMENTS (pairs));
  lmp_signer_compare (&signer, queue, known, asked, likenesses);
  g_assert_true (lmp_queue_finish (queue, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    g_assert_cmpfloat_with_epsilon (
        likenesses[i], lmp_signature_compare (&got[pairs[i].first], &got[pairs[i].second]), 1e-4);
  g_assert_cmpfloat (likenesses[0], >, likenesses[1] + 0.2);
  g_assert_cmpfloat_with_epsilon (likenesses[3], 1, 1e-4);
}

/* Shows the scene three objects of one @look, moved by (@dx, @dy). */
static LmpSceneChange
show (LmpScene *scene, LmpQueue *queue, guint look, float dx, float dy)
{
  g_autoptr (LmpFrame) frame = scene_new (WIDTH, HEIGHT);
  g_auto (LmpImage) image = { 0 };
  float expected[LMP_MINIATURE_PIXELS];

  for (guint i = 0; i < 3; i++)
    scene_paint (frame, (LmpPose){ 28 + 44 * i + dx, 60 + dy, 44, 100 }, look + i);
  lmp_image_upload (&image, queue, frame, PARTS);
  lmp_scene_look (scene, queue, &image);

  g_autofree float *now = test_read (queue, &scene->now, 0, sizeof expected);
  RefPicture picture = ref_convert (frame);
  ref_make_miniature (picture.pixels, WIDTH, HEIGHT, expected);
  g_free (picture.pixels);
  test_assert_floats (now, expected, LMP_MINIATURE_PIXELS, 0.02);
  if (scene->is_compared) {
    g_autofree float *before = test_read (queue, &scene->before, 0, sizeof expected);

    for (int i = 0; i < LMP_SHIFT_SIDE * LMP_SHIFT_SIDE; i++) {
      int x = i % LMP_SHIFT_SIDE, y = i / LMP_SHIFT_SIDE;
      LmpShiftMatch match = ref_match_shift (before, now, x - LMP_SHIFT_REACH, y - LMP_SHIFT_REACH);

      g_assert_cmpfloat_with_epsilon (scene->matches[y][x].correlation, match.correlation, 1e-3);
      g_assert_cmpfloat_with_epsilon (scene->matches[y][x].changed, match.changed, 1e-3);
    }
  }
  return lmp_scene_judge (scene);
}

static void
test_scene (LmpQueue *queue)
{
  g_auto (LmpScene) scene = { 0 };

  g_assert_true (show (&scene, queue, 1, 0, 0).is_cut);
  LmpSceneChange pan = show (&scene, queue, 1, 5, -3);
  g_assert_false (pan.is_cut);
  g_assert_cmpfloat_with_epsilon (pan.pan_x, 5, 0.6);
  g_assert_cmpfloat_with_epsilon (pan.pan_y, -3, 0.6);
  if (!test_is_simulated (queue))
    g_assert_true (show (&scene, queue, 7, 0, 0).is_cut);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_kernel ("/multi/signatures", test_signatures);
  test_add_kernel ("/multi/scene", test_scene);
  return g_test_run ();
}
