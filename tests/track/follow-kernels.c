/* Each kernel of the follow program against its twin, on the input that the device gave it. */
#include <math.h>

#include "core/track/learner.h"
#include "core/track/params.h"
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
  LmpSampleStore samples;
} Knowledge;

/* A target is learned, and then followed into a second frame and learned again. */
typedef struct {
  LmpTuning tuning;
  RefPicture frame;
  LmpProbe probe;
  LmpLesson lesson;
  Knowledge before, after;

  guint8 region[4 * LMP_REGION_PIXELS];
  LmpCell cells[LMP_GRID_CELLS];
  LmpSpectrum spectrum;
  LmpMaps maps;
  LmpReading reading;
  guint8 thumbnail[4 * LMP_PATCH_PIXELS];
  float descriptor[LMP_DESCRIPTOR];
  float variants[LMP_AXES][2 * LMP_REACH][LMP_DESCRIPTOR];
} Run;

static const LmpPose first_pose = { 50, 44, 44, 60, 0.2f },
                     second_pose = { 57.5f, 39, 46, 63, 0.27f };

static void
read_knowledge (LmpModels *models, LmpQueue *queue, Knowledge *out)
{
  lmp_models_read (models, queue, SLOT, LMP_MODEL_FILTER, 0, &out->filters, sizeof out->filters);
  lmp_models_read (models, queue, SLOT, LMP_MODEL_SHAPE, 0, out->shapes, sizeof out->shapes);
  lmp_models_read (models, queue, SLOT, LMP_MODEL_COLOUR, 0, &out->colour, sizeof out->colour);
  lmp_models_read (models, queue, SLOT, LMP_MODEL_SAMPLES, 0, &out->samples, sizeof out->samples);
  g_assert_true (lmp_queue_finish (queue, NULL));
}

/* Shows the target at @pose, and looks for it at the first. Readings 0 and 1 are background. */
static void
look (Run *run, LmpSurvey *survey, const LmpModels *models, LmpPose pose, float reach)
{
  g_autoptr (LmpFrame) frame = scene_new (131, 97);
  g_autoptr (GError) error = NULL;

  scene_paint (frame, pose, 1);
  g_free (run->frame.pixels);
  run->frame = ref_convert (frame);
  lmp_survey_begin (survey, frame);
  lmp_survey_add_place (survey, SLOT, (LmpPose){ 100, 30, 30, 30 });
  lmp_survey_add_place (survey, SLOT, (LmpPose){ 85, 60, 44, 60 });
  run->probe = *lmp_survey_get_probe (
      survey, lmp_survey_add_probe (
                  survey, (LmpProbe){ SLOT, 0, first_pose, 6.1f, 8.3f, reach, 0.25f, 0.3f }));
  lmp_survey_follow (survey, models, &run->tuning, TRUE);
  lmp_survey_verify (survey, models, &run->tuning, &error);
  g_assert_no_error (error);
}

static void
read_survey (Run *run, const LmpSurvey *survey)
{
  LmpQueue *queue = survey->queue;
  int reading = run->probe.reading;

  run->reading = *lmp_survey_get_reading (survey, reading);
  lmp_buffer_read (queue, &survey->device.regions, 0, run->region, sizeof run->region);
  lmp_buffer_read (queue, &survey->device.cells, 0, run->cells, sizeof run->cells);
  lmp_buffer_read (queue, &survey->device.spectra, 0, &run->spectrum, sizeof run->spectrum);
  lmp_buffer_read (queue, &survey->device.maps, 0, &run->maps, sizeof run->maps);
  lmp_buffer_read (queue, &survey->device.variants, 0, run->variants, sizeof run->variants);
  lmp_buffer_read (queue, &survey->device.thumbnails, reading * sizeof run->thumbnail,
                   run->thumbnail, sizeof run->thumbnail);
  lmp_buffer_read (queue, &survey->device.descriptors, reading * sizeof run->descriptor,
                   run->descriptor, sizeof run->descriptor);
}

static void
prepare_models (Run *run, LmpModels *models, LmpQueue *queue)
{
  for (int model = 0; model < LMP_N_MODELS; model++)
    lmp_models_reset (models, queue, SLOT, model);
  for (guint i = 0; i < G_N_ELEMENTS (run->before.colour.mask); i++)
    run->before.colour.mask[i] = 1;
  run->before.samples.kinds[0] = LMP_KIND_EARLY;
  run->before.samples.kinds[5] = LMP_KIND_LATE;
  run->before.samples.kinds[LMP_SAMPLES - 1] = LMP_KIND_NEGATIVE;
  lmp_models_write (models, queue, SLOT, LMP_MODEL_COLOUR, 0, &run->before.colour,
                    sizeof run->before.colour);
  lmp_models_write (models, queue, SLOT, LMP_MODEL_SAMPLES, 0, &run->before.samples,
                    sizeof run->before.samples);
}

