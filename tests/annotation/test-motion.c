/* Units, derivatives and fits, on tracks whose motion is known exactly. */
#include <math.h>

#include "core/annotation/motion/fit.h"
#include "tests/support/support.h"

#define FRAMES 60
#define G 9.81

static const LmpCalibration metric = { 60, 480, 660, 480, 2, TRUE, 60, 480 };

static LmpAnnotation *
new_annotation (double rate, double (*get_time) (int frame))
{
  g_autoptr (LmpClip) clip = lmp_clip_new (NULL, FRAMES, 960, 540, rate);

  if (get_time != NULL)
    clip->times = g_new (double, FRAMES);
  for (int i = 0; i < FRAMES && get_time != NULL; i++)
    clip->times[i] = get_time (i);
  return lmp_annotation_new (clip);
}

static void
put_mark (LmpAnnotation *annotation, int frame, LmpMarkKind kind, double x, double y, double angle)
{
  lmp_annotation_set_mark (
      annotation, 1, &(LmpMark){ frame, kind, .box = lmp_box_around (x, y, 8, 8), .angle = angle });
}

/* From the metric origin, at 2.7 m/s across and 5 m/s up. */
static void
put_throw (LmpAnnotation *annotation, int frame, LmpMarkKind kind, double t)
{
  put_mark (annotation, frame, kind, 60 + 300 * 2.7 * t, 480 - 300 * (5 * t - G * t * t / 2), 0);
}

static LmpKinematics *
measure (LmpAnnotation *annotation, LmpCalibration calibration)
{
  lmp_annotation_set_calibration (annotation, &calibration);
  return lmp_kinematics_new (annotation, lmp_annotation_get_track (annotation, 0));
}

static void
assert_throw (const LmpKinematics *kinematics, guint count)
{
  g_assert_cmpuint (kinematics->count, ==, count);
  for (guint i = 0; i < count; i++) {
    const LmpMotionPoint *point = &kinematics->points[i];

    g_assert_cmpfloat_with_epsilon (point->measured[0], 2.7 * point->time, 1e-9);
    g_assert_cmpfloat_with_epsilon (point->smooth[0][1], 2.7, 1e-7);
    g_assert_cmpfloat_with_epsilon (point->smooth[1][1], 5 - G * point->time, 1e-7);
    g_assert_cmpfloat_with_epsilon (point->smooth[1][2], -G, 1e-6);
    g_assert_true (isnan (point->measured[LMP_COORDINATE_ANGLE]));
  }
}

static double
get_uneven_time (int frame)
{
  return frame / 30.0 + 0.01 * (frame % 3);
}

static double
get_rounded_time (int frame)
{
  return round (frame / 0.24) / 1000;
}

static void
test_times (void)
{
  g_autoptr (LmpAnnotation) uneven = new_annotation (30, get_uneven_time);
  g_autoptr (LmpAnnotation) rounded = new_annotation (240, get_rounded_time);
  g_autoptr (LmpAnnotation) slowed = new_annotation (30, NULL);
  LmpCalibration slow_motion = metric;

  slow_motion.capture_rate = 240;
  for (int i = 0; i < FRAMES; i++) {
    put_throw (uneven, i, LMP_MARK_TRACKED, get_uneven_time (i));
    put_throw (rounded, i, LMP_MARK_TRACKED, i / 240.0);
    put_throw (slowed, i, LMP_MARK_TRACKED, i / 240.0);
  }

  g_autoptr (LmpKinematics) first = measure (uneven, metric), second = measure (rounded, metric);
  g_autoptr (LmpKinematics) third = measure (slowed, slow_motion);
  assert_throw (first, FRAMES);
  assert_throw (second, FRAMES);
  assert_throw (third, FRAMES);
  g_assert_cmpint (first->window, ==, 7);
  g_assert_cmpint (third->window, ==, 49);
}

/* It rests at a new place after each gap, so any bridge would show as a velocity. */
static void
test_gaps (void)
{
  g_autoptr (LmpAnnotation) annotation = new_annotation (30, NULL);

  for (int i = 0; i < 40; i++) {
    int place = i / 10;

    if (i == 9 || i == 19)
      lmp_annotation_set_mark (annotation, 1,
                               &(LmpMark){ i, i == 9 ? LMP_MARK_LOST : LMP_MARK_ABSENT });
    else if (i != 29)
      put_mark (annotation, i, LMP_MARK_TRACKED, 100 * place, 50, 0);
  }
  put_mark (annotation, 50, LMP_MARK_TRACKED, 900, 50, 0);

  g_autoptr (LmpKinematics) kinematics = measure (annotation, (LmpCalibration){ 0 });
  g_assert_cmpuint (kinematics->count, ==, 38);
  for (guint i = 0; i < 37; i++) {
    const LmpMotionPoint *point = &kinematics->points[i];

    g_assert_cmpint (point->starts_stretch, ==, point->frame % 10 == 0);
    g_assert_cmpfloat_with_epsilon (point->smooth[0][1], 0, 1e-9);
    g_assert_cmpfloat (point->measured[1], ==, 50);
  }
  g_assert_true (isnan (kinematics->points[37].smooth[0][1]));
}

