/* The kernels of the flow, extent and motion cues, on scenes whose answers are known. */
#include <math.h>

#include "core/track/cues.h"
#include "core/track/cues/extent.h"
#include "core/track/cues/flow.h"
#include "core/track/cues/motion.h"
#include "tests/support/support.h"
#include "tests/track/scene.h"

#define WIDTH 131
#define HEIGHT 97

/* Uploads the scene with object @look at @pose, and with none for a look of 0. */
static void
show (LmpImage *image, LmpQueue *queue, LmpPose pose, guint look)
{
  g_autoptr (LmpFrame) frame = scene_new (WIDTH, HEIGHT);

  if (look > 0)
    scene_paint (frame, pose, look);
  lmp_image_upload (image, queue, frame, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);
  g_assert_true (lmp_queue_finish (queue, NULL));
}

/* Object 1 was at @before. It is sought there, and object @look is at @after. */
static LmpFlow
measure_flow (LmpQueue *queue, LmpPose before, LmpPose after, guint look)
{
  g_auto (LmpImage) first = { 0 }, second = { 0 };
  g_auto (LmpBuffer) regions = { 0 }, masks = { 0 }, pictures = { 0 }, measurements = { 0 };
  LmpMask mask;

  for (guint i = 0; i < G_N_ELEMENTS (mask.shares); i++)
    mask.shares[i] = 1;
  show (&first, queue, before, 1);
  show (&second, queue, after, look);
  lmp_buffer_load (queue, &masks, &mask, sizeof mask);
  lmp_buffer_load (queue, &regions, &(LmpRegion){ .before = before }, sizeof (LmpRegion));
  lmp_buffer_load (queue, &measurements, &(LmpMeasurement){ .pose = before },
                   sizeof (LmpMeasurement));
  lmp_buffer_reserve (queue, &pictures, sizeof (LmpFlowPictures));
  LMP_LAUNCH (queue, LMP_FLOW_PROGRAM, "measure_flow", lmp_range_tasks (queue, 1, 1, 1),
              LMP_BUFFER (&first.colour), LMP_BUFFER (&second.colour), LMP_STRUCT (&second.pyramid),
              LMP_BUFFER (&regions), LMP_INT (0), LMP_BUFFER (&masks), LMP_BUFFER (&pictures),
              LMP_BUFFER (&measurements));

  g_autofree LmpMeasurement *result = test_read (queue, &measurements, 0, sizeof *result);
  return result->flow;
}

static void
test_flow (LmpQueue *queue)
{
  const LmpPose before = { 60, 48, 44, 56, 0.2f },
                after = { 61.5f, 47, 44 * 1.08f, 56 * 0.96f, 0.3f };
  LmpFlow flow = measure_flow (queue, before, after, 1);

  test_assert_floats (((float[]){ flow.wider, flow.taller, flow.turn }),
                      ((float[]){ 0.08f, -0.04f, 0.1f }), 3, 0.025);
  g_assert_cmpfloat (flow.share, >, 0.5);
  if (!test_is_simulated (queue))
    g_assert_cmpfloat (measure_flow (queue, before, after, 2).share, <, flow.share / 3);
}

/* The blob is cells 20 to 33 across and 22 to 27 down. Another lies beyond a gap, on its left. */
static void
test_extents (LmpQueue *queue)
{
  g_auto (LmpBuffer) regions = { 0 }, maps = { 0 }, measurements = { 0 };
  g_autofree LmpMaps *map = g_new0 (LmpMaps, 1);

  for (int y = 22; y <= 27; y++)
    for (int x = 20; x <= 33; x++)
      map->likelihood[y * LMP_GRID + x] = map->likelihood[y * LMP_GRID + x % 2 + 12] = 0.95f;
  lmp_buffer_load (queue, &maps, map, sizeof *map);
  lmp_buffer_load (queue, &regions, &(LmpRegion){ .cells_w = 10, .cells_h = 12 },
                   sizeof (LmpRegion));
  lmp_buffer_load (queue, &measurements,
                   &(LmpMeasurement){ .peak_x = 1, .mode_x = 3, .mode_y = 1, .inside = 0.5f },
                   sizeof (LmpMeasurement));
  LMP_LAUNCH (queue, LMP_EXTENT_PROGRAM, "measure_extents", lmp_range_tasks (queue, 1, 1, 1),
              LMP_BUFFER (&regions), LMP_INT (0), LMP_BUFFER (&maps), LMP_FLOAT (0.7f),
              LMP_BUFFER (&measurements));

  g_autofree LmpMeasurement *result = test_read (queue, &measurements, 0, sizeof *result);
  test_assert_floats (result->extent, ((float[]){ -5 / 10.0f, -2 / 12.0f, 9 / 10.0f, 4 / 12.0f }),
                      4, 1e-4);
  g_assert_cmpfloat (result->extent_contrast, >, 0.7);
}