static void
perform (Run *run, LmpQueue *queue)
{
  LmpTrackerSettings settings = lmp_tracker_settings_default ();
  g_auto (LmpSurvey) survey;
  g_auto (LmpLearner) learner;
  LmpModels models = { 0 };

  run->tuning = lmp_track_params_new (&settings).tuning;
  lmp_survey_init (&survey, queue);
  lmp_learner_init (&learner);
  prepare_models (run, &models, queue);

  look (run, &survey, &models, first_pose, 0);
  LmpLesson lesson = { SLOT,
                       0,
                       run->probe.reading,
                       0,
                       0,
                       run->probe.cells_w,
                       run->probe.cells_h,
                       .stiffness = 0.05f,
                       .leak = 1,
                       .shape_rate = 1,
                       .colour_rate = 1,
                       .mask_rate = 1 };
  lmp_learner_add_lesson (&learner, &lesson);
  lmp_learner_add_lesson (&learner, &(LmpLesson){ SLOT, 0, run->probe.reading, 0, 0, lesson.cells_w,
                                                  lesson.cells_h, .lasting = TRUE,
                                                  .stiffness = 0.5f, .leak = 0.9f });
  lmp_learner_add_keep (&learner, (LmpKeep){ SLOT, 0, 0 });
  lmp_learner_add_keep (&learner, (LmpKeep){ SLOT, 1, LMP_SAMPLES - 1 });
  lmp_learner_add_keep (&learner, (LmpKeep){ SLOT, run->probe.reading, 5 });
  lmp_learner_run (&learner, &survey, &models, &run->tuning);
  read_knowledge (&models, queue, &run->before);

  look (run, &survey, &models, second_pose, 20);
  read_survey (run, &survey);
  run->lesson = (LmpLesson){ SLOT,
                             0,
                             run->probe.reading,
                             0.83f,
                             -0.91f,
                             run->probe.cells_w,
                             run->probe.cells_h,
                             { 0.7f, -0.2f, 0.5f },
                             .stiffness = 0.4f,
                             .leak = 0.2f,
                             .shape_rate = 0.3f,
                             .colour_rate = 0.25f,
                             .mask_rate = 0.5f };
  lmp_learner_add_lesson (&learner, &run->lesson);
  lmp_learner_add_keep (&learner, (LmpKeep){ SLOT, run->probe.reading, 6 });
  lmp_learner_run (&learner, &survey, &models, &run->tuning);
  read_knowledge (&models, queue, &run->after);
  lmp_models_clear (&models);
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

/* @pose's patch or region, @span times its size. The octave suits @like. */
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
  double span = run->tuning.patch_span * LMP_PATCH_SIDE / (4 * LMP_PATCH_GRID);

  return cut (run, pose, &run->reading.pose, span, span, LMP_PATCH_SIDE);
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
  const LmpProbe *probe = &run->probe;

  assert_same_picture (run->region,
                       cut (run, probe->pose, &probe->pose, LMP_REGION_SIDE / (4 * probe->cells_w),
                            LMP_REGION_SIDE / (4 * probe->cells_h), LMP_REGION_SIDE));
  assert_same_picture (run->thumbnail, cut_patch (run, run->reading.pose));
}

static void
test_bin (LmpQueue *queue)
{
  const Run *run = get_run (queue);
  g_autofree LmpCell *cells = g_new (LmpCell, LMP_GRID_CELLS);

  ref_bin (run->region, LMP_GRID, cells);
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
  g_autofree RefChannels *expected = ref_window (run->cells, &run->tuning);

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
    maps->response[i] += run->probe.lasting_share * (maps->lasting[i] - maps->response[i]);
  test_assert_floats (run->maps.response, maps->response, LMP_GRID_CELLS, 1e-5);
  test_assert_floats (run->maps.lasting, maps->lasting, LMP_GRID_CELLS, 1e-5);
}

static void
test_fit_and_confine (LmpQueue *queue)
{
  const Run *run = get_run (queue);
  g_autofree RefChannels *region = ref_unpack (&run->spectrum);
  g_autofree RefChannels *filter = ref_unpack (&run->before.filters.recent);

  ref_fit (filter, region, &run->lesson, &run->tuning);
  ref_confine (filter, run->after.colour.mask, &run->lesson, &run->tuning);
  assert_same_channels (&run->after.filters.recent, filter, 1e-6);
  test_assert_floats (run->after.filters.lasting.values[1][0],
                      run->before.filters.lasting.values[1][0], (gsize) 16 * LMP_GRID_CELLS, 0);
}

