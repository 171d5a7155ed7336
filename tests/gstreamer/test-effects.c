/* What a live effect covers and frames, on made-up results. */
#include <math.h>

#include "core/jobs/effects/effect.h"

#define RATE 30
#define WIDTH 640
#define HEIGHT 480

typedef struct {
  GArray *results, *detections, *areas;
  LmpLiveScene scene;
  LmpCover *cover;
  LmpFraming framing;
  guint preferred;
  LmpBox crop;
  double fastest; /* the most that an edge of the crop has moved in a frame */
} Stage;

static void
set_up (Stage *stage, gconstpointer unused)
{
  stage->results = g_array_new (FALSE, FALSE, sizeof (LmpResult));
  stage->detections = g_array_new (FALSE, FALSE, sizeof (LmpResult));
  stage->scene =
      (LmpLiveScene){ WIDTH, HEIGHT, .results = stage->results, .detections = stage->detections };
  stage->cover = lmp_cover_new ();
}

static void
tear_down (Stage *stage, gconstpointer unused)
{
  g_array_unref (stage->results);
  g_array_unref (stage->detections);
  g_clear_pointer (&stage->areas, g_array_unref);
  lmp_cover_free (stage->cover);
}

/* Id 1 is a target, and the others are found faces. */
static void
report (Stage *stage, guint id, LmpState state, LmpBox box)
{
  LmpResult result = { id, state, box, 0.9, .class_name = id > 1 ? "face" : NULL };
  LmpResult *known = lmp_results_find (stage->results, id);

  if (known != NULL)
    *known = result;
  else
    g_array_append_val (stage->results, result);
}

/* For the next frame only. */
static void
detect (Stage *stage, double score, LmpBox box)
{
  g_array_append_vals (stage->detections, &(LmpResult){ 0, .box = box, score }, 1);
}

static void
play (Stage *stage, int frames)
{
  for (int i = 0; i < frames; i++) {
    LmpBox last = stage->crop;
    LmpBox crop = lmp_framing_step (&stage->framing, &stage->scene, 1.0 / RATE, stage->preferred);

    g_clear_pointer (&stage->areas, g_array_unref);
    stage->areas = lmp_cover_step (stage->cover, &stage->scene, 1.0 / RATE, LMP_DEFAULT_PADDING);
    g_array_set_size (stage->detections, 0);

    LmpBox all = { 0, 0, stage->scene.width, stage->scene.height };
    g_assert_cmpfloat (lmp_box_share_in (&crop, &all), >, 0.9999);
    g_assert_cmpfloat_with_epsilon (crop.w / crop.h, all.w / all.h, 1e-6);
    if (last.w > 0)
      stage->fastest = fmax (
          stage->fastest, fmax (fabs (crop.x - last.x), fabs (crop.x + crop.w - last.x - last.w)));
    stage->crop = crop;
  }
}

