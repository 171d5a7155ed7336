/* What the lab makes of an altered picture and a shortened cascade, and the advice for a miss. */
#include <math.h>

#include "core/jobs/tuning/advice.h"
#include "core/jobs/tuning/hits.h"
#include "core/media/convert.h"
#include "core/media/live/demo/demo.h"
#include "tests/support/support.h"

#define WIDTH 240
#define HEIGHT 160
#define BOAT ((LmpBox){ 70, 105, 40, 40 })

typedef struct {
  LmpQueue *queue;
  LmpLab *lab;
  const LmpAnswer *answer;
  LmpUpdate *update;
  LmpAttempt attempt; /* at first it finds the face */
  LmpInsideQuestion inside;
} Fixture;

/* The demo's face and what lies to the right of it, at half the size. */
static LmpFrame *
draw_face (LmpBox *face)
{
  g_autoptr (LmpFrame) demo = lmp_demo_draw (0);
  g_autoptr (LmpFrame) colours = lmp_frame_to_bgrx (demo);
  LmpBox box = lmp_demo_get_box (0), area = { 0, 40, 2 * WIDTH, 2 * HEIGHT };

  *face = (LmpBox){ box.x / 2, (box.y - area.y) / 2, box.w / 2, box.h / 2 };
  return lmp_frame_average (colours, &area, WIDTH, HEIGHT);
}

static void
keep_answer (Fixture *self, const LmpAnswer *answer)
{
  g_assert_no_error (answer->error);
  self->answer = answer;
}

static void
set_up (Fixture *self, gconstpointer unused)
{
  g_autoptr (LmpFrame) frame = draw_face (&self->attempt.box);

  self->queue = lmp_queue_open (NULL, LMP_QUEUE_DEFAULT, NULL);
  self->lab = lmp_lab_new (NULL);
  self->update = lmp_update_new (frame);
  self->attempt.setting = lmp_setting_new ("frontalface_default");
  g_assert_true (lmp_setting_load (self->attempt.setting, NULL));
  g_signal_connect_swapped (self->lab, "answered", G_CALLBACK (keep_answer), self);
}

static void
tear_down (Fixture *self, gconstpointer unused)
{
  g_object_unref (self->lab);
  lmp_update_unref (self->update);
  lmp_attempt_clear (&self->attempt);
  lmp_queue_free (self->queue);
}

static const LmpAnswer *
ask (Fixture *self, const LmpAttempt *attempt)
{
  lmp_lab_ask (self->lab, &(LmpQuestion){ self->update,
                                          { attempt->setting },
                                          attempt->box,
                                          .stage = -1,
                                          .heat = TRUE,
                                          .alteration = attempt->alteration,
                                          .stop_after = { attempt->stop_after },
                                          .inside = self->inside });
  while (lmp_lab_is_busy (self->lab))
    g_main_context_iteration (NULL, TRUE);
  return self->answer;
}

/* The lab tells settings apart by their addresses. */
static LmpDetectOptions *
change_options (Fixture *self)
{
  g_autoptr (LmpSetting) old = self->attempt.setting;

  self->attempt.setting = lmp_setting_copy (old);
  return &self->attempt.setting->options;
}

/* Makes the source itself tilted, as a photograph of a tilted face is. */
static void
tilt_source (Fixture *self, double angle)
{
  LmpAlteration tilt = { .angle = angle };
  LmpBox face;
  g_autoptr (LmpFrame) upright = draw_face (&face);

  lmp_alteration_pivot_on (&tilt, &tilt, upright, &(LmpBox){ 0 });
  g_autoptr (LmpFrame) tilted = lmp_alteration_turn (&tilt, upright, NULL);
  self->attempt.box = lmp_alteration_move_box (&(LmpAlteration){ 0 }, &tilt, upright, &face);
  lmp_update_unref (self->update);
  self->update = lmp_update_new (tilted);
}