static void
test_map_colours (LmpQueue *queue)
{
  const Run *run = get_run (queue);
  g_autofree LmpMaps *maps = g_new (LmpMaps, 1);

  ref_map_colours (&run->before.colour, run->region, &run->probe, maps);
  test_assert_floats (run->maps.likelihood, maps->likelihood, LMP_GRID_CELLS, 1e-5);
  test_assert_floats (run->maps.density, maps->density, LMP_GRID_CELLS, 1e-5);
}

static void
test_learn_colours (LmpQueue *queue)
{
  const Run *run = get_run (queue);
  g_autofree LmpColourModel *model = g_memdup2 (&run->before.colour, sizeof *model);

  ref_learn_colours (model, run->region, &run->lesson);
  test_assert_floats (run->after.colour.object, model->object, LMP_COLOUR_BINS, 1e-6);
  test_assert_floats (run->after.colour.surround, model->surround, LMP_COLOUR_BINS, 1e-6);
  test_assert_floats (run->after.colour.likelihood, model->likelihood, LMP_COLOUR_BINS, 1e-3);
  ref_segment (model, run->region, &run->lesson);
  test_assert_floats (run->after.colour.mask, model->mask, G_N_ELEMENTS (model->mask), 1e-3);
  g_assert_cmpfloat (ref_mask_at (model->mask, 0, 0), >, 0.8);
  g_assert_cmpfloat (ref_mask_at (model->mask, 0.7, 0.7), <, 0.2);
}

static void
test_locate (LmpQueue *queue)
{
  const Run *run = get_run (queue);
  const LmpReading *got = &run->reading;
  LmpReading twin = ref_locate (&run->maps, &run->probe, &run->tuning);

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

  ref_describe (run->thumbnail, &run->tuning, expected);
  test_assert_floats (run->descriptor, expected, LMP_DESCRIPTOR, 1e-5);

  /* A variant's pixels may round otherwise than the twin's, so it is only nearly the same. */
  for (int i = 0; i < LMP_VARIANTS; i++) {
    int axis = i / (2 * LMP_REACH), index = i % (2 * LMP_REACH);
    double amount = (index - LMP_REACH + (index >= LMP_REACH)) * run->tuning.shape_steps[axis],
           product = 0;
    LmpPose pose = run->reading.pose;

    pose.w *= exp (axis < 2 ? amount : 0);
    pose.h *= exp ((double[]){ amount, -amount, 0 }[axis]);
    pose.angle += axis == 2 ? amount : 0;

    g_autofree guint8 *pixels = cut_patch (run, pose).pixels;
    ref_describe (pixels, &run->tuning, expected);
    for (int j = 0; j < LMP_DESCRIPTOR; j++)
      product += expected[j] * run->variants[axis][index][j];
    g_assert_cmpfloat (product, >, 0.99);
  }
}

static void
test_shape (LmpQueue *queue)
{
  const Run *run = get_run (queue);
  g_autofree float *ladder = g_new (float, (gsize) LMP_STEPS *LMP_DESCRIPTOR);

  for (int axis = 0; axis < LMP_AXES; axis++) {
    g_autofree LmpShapeFilter *filter = g_memdup2 (&run->before.shapes[axis], sizeof *filter);

    for (int i = 0; i < LMP_STEPS; i++)
      memcpy (ladder + i * LMP_DESCRIPTOR,
              i == LMP_REACH ? run->descriptor : run->variants[axis][i - (i > LMP_REACH)],
              sizeof run->descriptor);
    g_assert_cmpfloat_with_epsilon (run->reading.shape[axis],
                                    ref_estimate_shape (filter, ladder, &run->tuning), 0.045);
    ref_learn_shape (filter, ladder, run->lesson.shape[axis], run->lesson.shape_rate);
    for (int k = 0; k < LMP_REACH; k++) {
      test_assert_floats (run->after.shapes[axis].real[k], filter->real[k], LMP_DESCRIPTOR, 1e-5);
      test_assert_floats (run->after.shapes[axis].imaginary[k], filter->imaginary[k],
                          LMP_DESCRIPTOR, 1e-5);
    }
    test_assert_floats (run->after.shapes[axis].energy, filter->energy, LMP_REACH, 1e-4);
  }
  /* The target grew and turned by about 0.7 steps; the filter takes such changes in a few frames.
   */
  g_assert_true (run->reading.shape[0] > 0.1 && run->reading.shape[0] < 1);
  g_assert_true (run->reading.shape[2] > 0.1 && run->reading.shape[2] < 1);
}

static void
test_match_and_keep (LmpQueue *queue)
{
  const Run *run = get_run (queue);
  const LmpReading *got = &run->reading;
  LmpReading twin;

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
