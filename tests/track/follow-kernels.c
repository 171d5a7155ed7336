/* Each kernel of the follow program against its twin, on the input that the device gave it. */
#include <math.h>

#include "core/track/cues.h"
#include "core/track/cues/colour.h"
#include "core/track/cues/filter.h"
#include "core/track/cues/ncc.h"
#include "core/track/cues/shape.h"
#include "tests/reference/appearance.h"
#include "tests/reference/colours.h"
#include "tests/reference/correlation.h"
#include "tests/reference/frames.h"
#include "tests/support/support.h"
#include "tests/track/scene.h"

#define SLOT 1

typedef struct {
  LmpFilters filters;
  LmpShapeFilter shapes[LMP_AXES];
  LmpColourModel colour;
  LmpMask mask;
  LmpSampleStore samples;
} Knowledge;

/* A target is learned, and then followed into a second frame and learned again. */
typedef struct {
  RefPicture frame;
  LmpRegion region;
  LmpModelUpdate update;
  Knowledge before, after;

  guint8 pixels[4 * LMP_REGION_PIXELS];
  LmpCell cells[LMP_GRID_CELLS];
  LmpSpectrum spectrum;
  LmpMaps maps;
  LmpMeasurement measurement;
  guint8 thumbnail[4 * LMP_PATCH_PIXELS];
  float descriptor[LMP_DESCRIPTOR];
  float variants[LMP_AXES][2 * LMP_REACH][LMP_DESCRIPTOR];
} Run;

static const LmpPose first_pose = { 50, 44, 44, 60, 0.2f },
                     second_pose = { 57.5f, 39, 46, 63, 0.27f };

static LmpSlots *
get_models (const LmpCues *cues, const LmpCueClass *class)
{
  return &lmp_cues_find (cues, class)->models;
}

/* Runs the updates, stores the @count @samples, and reads what is then known. */
static void
learn (LmpCues *cues, const LmpNewSample *samples, int count, Knowledge *out)
{
  const LmpWorkspace *space = &cues->workspace;
  LmpQueue *queue = space->queue;
  g_auto (LmpBuffer) requests = { 0 };
  LmpCue *colour = lmp_cues_find (cues, &lmp_colour_cue);

  /* This tells the cue that a mask is due. */
  colour->class->learn (colour, NULL, &(LmpColourState){ 0 },
                        &(LmpLearning){ LMP_LEARN_BOX, 0, &(LmpMeasurement){ 0 } });
  lmp_cues_update_models (cues);
  lmp_buffer_load (queue, &requests, samples, count * sizeof *samples);
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "keep_samples", lmp_range_tasks (queue, count, 1, 1),
              LMP_BUFFER (&requests), LMP_BUFFER (&space->device.descriptors),
              LMP_BUFFER (&space->device.thumbnails),
              LMP_BUFFER (&get_models (cues, &lmp_ncc_cue)->buffer));

  lmp_slots_read (get_models (cues, &lmp_filter_cue), queue, SLOT, 0, &out->filters,
                  sizeof out->filters);
  lmp_slots_read (get_models (cues, &lmp_shape_cue), queue, SLOT, 0, out->shapes,
                  sizeof out->shapes);
  lmp_slots_read (&colour->models, queue, SLOT, 0, &out->colour, sizeof out->colour);
  lmp_slots_read (get_models (cues, &lmp_ncc_cue), queue, SLOT, 0, &out->samples,
                  sizeof out->samples);
  lmp_slots_read (&space->masks, queue, SLOT, 0, &out->mask, sizeof out->mask);
  g_assert_true (lmp_queue_finish (queue, NULL));
}