/* Puts a copy of the face, @scale times as large, right beside it. */
static void
add_face (Fixture *self, double scale)
{
  LmpBox face;
  g_autoptr (LmpFrame) one = draw_face (&face);
  g_autoptr (LmpFrame) two = lmp_frame_copy_bgrx (one);
  cairo_surface_t *from = lmp_frame_get_surface (one), *to = lmp_frame_get_surface (two);
  cairo_t *cr = cairo_create (to);

  cairo_translate (cr, face.x + face.w, lmp_box_centre_y (&face));
  cairo_scale (cr, scale, scale);
  cairo_rectangle (cr, 0, -face.h, 2 * face.w, 2 * face.h);
  cairo_set_source_surface (cr, from, -face.x, -lmp_box_centre_y (&face));
  cairo_fill (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (to);
  cairo_surface_destroy (from);
  lmp_update_unref (self->update);
  self->update = lmp_update_new (two);
}

/* The advice for the present attempt, which must miss. Each remedy must then work in the lab. */
static LmpAdvice *
advise (Fixture *self)
{
  g_autoptr (GError) error = NULL;

  lmp_setting_fit_sizes (self->attempt.setting);
  g_autoptr (LmpMiss) miss = lmp_miss_new (ask (self, &self->attempt));
  g_assert_nonnull (miss);
  LmpAdvice *advice = lmp_advice_seek (self->queue, miss, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpint (advice->whole_scans, <=, LMP_MOST_WHOLE_SCANS);

  for (guint i = 0; i < advice->remedies->len; i++) {
    const LmpRemedy *remedy = advice->remedies->pdata[i];
    const LmpAnswer *answer = ask (self, &remedy->attempt);
    const GArray *hits = answer->scans[0]->detection->hits;
    LmpBox object = lmp_alteration_move_box (&self->attempt.alteration, &remedy->attempt.alteration,
                                             self->update->frame, &self->attempt.box);

    g_test_message ("%s: %d, %.2f", remedy->title, remedy->hit.neighbors, remedy->hit.score);
    g_assert_true (lmp_diagnosis_is_found (&answer->diagnosis));
    g_assert_cmpmem (lmp_hits_find (hits, &object), sizeof (LmpHit), &remedy->hit, sizeof (LmpHit));
    g_assert_cmpint (hits->len, ==, miss->objects + 1 + remedy->extra);
    g_assert_cmpint (remedy->attempt.setting->options.min_neighbors, >, 0);
  }
  return advice;
}

static void
assert_first_remedy (Fixture *self, LmpRemedyKind kind)
{
  g_autoptr (LmpAdvice) advice = advise (self);

  g_assert_cmpuint (advice->remedies->len, >, 0);
  g_assert_cmpint (((LmpRemedy *) advice->remedies->pdata[0])->kind, ==, kind);
}

static void
test_cut (Fixture *self, gconstpointer unused)
{
  g_autoptr (LmpLabScan) whole = lmp_lab_scan_ref (ask (self, &self->attempt)->scans[0]);

  self->attempt.box = BOAT;
  g_assert_cmpint (ask (self, &self->attempt)->diagnosis.verdict.fate, ==, LMP_FATE_REJECTED);
  for (int stages = 1; stages <= 5; stages += stages * stages) {
    self->attempt.stop_after = stages;

    const LmpAnswer *answer = ask (self, &self->attempt);
    const LmpLabScan *scan = answer->scans[0];
    const LmpFrame *map = scan->detection->map;
    g_assert_cmpint (answer->question.settings[0]->cascade->n_stages, ==, stages);
    g_assert_true (answer->asked.settings[0] == self->attempt.setting);
    g_assert_cmpint (scan->detection->raw->len, ==, whole->detection->left[stages]);
    g_assert_cmpint (answer->diagnosis.verdict.stage, <=, stages);
    for (int i = 0; i < map->width * map->height; i++)
      g_assert_cmpint (map->planes[0][i], ==,
                       MIN (whole->detection->map->planes[0][i], stages + 1));
    g_assert_true (ask (self, &self->attempt)->scans[0] == scan);
  }
  g_assert_cmpint (self->attempt.setting->cascade->n_stages, ==, 25);
}

static void
test_altered_picture (Fixture *self, gconstpointer unused)
{
  self->attempt.alteration = (LmpAlteration){ .dimming = 0.9 };

  const LmpAnswer *answer = ask (self, &self->attempt);
  const LmpUpdate *scanned = answer->question.update;
  const guint8 *pixel = g_bytes_get_data (scanned->picture, NULL);
  g_assert_true (answer->asked.update == self->update);
  g_assert_true (pixel == scanned->frame->planes[0]);
  g_assert_cmpfloat_with_epsilon (pixel[0], self->update->frame->planes[0][0] / 10.0, 1);
  g_assert_cmpint (pixel[3], ==, 255);
  g_assert_cmpint (answer->diagnosis.verdict.fate, ==, LMP_FATE_FLAT);
  g_assert_true (ask (self, &self->attempt)->question.update == scanned);

  self->attempt.alteration.dimming = 0;
  g_assert_true (ask (self, &self->attempt)->question.update == self->update);
  g_assert_true (lmp_diagnosis_is_found (&self->answer->diagnosis));
}

static GBytes *
copy_pixels (const LmpFrame *grey)
{
  return g_bytes_new (grey->planes[0], lmp_frame_get_plane_size (grey, 0));
}

/* The figures must show what a source that looked like the altered picture would give. */
static void
test_inside_altered_picture (Fixture *self, gconstpointer unused)
{
  const LmpAlteration alteration = { .blur = 1, .dimming = 0.4, .angle = 10, 60, 60 };

  self->inside = (LmpInsideQuestion){ LMP_INSIDE_MAP, .level = -1 };
  self->attempt.stop_after = 4;
  g_autoptr (GBytes) plain =
      copy_pixels (ask (self, &self->attempt)->inside.window->integral.pixels);

  self->attempt.alteration = alteration;
  const LmpAnswer *answer = ask (self, &self->attempt);
  g_autoptr (GBytes) window = copy_pixels (answer->inside.window->integral.pixels);
  g_autoptr (GBytes) map = copy_pixels (answer->inside.map);
  g_autofree LmpStageVotes *votes =
      lmp_grey_window_vote (answer->inside.window, answer->question.stage);
  g_assert_false (g_bytes_equal (window, plain));
  g_assert_cmpint (answer->diagnosis.verdict.fate, ==, LMP_FATE_PASSED);
  g_assert_cmpint (answer->question.stage, ==, 3);
  g_assert_cmpfloat (votes->sum, ==, answer->diagnosis.verdict.score);

  g_autoptr (LmpUpdate) old = self->update;
  g_autoptr (LmpFrame) frame = lmp_alteration_apply (&alteration, self->queue, old->frame, NULL);
  self->update = lmp_update_new (frame);
  self->attempt.alteration = (LmpAlteration){ 0 };
  answer = ask (self, &self->attempt);
  g_autoptr (GBytes) true_window = copy_pixels (answer->inside.window->integral.pixels);
  g_autoptr (GBytes) true_map = copy_pixels (answer->inside.map);
  g_assert_true (g_bytes_equal (window, true_window));
  g_assert_true (g_bytes_equal (map, true_map));
}

/* With pixels twice as wide as high, 10 pixels to the right are as far as 20 downwards. */
static void
test_box_follows_a_turn (void)
{
  g_autoptr (LmpFrame) frame = lmp_frame_new (LMP_PIXELS_GREY, 64, 64);
  const LmpAlteration none = { 0 }, turn = { .angle = 90, .pivot_x = 30, .pivot_y = 30 };
  const LmpBox box = { 38, 28, 4, 4 }, expected = { 29, 46, 2, 8 };

  frame->pixel_aspect = 2;
  for (int y = 28; y < 32; y++)
    memset (frame->planes[0] + y * frame->width + 38, 200, 4);

  LmpBox moved = lmp_alteration_move_box (&none, &turn, frame, &box);
  LmpBox back = lmp_alteration_move_box (&turn, &none, frame, &moved);
  g_autoptr (LmpFrame) turned = lmp_alteration_turn (&turn, frame, NULL);
  g_assert_cmpfloat (lmp_box_overlap (&moved, &expected), >, 0.999);
  g_assert_cmpfloat (lmp_box_overlap (&back, &box), >, 0.999);
  g_assert_cmpint (turned->planes[0][50 * turned->strides[0] + 4 * 30], ==, 200);
}

static void
test_loose_box_is_no_miss (Fixture *self, gconstpointer unused)
{
  const GArray *hits = ask (self, &self->attempt)->scans[0]->detection->hits;
  LmpBox face = lmp_hit_get_box (lmp_hits_find (hits, &self->attempt.box));
  g_autofree char *close = lmp_diagnosis_explain (&self->answer->diagnosis, self->attempt.setting);

  self->attempt.box = (LmpBox){ face.x, face.y, 1.55 * face.w, 1.55 * face.h };
  g_assert_null (lmp_miss_new (ask (self, &self->attempt)));

  g_autofree char *loose = lmp_diagnosis_explain (&self->answer->diagnosis, self->attempt.setting);
  g_assert_null (strstr (close, "Measure"));
  g_assert_true (g_str_has_suffix (loose, "by only 41%, which Measure would count as a miss."));
}

/* The hit that lay across the box all along is no remedy's doing. */
static void
test_box_beside_a_hit (Fixture *self, gconstpointer unused)
{
  const GArray *hits = ask (self, &self->attempt)->scans[0]->detection->hits;
  LmpBox face = lmp_hit_get_box (lmp_hits_find (hits, &self->attempt.box));

  self->attempt.box = (LmpBox){ face.x, face.y + 0.38 * face.h, face.w, face.h };
  g_autoptr (LmpAdvice) advice = advise (self);
  g_assert_cmpuint (advice->remedies->len, ==, 0);
}

static void
test_largest_only (Fixture *self, gconstpointer unused)
{
  add_face (self, 1.5);
  change_options (self)->largest_only = TRUE;
  g_assert_cmpint (ask (self, &self->attempt)->diagnosis.grouping, ==, LMP_GROUPING_NOT_LARGEST);
  assert_first_remedy (self, LMP_REMEDY_LARGEST);
}

/* Turning “Largest only” off would not find a face that has too few neighbours. */
static void
test_largest_only_is_not_blamed (Fixture *self, gconstpointer unused)
{
  LmpBox *box = &self->attempt.box, strong = *box;

  add_face (self, 0.5);
  *box = (LmpBox){ strong.x + strong.w, strong.y + strong.h / 4, strong.w / 2, strong.h / 2 };
  int neighbors = ask (self, &self->attempt)->diagnosis.neighbors;
  change_options (self)->min_neighbors = neighbors;
  change_options (self)->largest_only = TRUE;

  const LmpAnswer *answer = ask (self, &self->attempt);
  g_assert_nonnull (lmp_hits_find (answer->scans[0]->detection->hits, &strong));
  g_assert_cmpint (answer->diagnosis.grouping, ==, LMP_GROUPING_TOO_FEW);
  g_assert_cmpint (answer->diagnosis.neighbors, ==, neighbors);
}

static void
test_tolerance (Fixture *self, gconstpointer unused)
{
  change_options (self)->tolerance = 0;
  g_assert_cmpint (ask (self, &self->attempt)->diagnosis.grouping, ==, LMP_GROUPING_TOO_FEW);
  assert_first_remedy (self, LMP_REMEDY_TOLERANCE);

  add_face (self, 1);
  change_options (self)->tolerance = 1;
  g_assert_cmpint (ask (self, &self->attempt)->diagnosis.grouping, ==, LMP_GROUPING_SWALLOWED);
  g_autoptr (LmpAdvice) advice = advise (self);
  g_assert_cmpint (advice->trials[LMP_REMEDY_TOLERANCE], ==, LMP_TRIAL_FOUND);
}

static void
test_tilted_face (Fixture *self, gconstpointer unused)
{
  static const double tilts[] = { 30, -33, 90 };

  for (guint i = 0; i < G_N_ELEMENTS (tilts); i++) {
    tilt_source (self, tilts[i]);

    g_autoptr (LmpAdvice) advice = advise (self);
    g_assert_cmpuint (advice->remedies->len, ==, 1);
    const LmpRemedy *remedy = advice->remedies->pdata[0];
    g_assert_cmpint (remedy->kind, ==, LMP_REMEDY_TURN);
    g_assert_cmpfloat (fabs (remedy->attempt.alteration.angle + tilts[i]), <=, 15);
  }
}

static void
test_each_cause (Fixture *self, gconstpointer unused)
{
  const LmpDetectOptions usual = self->attempt.setting->options;
  const LmpBox elsewhere = { 150, 0, 90, 160 };

  change_options (self)->region = elsewhere;
  assert_first_remedy (self, LMP_REMEDY_REGION);
  change_options (self)->max_width = 26;
  assert_first_remedy (self, LMP_REMEDY_ALL_LIMITS);
  change_options (self)->region = usual.region;
  assert_first_remedy (self, LMP_REMEDY_SIZES);
  *change_options (self) = usual;
  change_options (self)->min_width = 120;
  assert_first_remedy (self, LMP_REMEDY_SIZES);

  *change_options (self) = usual;
  change_options (self)->min_neighbors = 100;
  assert_first_remedy (self, LMP_REMEDY_NEIGHBORS);
  *change_options (self) = usual;
  change_options (self)->mask = lmp_frame_new (LMP_PIXELS_GREY, WIDTH, HEIGHT);
  assert_first_remedy (self, LMP_REMEDY_MASK);
  lmp_frame_unref (change_options (self)->mask);
  self->attempt.setting->options = usual;

  self->attempt.stop_after = 1;
  assert_first_remedy (self, LMP_REMEDY_STAGES);
  self->attempt.stop_after = 0;
  self->attempt.alteration = (LmpAlteration){ .dimming = 0.9 };
  g_autoptr (LmpAdvice) advice = advise (self);
  g_assert_cmpint (advice->trials[LMP_REMEDY_DIMMING], ==, LMP_TRIAL_FOUND);
  g_assert_cmpint (advice->trials[LMP_REMEDY_EQUALISE], ==, LMP_TRIAL_FOUND);
  self->attempt.alteration = (LmpAlteration){ .blur = 12, .dimming = 0.95 };
  assert_first_remedy (self, LMP_REMEDY_PLAIN_PICTURE);
}

static void
test_coarse_scan (Fixture *self, gconstpointer unused)
{
  change_options (self)->scale_factor = 1.8;
  change_options (self)->min_neighbors = 10;

  g_autoptr (LmpAdvice) advice = advise (self);
  g_assert_cmpint (advice->trials[LMP_REMEDY_SCALE_FACTOR], ==, LMP_TRIAL_FOUND);
  g_assert_cmpint (advice->trials[LMP_REMEDY_TURN], ==, LMP_TRIAL_FAILED);
}

static void
test_nothing_helps (Fixture *self, gconstpointer unused)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  self->attempt.box = BOAT;
  g_autoptr (LmpAdvice) advice = advise (self);
  g_autofree char *text = lmp_advice_describe_failure (advice);
  g_assert_cmpuint (advice->remedies->len, ==, 0);
  g_assert_cmpstr (text, ==,
                   "No remedy was found. Tried: turning the picture, equalising on and off, a "
                   "lower scale factor, a smaller step, similar stock cascades.");

  g_autoptr (LmpMiss) miss = lmp_miss_new (self->answer);
  g_cancellable_cancel (cancellable);
  g_assert_null (lmp_advice_seek (self->queue, miss, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
set_up_with_models (Fixture *self, gconstpointer unused)
{
  test_use_models ();
  set_up (self, NULL);
}

static void
test_network (Fixture *self, gconstpointer unused)
{
  if (test_find_models () == NULL)
    return;
  lmp_setting_set_network (self->attempt.setting, "face", NULL);
  self->attempt.setting->least_score = 1;
  assert_first_remedy (self, LMP_REMEDY_SCORE);

  change_options (self);
  self->attempt.setting->least_score = 0.8;
  tilt_source (self, 150);
  assert_first_remedy (self, LMP_REMEDY_TURN);
}

static void
add_test (const char *path, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/advice/network", Fixture, NULL, set_up_with_models, test_network, tear_down);
  add_test ("/advice/tilted-face", test_tilted_face);
  add_test ("/advice/each-cause", test_each_cause);
  add_test ("/advice/coarse-scan", test_coarse_scan);
  add_test ("/advice/nothing-helps", test_nothing_helps);
  add_test ("/advice/loose-box-is-no-miss", test_loose_box_is_no_miss);
  add_test ("/advice/box-beside-a-hit", test_box_beside_a_hit);
  add_test ("/advice/largest-only", test_largest_only);
  add_test ("/advice/largest-only-is-not-blamed", test_largest_only_is_not_blamed);
  add_test ("/advice/tolerance", test_tolerance);
  add_test ("/what-if/inside", test_inside_altered_picture);
  add_test ("/what-if/cut", test_cut);
  add_test ("/what-if/altered-picture", test_altered_picture);
  g_test_add_func ("/what-if/box-follows-a-turn", test_box_follows_a_turn);
  return g_test_run ();
}