static gboolean
is_covered (const Stage *stage, LmpBox box)
{
  for (guint i = 0; i < stage->areas->len; i++) {
    if (lmp_box_share_in (&box, &g_array_index (stage->areas, LmpBox, i)) > 0.9999)
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_framed (const Stage *stage, LmpBox box)
{
  return stage->crop.w < 3 * box.w &&
         fabs (lmp_box_centre_x (&stage->crop) - lmp_box_centre_x (&box)) < 0.06 * stage->crop.w &&
         fabs (lmp_box_centre_y (&stage->crop) - lmp_box_centre_y (&box)) < 0.06 * stage->crop.h;
}

static const LmpBox left = { 120, 200, 80, 60 }, right = { 440, 160, 80, 60 };
static const LmpBox everything = { 0, 0, WIDTH, HEIGHT };

static void
test_weak_detections (Stage *stage, gconstpointer unused)
{
  detect (stage, 0.15, right);
  detect (stage, 0.3, left);
  play (stage, 1);
  g_assert_true (is_covered (stage, left));
  g_assert_false (is_covered (stage, right));
  for (int i = 0; i < RATE; i++) {
    detect (stage, 0.15, (LmpBox){ left.x + 10, left.y + 5, 60, 50 });
    play (stage, 1);
    g_assert_true (is_covered (stage, left));
  }
  play (stage, RATE / 5);
  g_assert_true (is_covered (stage, left));
  play (stage, RATE / 5);
  g_assert_cmpuint (stage->areas->len, ==, 0);
}

static void
test_loss (Stage *stage, gconstpointer unused)
{
  LmpBox face = left;
  double width = 0;

  for (int i = 0; i < 15; i++) {
    face.x += 8;
    report (stage, 2, LMP_STATE_TRACKED, face);
    detect (stage, 0.9, face);
    play (stage, 1);
    g_assert_cmpuint (stage->areas->len, ==, 1);
    g_assert_cmpfloat (g_array_index (stage->areas, LmpBox, 0).w, <, 1.4 * face.w);
  }
  report (stage, 2, LMP_STATE_LOST, face);
  for (int i = 0; i < LMP_COVER_HOLD * RATE - 1; i++) {
    face.x += i < 20 ? 8 : 0; /* It walks on unseen. */
    play (stage, 1);
    g_assert_true (is_covered (stage, face));
    g_assert_cmpfloat (g_array_index (stage->areas, LmpBox, 0).w, >, MIN (width, WIDTH - 1));
    width = g_array_index (stage->areas, LmpBox, 0).w;
  }
  play (stage, 3);
  g_assert_cmpuint (stage->areas->len, ==, 0);
}

static void
test_leaving_the_results (Stage *stage, gconstpointer unused)
{
  report (stage, 1, LMP_STATE_TRACKED, left);
  report (stage, 2, LMP_STATE_TRACKED, right);
  play (stage, 2);
  g_array_set_size (stage->results, 0);
  play (stage, 2);
  g_assert_false (is_covered (stage, left));
  g_assert_true (is_covered (stage, right));

  stage->scene.width = 2 * WIDTH;
  play (stage, 1);
  g_assert_true (is_covered (stage, (LmpBox){ 2 * right.x, right.y, 2 * right.w, right.h }));
}

static void
test_passing_id (Stage *stage, gconstpointer unused)
{
  report (stage, 2, LMP_STATE_TRACKED, left);
  play (stage, 2);
  report (stage, 2, LMP_STATE_TRACKED, right);
  play (stage, RATE);
  g_assert_true (is_covered (stage, left));
  g_assert_true (is_covered (stage, right));
}

static void
test_unknown_place (Stage *stage, gconstpointer unused)
{
  report (stage, 1, LMP_STATE_LOST, (LmpBox){ 0 });
  play (stage, RATE);
  g_assert_true (is_covered (stage, everything));
  report (stage, 1, LMP_STATE_TRACKED, left);
  play (stage, 1);
  g_assert_true (is_covered (stage, left));
  g_assert_false (is_covered (stage, right));
  stage->scene.is_blind = TRUE;
  play (stage, 1);
  g_assert_true (is_covered (stage, everything));
}

static void
test_fidgeting (Stage *stage, gconstpointer unused)
{
  for (int i = 0; i < 2 * RATE; i++) {
    double wobble = 3 * sin (2.0 * i);

    report (stage, 2, LMP_STATE_TRACKED, (LmpBox){ 120 + wobble, 200, 80 + wobble, 60 });
    play (stage, 1);
    g_assert_true (is_framed (stage, left));
  }
  g_assert_cmpfloat (stage->fastest, <, 1e-6);
}

static void
test_walking (Stage *stage, gconstpointer unused)
{
  double speed = 0;

  for (int i = 0; i < 8 * RATE; i++) {
    LmpBox face = { 280 + 200 * sin (1.2 * i / RATE), 200, 80, 60 }, last = stage->crop;

    report (stage, 2, LMP_STATE_TRACKED, face);
    play (stage, 1);
    g_assert_cmpfloat (lmp_box_share_in (&face, &stage->crop), >, 0.99);
    if (i > 0) {
      g_assert_cmpfloat (fabs (stage->crop.x - last.x - speed), <, 2.5);
      speed = stage->crop.x - last.x;
    }
  }
}

static void
test_return (Stage *stage, gconstpointer unused)
{
  report (stage, 2, LMP_STATE_TRACKED, left);
  play (stage, RATE);
  report (stage, 2, LMP_STATE_LOST, left);
  play (stage, RATE);
  g_assert_true (is_framed (stage, left));
  play (stage, 4 * RATE);
  g_assert_cmpfloat (stage->crop.w, >, WIDTH - 1);

  /* A small face in the background is all there is, until the speaker is back under a new id. */
  report (stage, 3, LMP_STATE_TRACKED, (LmpBox){ 300, 300, 30, 30 });
  play (stage, 2 * RATE);
  g_assert_cmpuint (stage->framing.subject, ==, 3);
  report (stage, 4, LMP_STATE_TRACKED, right);
  play (stage, 4 * RATE);
  g_assert_true (is_framed (stage, right));
  g_assert_cmpfloat (stage->fastest, <, WIDTH / 25.0);

  /* Someone of the same size takes over only if asked for. */
  report (stage, 2, LMP_STATE_TRACKED, left);
  play (stage, 3 * RATE);
  g_assert_true (is_framed (stage, right));
  stage->preferred = 2;
  play (stage, 3 * RATE);
  g_assert_true (is_framed (stage, left));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
#define ADD(path, test) g_test_add (path, Stage, NULL, set_up, test, tear_down)
  ADD ("/cover/weak-detections", test_weak_detections);
  ADD ("/cover/loss", test_loss);
  ADD ("/cover/leaving-the-results", test_leaving_the_results);
  ADD ("/cover/passing-id", test_passing_id);
  ADD ("/cover/unknown-place", test_unknown_place);
  ADD ("/framing/fidgeting", test_fidgeting);
  ADD ("/framing/walking", test_walking);
  ADD ("/framing/return", test_return);
  return g_test_run ();
}