/* Shows the target at @pose, and seeks it at the first. Measurements 0 and 1 are background. */
static void
measure (Run *run, LmpCues *cues, LmpPose pose, float reach)
{
  LmpWorkspace *space = &cues->workspace;
  g_autoptr (LmpFrame) frame = scene_new (131, 97);
  g_autoptr (GError) error = NULL;

  scene_paint (frame, pose, 1);
  g_free (run->frame.pixels);
  run->frame = ref_convert (frame);
  lmp_workspace_begin (space, frame);
  lmp_workspace_add_patch (space, SLOT, (LmpPose){ 100, 30, 30, 30 });
  lmp_workspace_add_patch (space, SLOT, (LmpPose){ 85, 60, 44, 60 });
  run->region = *lmp_workspace_get_region (
      space, lmp_workspace_add_region (
                 space, (LmpRegion){ SLOT, 0, first_pose, 6.1f, 8.3f, reach, 0.25f, 0.3f, TRUE }));
  lmp_cues_measure (cues, &error);
  g_assert_no_error (error);
}

static void
read_workspace (Run *run, const LmpWorkspace *space)
{
  LmpQueue *queue = space->queue;
  int index = run->region.measurement;

  run->measurement = *lmp_workspace_get_measurement (space, index);
  lmp_buffer_read (queue, &space->device.pixels, 0, run->pixels, sizeof run->pixels);
  lmp_buffer_read (queue, &space->device.cells, 0, run->cells, sizeof run->cells);
  lmp_buffer_read (queue, &space->device.spectra, 0, &run->spectrum, sizeof run->spectrum);
  lmp_buffer_read (queue, &space->device.maps, 0, &run->maps, sizeof run->maps);
  lmp_buffer_read (queue, &space->device.variants, 0, run->variants, sizeof run->variants);
  lmp_buffer_read (queue, &space->device.thumbnails, index * sizeof run->thumbnail, run->thumbnail,
                   sizeof run->thumbnail);
  lmp_buffer_read (queue, &space->device.descriptors, index * sizeof run->descriptor,
                   run->descriptor, sizeof run->descriptor);
}

static void
prepare_models (Run *run, LmpCues *cues, LmpQueue *queue)
{
  for (LmpCue **cue = cues->in_use; *cue != NULL; cue++)
    lmp_slots_reset (&(*cue)->models, queue, SLOT);
  lmp_slots_reset (&cues->workspace.masks, queue, SLOT);
  for (guint i = 0; i < G_N_ELEMENTS (run->before.mask.shares); i++)
    run->before.mask.shares[i] = 1;
  run->before.samples.kinds[0] = LMP_KIND_EARLY;
  run->before.samples.kinds[5] = LMP_KIND_LATE;
  run->before.samples.kinds[LMP_SAMPLES - 1] = LMP_KIND_NEGATIVE;
  lmp_slots_write (&cues->workspace.masks, queue, SLOT, 0, &run->before.mask,
                   sizeof run->before.mask);
  lmp_slots_write (get_models (cues, &lmp_ncc_cue), queue, SLOT, 0, &run->before.samples,
                   sizeof run->before.samples);
}

static void
perform (Run *run, LmpQueue *queue)
{
  LmpTrackerSettings settings = lmp_tracker_settings_default ();
  g_auto (LmpCues) cues;
  LmpBatch *updates = &cues.workspace.updates;

  lmp_cues_init (&cues, queue, &settings);
  prepare_models (run, &cues, queue);

  measure (run, &cues, first_pose, 0);
  int own = run->region.measurement;
  float w = run->region.cells_w, h = run->region.cells_h;
  lmp_batch_add (updates,
                 &(LmpModelUpdate){ SLOT, 0, own, 0, 0, w, h, .regularisation = 0.05f, .leak = 1,
                                    .shape_rate = 1, .colour_rate = 1, .mask_rate = 1 });
  lmp_batch_add (updates, &(LmpModelUpdate){ SLOT, 0, own, 0, 0, w, h, .lasting = TRUE,
                                             .regularisation = 0.5f, .leak = 0.9f });
  learn (&cues, (LmpNewSample[]){ { SLOT, 0, 0 }, { SLOT, 1, LMP_SAMPLES - 1 }, { SLOT, own, 5 } },
         3, &run->before);

  measure (run, &cues, second_pose, 20);
  read_workspace (run, &cues.workspace);
  run->update = (LmpModelUpdate){ SLOT,
                                  0,
                                  own,
                                  0.83f,
                                  -0.91f,
                                  w,
                                  h,
                                  { 0.7f, -0.2f, 0.5f },
                                  .regularisation = 0.4f,
                                  .leak = 0.2f,
                                  .shape_rate = 0.3f,
                                  .colour_rate = 0.25f,
                                  .mask_rate = 0.5f };
  lmp_batch_add (updates, &run->update);
  learn (&cues, &(LmpNewSample){ SLOT, own, 6 }, 1, &run->after);
}