static void
test_hand_placed_steps (void)
{
  g_autoptr (LmpAnnotation) annotation = new_annotation (60, NULL);

  for (int i = 0; i < FRAMES; i += 6)
    put_throw (annotation, i, LMP_MARK_PLACED, i / 60.0);

  g_autoptr (LmpKinematics) kinematics = measure (annotation, metric);
  assert_throw (kinematics, FRAMES / 6);
}

static void
test_wrapped_angles (void)
{
  g_autoptr (LmpAnnotation) annotation = new_annotation (30, NULL);

  for (int i = 0; i < FRAMES; i++)
    put_mark (annotation, i, LMP_MARK_TRACKED, 10, 10, 20 * i % 360);

  g_autoptr (LmpKinematics) kinematics = measure (annotation, metric);
  for (int i = 0; i < FRAMES; i++) {
    g_assert_cmpfloat (kinematics->points[i].measured[LMP_COORDINATE_ANGLE], ==, 20 * i);
    g_assert_cmpfloat_with_epsilon (kinematics->points[i].smooth[LMP_COORDINATE_ANGLE][1], 600,
                                    1e-6);
  }
}

static void
assert_converts (LmpCalibration calibration, double aspect, double x, double y, double to_x,
                 double to_y)
{
  LmpUnits units = lmp_units_new (&calibration, 540, aspect);

  lmp_units_convert_point (&units, &x, &y);
  g_assert_cmpfloat_with_epsilon (x, to_x, 1e-9);
  g_assert_cmpfloat_with_epsilon (y, to_y, 1e-9);
}

static void
test_units (void)
{
  assert_converts ((LmpCalibration){ 0 }, 2, 30, 40, 30, 40);
  assert_converts ((LmpCalibration){ .has_origin = TRUE, 10, 10 }, 1, 30, 40, 20, 30);
  assert_converts ((LmpCalibration){ 0, 0, 60, 80, 1 }, 0, 200, 40, 2, 5);
  assert_converts ((LmpCalibration){ 0, 0, 0, 100, 1 }, 2, 200, 40, 4, 5);
  assert_converts ((LmpCalibration){ 0, 0, 0, 100, 1, TRUE, 0, 0, 90 }, 1, 200, 100, 1, 2);
  assert_converts ((LmpCalibration){ 5, 5, 5, 5, 1 }, 1, 30, 40, 30, 40);
}

/* Over many noisy throws, the stated error is the spread of the results. */
static void
test_fit_errors (void)
{
  const int trials = 300;
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  double squares = 0, stated = 0;
  LmpFit fit;

  for (int trial = 0; trial < trials; trial++) {
    g_autoptr (LmpAnnotation) annotation = new_annotation (30, NULL);

    for (int i = 0; i < 30; i++)
      put_mark (annotation, i, LMP_MARK_TRACKED, 0,
                (i > 24 ? 0 : 300 * G * i * i / 1800) + g_rand_double_range (random, -1, 1), 0);

    g_autoptr (LmpKinematics) kinematics = measure (annotation, metric);
    g_assert_false (
        lmp_fit_compute (&fit, kinematics, lmp_quantities, LMP_FIT_PARABOLA, 5, 7, NULL));
    g_assert_true (
        lmp_fit_compute (&fit, kinematics, lmp_quantities, LMP_FIT_PARABOLA, 5, 24, NULL));
    g_assert_cmpfloat_with_epsilon (fit.values[1], -G / 6, 0.05);
    squares += pow (fit.values[2] + G, 2);
    stated += pow (fit.errors[2], 2);
  }
  g_assert_cmpfloat_with_epsilon (sqrt (squares / stated), 1, 0.15);

  fit.values[2] = -9.8123;
  fit.errors[2] = 0.0234;
  g_autofree char *text = lmp_fit_describe_result (&fit);
  g_assert_cmpstr (text, ==, "Acceleration −9.812 ± 0.023 m/s²");
}

static void
test_typed_lengths (void)
{
  static const char *const good[] = { "1.5",   " 1,5 m ",   "150cm",           "1500 MM",
                                      "1.500", "0,0015 km", "1500000 \u00b5m", "1500000 \u03bcm" };
  static const char *const bad[] = {
    "", "m", "1,500", "-1", "0", "nan", "1e99", "1.5 kg", "1,2,3"
  };
  double metres;

  for (guint i = 0; i < G_N_ELEMENTS (good); i++) {
    g_assert_true (lmp_parse_typed_length (good[i], &metres, NULL));
    g_assert_cmpfloat_with_epsilon (metres, 1.5, 1e-12);
  }
  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    g_assert_false (lmp_parse_typed_length (bad[i], &metres, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/motion/times", test_times);
  g_test_add_func ("/motion/gaps", test_gaps);
  g_test_add_func ("/motion/hand-placed-steps", test_hand_placed_steps);
  g_test_add_func ("/motion/wrapped-angles", test_wrapped_angles);
  g_test_add_func ("/motion/units", test_units);
  g_test_add_func ("/motion/fit-errors", test_fit_errors);
  g_test_add_func ("/motion/typed-lengths", test_typed_lengths);
  return g_test_run ();
}