static void
update_background (LmpQueue *queue, const LmpImage *image, LmpKeptBox box, LmpBuffer *background)
{
  g_auto (LmpBuffer) boxes = { 0 };

  lmp_buffer_load (queue, &boxes, &box, sizeof box);
  LMP_LAUNCH (queue, LMP_MOTION_PROGRAM, "update_background", lmp_range_tasks (queue, 3, 1, 1),
              LMP_BUFFER (&image->colour), LMP_STRUCT (&image->pyramid.octaves[0]),
              LMP_BUFFER (&boxes), LMP_INT (1), LMP_BUFFER (background));
  g_assert_true (lmp_queue_finish (queue, NULL));
}

static LmpBlob
find_blob (LmpQueue *queue, const LmpImage *before, const LmpImage *image,
           const LmpBuffer *background, LmpPose pose)
{
  g_auto (LmpBuffer) searches = { 0 }, blobs = { 0 };

  lmp_buffer_load (queue, &searches, &(LmpMotionSearch){ pose, pose.x, pose.y },
                   sizeof (LmpMotionSearch));
  lmp_buffer_reserve (queue, &blobs, sizeof (LmpBlob));
  LMP_LAUNCH (queue, LMP_MOTION_PROGRAM, "find_blobs", lmp_range_tasks (queue, 1, 1, 1),
              LMP_BUFFER (&image->colour), LMP_BUFFER (&before->colour), LMP_BUFFER (background),
              LMP_STRUCT (&image->pyramid.octaves[0]), LMP_BUFFER (&searches), LMP_BUFFER (&blobs));

  g_autofree LmpBlob *blob = test_read (queue, &blobs, 0, sizeof *blob);
  return *blob;
}

/* A thing leaps from where it was drawn, and then creeps on over background that was kept. */
static void
test_motion (LmpQueue *queue)
{
  const LmpPose poses[] = { { 30, 60, 12, 12 }, { 62, 41, 12, 12 }, { 65, 42, 12, 12 } };
  g_auto (LmpImage) even = { 0 }, odd = { 0 };
  g_auto (LmpBuffer) background = { 0 };
  LmpImage *images[] = { &even, &odd, &even };

  show (images[0], queue, poses[0], 1);
  lmp_buffer_reserve (queue, &background, even.colour.size);
  lmp_buffer_zero (queue, &background, 0, background.size);
  for (int i = 1; i < 3; i++) {
    LmpPose was = poses[i - 1];

    show (images[i], queue, poses[i], 1);
    update_background (queue, images[i - 1],
                       (LmpKeptBox){ was.x - 12, was.y - 12, was.x + 12, was.y + 12, i == 1 },
                       &background);

    LmpBlob blob = find_blob (queue, images[i - 1], images[i], &background, was);
    test_assert_floats (((float[]){ blob.x, blob.y }), ((float[]){ poses[i].x, poses[i].y }), 2,
                        0.5);
    test_assert_floats (((float[]){ blob.fill, blob.ring, blob.clutter, blob.unknown }),
                        ((float[]){ 1, 0, 0, 0 }), 4, 0.1);
    g_assert_cmpfloat (blob.stir, >, 0.5);
  }

  /* A new target hides what is behind it, whatever the background held. */
  update_background (queue, &even, (LmpKeptBox){ 53, 30, 77, 54, TRUE }, &background);
  LmpBlob blob = find_blob (queue, &even, &even, &background, poses[2]);
  test_assert_floats (((float[]){ blob.fill, blob.stir }), ((float[]){ 0, 0 }), 2, 1e-6);
  g_assert_cmpfloat (blob.unknown, >, 0.8);
}

/* A frame's fourth byte is its grey, which must not be read as the background's "never seen". */
static void
test_black_thing_leaves (LmpQueue *queue)
{
  const LmpPose pose = { 30, 60, 12, 12 };
  g_auto (LmpImage) before = { 0 }, after = { 0 };
  g_auto (LmpBuffer) background = { 0 };
  g_autoptr (LmpFrame) black = lmp_frame_new (LMP_PIXELS_GREY, WIDTH, HEIGHT);

  memset (black->planes[0], 0, lmp_frame_get_plane_size (black, 0));
  lmp_image_upload (&before, queue, black, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);
  show (&after, queue, lmp_pose_shift (pose, 3, 0), 1);
  lmp_buffer_reserve (queue, &background, before.colour.size);
  lmp_buffer_zero (queue, &background, 0, background.size);
  g_assert_cmpfloat (find_blob (queue, &before, &after, &background, pose).stir, >, 0.9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_kernel ("/cues/flow", test_flow);
  test_add_kernel ("/cues/extents", test_extents);
  test_add_kernel ("/cues/motion", test_motion);
  test_add_kernel ("/cues/black-thing-leaves", test_black_thing_leaves);
  return g_test_run ();
}