/* The run takes long on a simulated device, so all tests of a form share it. */
static const Run *
get_run (LmpQueue *queue)
{
  static Run runs[2];
  Run *run = &runs[lmp_queue_is_gpu_form (queue)];

  if (run->frame.pixels == NULL)
    perform (run, queue);
  return run;
}

/* @pose's patch or pixels, @span times its size. The octave suits @like. */
static RefPicture
cut (const Run *run, LmpPose pose, const LmpPose *like, double span_x, double span_y, int side)
{
  pose.w *= span_x;
  pose.h *= span_y;
  return ref_sample (&run->frame, pose, side, side,
                     like->w * span_x * like->h * span_y / (side * side));
}

static RefPicture
cut_patch (const Run *run, LmpPose pose)
{
  double span = LMP_PATCH_SPAN * LMP_PATCH_SIDE / (4 * LMP_PATCH_GRID);

  return cut (run, pose, &run->measurement.pose, span, span, LMP_PATCH_SIDE);
}

static void
assert_same_picture (const guint8 *got, RefPicture expected)
{
  for (int i = 0; i < 4 * expected.width * expected.height; i++)
    g_assert_cmpint (abs (got[i] - expected.pixels[i]), <=, 2);
  g_free (expected.pixels);
}

static void
test_sample (LmpQueue *queue)
{
  const Run *run = get_run (queue);
  const LmpRegion *region = &run->region;

  assert_same_picture (run->pixels, cut (run, region->pose, &region->pose,
                                         LMP_REGION_SIDE / (4 * region->cells_w),
                                         LMP_REGION_SIDE / (4 * region->cells_h), LMP_REGION_SIDE));
  assert_same_picture (run->thumbnail, cut_patch (run, run->measurement.pose));
}

static void
test_bin (LmpQueue *queue)
{
  const Run *run = get_run (queue);
  g_autofree LmpCell *cells = g_new (LmpCell, LMP_GRID_CELLS);

  ref_bin (run->pixels, LMP_GRID, cells);
  for (int i = 0; i < LMP_GRID_CELLS; i++) {
    test_assert_floats (run->cells[i].directions, cells[i].directions, 16, 2e-3);
    test_assert_floats (
        ((float[]){ run->cells[i].red, run->cells[i].green, run->cells[i].blue,
                    sqrtf (run->cells[i].energy) }),
        ((float[]){ cells[i].red, cells[i].green, cells[i].blue, sqrtf (cells[i].energy) }), 4,
        5e-3);
  }
}

static void
assert_same_channels (const LmpSpectrum *got, const RefChannels *expected, double tolerance)
{
  g_autofree RefChannels *channels = ref_unpack (got);

  for (int c = 0; c < LMP_CHANNELS; c++)
    test_assert_floats (channels->values[c], expected->values[c], LMP_GRID_CELLS, tolerance);
}

static void
test_transform (LmpQueue *queue)
{
  const Run *run = get_run (queue);
  g_autofree RefChannels *expected = ref_window (run->cells);

  assert_same_channels (&run->spectrum, expected, 1e-5);
}

static void
test_correlate (LmpQueue *queue)
{
  const Run *run = get_run (queue);
  g_autofree RefChannels *region = ref_unpack (&run->spectrum);
  g_autofree RefChannels *recent = ref_unpack (&run->before.filters.recent);
  g_autofree RefChannels *lasting = ref_unpack (&run->before.filters.lasting);
  g_autofree LmpMaps *maps = g_new (LmpMaps, 1);

  ref_correlate (recent, region, maps->response);
  ref_correlate (lasting, region, maps->lasting);
  for (int i = 0; i < LMP_GRID_CELLS; i++)
    maps->response[i] += run->region.lasting_share * (maps->lasting[i] - maps->response[i]);
  test_assert_floats (run->maps.response, maps->response, LMP_GRID_CELLS, 1e-5);
  test_assert_floats (run->maps.lasting, maps->lasting, LMP_GRID_CELLS, 1e-5);
}

static void
test_fit_and_confine (LmpQueue *queue)
{
  const Run *run = get_run (queue);
  g_autofree RefChannels *region = ref_unpack (&run->spectrum);
  g_autofree RefChannels *filter = ref_unpack (&run->before.filters.recent);

  ref_fit (filter, region, &run->update);
  ref_confine (filter, run->after.mask.shares, &run->update);
  assert_same_channels (&run->after.filters.recent, filter, 1e-6);
  test_assert_floats (run->after.filters.lasting.values[1][0],
                      run->before.filters.lasting.values[1][0], (gsize) 16 * LMP_GRID_CELLS, 0);
}

static void
test_map_colours (LmpQueue *queue)
{
  const Run *run = get_run (queue);
  g_autofree LmpMaps *maps = g_new (LmpMaps, 1);

  ref_map_colours (&run->before.colour, run->pixels, &run->region, maps);
  test_assert_floats (run->maps.likelihood, maps->likelihood, LMP_GRID_CELLS, 1e-5);
  test_assert_floats (run->maps.density, maps->density, LMP_GRID_CELLS, 1e-5);
}

static void
test_learn_colours (LmpQueue *queue)
{
  const Run *run = get_run (queue);
  g_autofree LmpColourModel *model = g_memdup2 (&run->before.colour, sizeof *model);

  LmpMask mask = run->before.mask;

  ref_learn_colours (model, mask.shares, run->pixels, &run->update);
  test_assert_floats (run->after.colour.object, model->object, LMP_COLOUR_BINS, 1e-6);
  test_assert_floats (run->after.colour.surround, model->surround, LMP_COLOUR_BINS, 1e-6);
  test_assert_floats (run->after.colour.likelihood, model->likelihood, LMP_COLOUR_BINS, 1e-3);
  ref_segment (model, mask.shares, run->pixels, &run->update);
  test_assert_floats (run->after.mask.shares, mask.shares, G_N_ELEMENTS (mask.shares), 1e-3);
  g_assert_cmpfloat (ref_mask_at (mask.shares, 0, 0), >, 0.8);
  g_assert_cmpfloat (ref_mask_at (mask.shares, 0.7, 0.7), <, 0.2);
}

static void
test_locate (LmpQueue *queue)
{
  const Run *run = get_run (queue);
  const LmpMeasurement *got = &run->measurement;
  LmpMeasurement twin = ref_locate (&run->maps, &run->region);

  test_assert_floats (((float[]){ got->peak_x, got->peak_y, got->mode_x, got->mode_y }),
                      ((float[]){ twin.peak_x, twin.peak_y, twin.mode_x, twin.mode_y }), 4, 0.03);
  test_assert_floats (((float[]){ got->peak, got->lasting, got->spread_x, got->spread_y,
                                  got->inside, got->outside }),
                      ((float[]){ twin.peak, twin.lasting, twin.spread_x, twin.spread_y,
                                  twin.inside, twin.outside }),
                      6, 0.005);
  g_assert_cmpfloat (hypotf (got->pose.x - second_pose.x, got->pose.y - second_pose.y), <, 1.5);
}

static void
test_describe (LmpQueue *queue)
{
  const Run *run = get_run (queue);
  float expected[LMP_DESCRIPTOR];

  ref_describe (run->thumbnail, expected);
  test_assert_floats (run->descriptor, expected, LMP_DESCRIPTOR, 1e-5);

  /* A variant's pixels may round otherwise than the twin's, so it is only nearly the same. */
  for (int i = 0; i < LMP_VARIANTS; i++) {
    int axis = i / (2 * LMP_REACH), index = i % (2 * LMP_REACH);
    double amount = (index - LMP_REACH + (index >= LMP_REACH)) * LMP_SHAPE_STEP (axis), product = 0;
    LmpPose pose = run->measurement.pose;

    pose.w *= exp (axis < 2 ? amount : 0);
    pose.h *= exp ((double[]){ amount, -amount, 0 }[axis]);
    pose.angle += axis == 2 ? amount : 0;

    g_autofree guint8 *pixels = cut_patch (run, pose).pixels;
    ref_describe (pixels, expected);
    for (int j = 0; j < LMP_DESCRIPTOR; j++)
      product += expected[j] * run->variants[axis][index][j];
    g_assert_cmpfloat (product, >, 0.99);
  }
}

static void
test_shape (LmpQueue *queue)
{
  const Run *run = get_run (queue);
  g_autofree float *patches = g_new (float, (gsize) LMP_STEPS *LMP_DESCRIPTOR);

  for (int axis = 0; axis < LMP_AXES; axis++) {
    g_autofree LmpShapeFilter *filter = g_memdup2 (&run->before.shapes[axis], sizeof *filter);

    for (int i = 0; i < LMP_STEPS; i++)
      memcpy (patches + i * LMP_DESCRIPTOR,
              i == LMP_REACH ? run->descriptor : run->variants[axis][i - (i > LMP_REACH)],
              sizeof run->descriptor);
    g_assert_cmpfloat_with_epsilon (run->measurement.shape[axis],
                                    ref_estimate_shape (filter, patches), 0.045);
    ref_learn_shape (filter, patches, run->update.shape[axis], run->update.shape_rate);
    for (int k = 0; k < LMP_REACH; k++) {
      test_assert_floats (run->after.shapes[axis].real[k], filter->real[k], LMP_DESCRIPTOR, 1e-5);
      test_assert_floats (run->after.shapes[axis].imaginary[k], filter->imaginary[k],
                          LMP_DESCRIPTOR, 1e-5);
    }
    test_assert_floats (run->after.shapes[axis].energy, filter->energy, LMP_REACH, 1e-4);
  }
  /* The target grew and turned by about 0.7 steps; the filter takes such changes in a few frames.
   */
  g_assert_true (run->measurement.shape[0] > 0.1 && run->measurement.shape[0] < 1);
  g_assert_true (run->measurement.shape[2] > 0.1 && run->measurement.shape[2] < 1);
}

static void
test_match_and_keep (LmpQueue *queue)
{
  const Run *run = get_run (queue);
  const LmpMeasurement *got = &run->measurement;
  LmpMeasurement twin;

  ref_match (&run->before.samples, run->descriptor, &twin);
  test_assert_floats (((float[]){ got->positive, got->early, got->negative }),
                      ((float[]){ twin.positive, twin.early, twin.negative }), 3, 1e-5);
  g_assert_cmpint (got->nearest_positive, ==, 5);
  g_assert_cmpint (got->nearest_negative, ==, twin.nearest_negative);
  /* The best positive is a late one, which the conservative score must not see. */
  g_assert_cmpfloat (got->early, <, got->positive - 0.1);

  g_assert_cmpmem (run->after.samples.thumbnails[6], sizeof run->thumbnail, run->thumbnail,
                   sizeof run->thumbnail);
  for (int i = 0; i < LMP_DESCRIPTOR; i++)
    g_assert_cmpint (run->after.samples.descriptors[6][i], ==,
                     lrintf (CLAMP (run->descriptor[i] * LMP_SAMPLE_UNIT, -128, 127)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_kernel ("/follow/sample", test_sample);
  test_add_kernel ("/follow/bin", test_bin);
  test_add_kernel ("/follow/transform", test_transform);
  test_add_kernel ("/follow/correlate", test_correlate);
  test_add_kernel ("/follow/fit-and-confine", test_fit_and_confine);
  test_add_kernel ("/follow/map-colours", test_map_colours);
  test_add_kernel ("/follow/learn-colours", test_learn_colours);
  test_add_kernel ("/follow/locate", test_locate);
  test_add_kernel ("/follow/describe", test_describe);
  test_add_kernel ("/follow/shape", test_shape);
  test_add_kernel ("/follow/match-and-keep", test_match_and_keep);
  return g_test_run ();
}
