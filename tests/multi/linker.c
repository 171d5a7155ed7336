/* Linking and hindsight, on made-up detections. */

#include "core/multi/hindsight.h"

#define SIDE 4000

typedef struct {
  LmpLinker *linker;
  LmpHindsight *hindsight;
  gint64 frame;
  gboolean is_cut;
  GArray *detections, *signatures; /* for the next frame */
} Run;

static void
set_up (Run *run, gconstpointer unused)
{
  *run = (Run){ lmp_linker_new (),
                lmp_hindsight_new (),
                0,
                TRUE,
                g_array_new (FALSE, FALSE, sizeof (LmpDetectedBox)),
                g_array_new (FALSE, FALSE, sizeof (LmpSignature)) };
}

static void
tear_down (Run *run, gconstpointer unused)
{
  lmp_linker_free (run->linker);
  lmp_hindsight_free (run->hindsight);
  g_array_unref (run->detections);
  g_array_unref (run->signatures);
}

static LmpBox
box_at (double x, double y)
{
  return (LmpBox){ x, y, 40, 100 };
}

/* Objects of different looks have a likeness of one half. */
static void
see_box (Run *run, LmpBox box, double strength, int look, int class)
{
  LmpSignature signature = { .gradients[0] = 1 };

  signature.colours[look] = 1;
  g_array_append_val (run->signatures, signature);
  g_array_append_vals (run->detections,
                       &(LmpDetectedBox){ box, strength * 0.6, strength, class, strength > 1.2 },
                       1);
}

static void
see (Run *run, double x, double strength, int look)
{
  see_box (run, box_at (x, 100), strength, look, 0);
}

static void
step (Run *run)
{
  LmpLinker *linker = run->linker;
  const LmpSignature *signatures = (const LmpSignature *) run->signatures->data;

  lmp_linker_begin (linker, &(LmpLinkStep){ run->frame++,
                                            1,
                                            SIDE,
                                            SIDE,
                                            { run->is_cut },
                                            (LmpDetectedBox *) run->detections->data,
                                            run->detections->len });
  g_autofree float *likenesses = g_new (float, linker->pairs->len + 1);
  for (guint i = 0; i < linker->pairs->len; i++) {
    LmpSignaturePair pair = g_array_index (linker->pairs, LmpSignaturePair, i);
    const LmpTracklet *tracklet = linker->tracklets->pdata[pair.first];

    likenesses[i] = lmp_signature_compare (&tracklet->signature, &signatures[pair.second]);
  }
  lmp_linker_match (linker, signatures, likenesses);
  lmp_linker_end (linker);
  lmp_hindsight_add (run->hindsight, linker, signatures);
  g_array_set_size (run->detections, 0);
  g_array_set_size (run->signatures, 0);
  run->is_cut = FALSE;
}

/* Steps on, with one object that stands at @x, or with none for a @strength of 0. */
static void
stand (Run *run, int frames, double x, double strength)
{
  for (int i = 0; i < frames; i++) {
    if (strength > 0)
      see (run, x, strength, 1);
    step (run);
  }
}

static guint
count_in_sight (const Run *run)
{
  guint count = 0;

  for (guint i = 0; i < run->linker->tracklets->len; i++) {
    const LmpTracklet *tracklet = run->linker->tracklets->pdata[i];
    count += lmp_tracklet_is_shown (tracklet) && tracklet->state != LMP_STATE_LOST;
  }
  return count;
}

static void
assert_at (const Run *run, guint id, double x)
{
  const LmpTracklet *tracklet = lmp_linker_find (run->linker, id);

  g_assert_nonnull (tracklet);
  g_assert_cmpint (tracklet->state, ==, LMP_STATE_TRACKED);
  g_assert_cmpfloat_with_epsilon (tracklet->box.x, x, 6);
}

static void
test_life (Run *run, gconstpointer unused)
{
  stand (run, 3, 0, 0);
  stand (run, 1, 100, 1.5);
  stand (run, 10, 0, 0);
  stand (run, 30, 100, 0.5);
  g_assert_cmpuint (run->linker->next_id, ==, 1);

  stand (run, 40, 100, 1.5);
  stand (run, 10, 100, 0.5);
  assert_at (run, 1, 100);
  stand (run, 30, 0, 0);
  g_assert_cmpint (lmp_linker_find (run->linker, 1)->state, ==, LMP_STATE_LOST);
  stand (run, 1, 100, 1.5);
  assert_at (run, 1, 100);
  stand (run, 300, 0, 0);
  g_assert_cmpuint (run->linker->tracklets->len, ==, 0);
}

static void
test_weak_detections_do_not_last (Run *run, gconstpointer unused)
{
  stand (run, 40, 100, 1.5);
  stand (run, 900, 100, 0.3);
  g_assert_cmpuint (run->linker->tracklets->len, ==, 0);
}

/* They meet, and each goes back the way it came, which motion alone would get wrong. */
static void
test_looks_decide (Run *run, gconstpointer unused)
{
  for (int t = 0; t <= 80; t++) {
    see (run, 200 - ABS (t - 40), 1.5, 1);
    see (run, 201 + ABS (t - 40), 1.5, 2);
    step (run);
  }
  assert_at (run, 1, 160);
  assert_at (run, 2, 241);
}

static void
test_one_id_for_one_object (Run *run, gconstpointer unused)
{
  for (int t = 0; t < 30; t++) {
    see (run, 100 + t, 1.5, 1);
    see_box (run, box_at (102 + t, 103), 1.3, 1, 1);
    see_box (run, (LmpBox){ 105 + t, 102, 30, 40 }, 1.3, 1, 0);
    step (run);
    g_assert_cmpuint (count_in_sight (run), ==, 1);
  }
  g_assert_cmpint (lmp_linker_find (run->linker, 1)->class, ==, 0);
}

static void
test_cut (Run *run, gconstpointer unused)
{
  stand (run, 30, 100, 1.5);
  run->is_cut = TRUE;
  stand (run, 30, 100, 1.5);
  g_assert_null (lmp_linker_find (run->linker, 1));
  assert_at (run, 2, 100);

  g_autoptr (GArray) trajectories = lmp_hindsight_conclude (run->hindsight);
  g_assert_cmpuint (trajectories->len, ==, 2);
}

static void
test_scenery (Run *run, gconstpointer unused)
{
  for (int t = 0; t < 300; t++) {
    see (run, 100, 1.1, 1);
    see (run, 300, 1.5, 2);
    see (run, 500 + t / 2.0, 1.1, 3);
    step (run);
    g_assert_true (t < 50 || count_in_sight (run) == 2);
  }
  g_assert_false (lmp_tracklet_is_shown (lmp_linker_find (run->linker, 1)));
  g_autoptr (GArray) trajectories = lmp_hindsight_conclude (run->hindsight);
  g_assert_cmpuint (trajectories->len, ==, 2);

  for (int t = 0; t < 30; t++)
    stand (run, 1, 100 + t, 1.1);
  g_assert_true (lmp_tracklet_is_shown (lmp_linker_find (run->linker, 1)));
}

/* It is gone before the detector's certainty could build up over time. */
static void
test_glimpse_is_no_scenery (Run *run, gconstpointer unused)
{
  stand (run, 12, 100, 1.5);
  stand (run, 100, 100, 0);
  g_autoptr (GArray) trajectories = lmp_hindsight_conclude (run->hindsight);
  g_assert_cmpuint (trajectories->len, ==, 1);

  stand (run, 100, 100, 0);
  g_assert_null (lmp_linker_find (run->linker, 1));
}

static void
draw (Run *run, LmpState state, LmpBox box, gboolean is_correction)
{
  g_autoptr (GArray) results = g_array_new (FALSE, FALSE, sizeof (LmpResult));

  g_array_append_vals (results, &(LmpResult){ 7, state, box }, 1);
  lmp_linker_set_drawn (run->linker, results, !is_correction);
}

static void
test_drawn (Run *run, gconstpointer unused)
{
  LmpBox correction;

  stand (run, 10, 100, 1.5);
  for (int t = 0; t < 20; t++) {
    draw (run, LMP_STATE_TRACKED, (LmpBox){ 100, 100, 40, 70 }, FALSE);
    stand (run, 1, 100, 1.5);
    g_assert_cmpuint (run->linker->tracklets->len, ==, 1);
    g_assert_false (
        lmp_tracklet_propose_correction (lmp_linker_find (run->linker, 7), &correction));
  }

  draw (run, LMP_STATE_LOST, (LmpBox){ 0 }, FALSE);
  stand (run, 1000, 0, 0);
  see (run, 300, 1.5, 2);
  see (run, 900, 1.5, 1);
  step (run);
  g_assert_true (lmp_tracklet_propose_correction (lmp_linker_find (run->linker, 7), &correction));
  g_assert_cmpfloat (lmp_box_overlap (&correction, &(LmpBox){ 900, 100, 40, 70 }), >, 0.99);
}

/* The user cuts the box otherwise, and the detector must not put it back. */
static void
test_correction_stands (Run *run, gconstpointer unused)
{
  LmpBox correction;

  draw (run, LMP_STATE_TRACKED, box_at (100, 100), TRUE);
  stand (run, 20, 100, 1.5);
  draw (run, LMP_STATE_TRACKED, (LmpBox){ 100, 100, 40, 42 }, TRUE);
  stand (run, 1, 100, 1.5);
  g_assert_cmpint (lmp_linker_find (run->linker, 7)->detection, ==, 0);
  g_assert_false (lmp_tracklet_propose_correction (lmp_linker_find (run->linker, 7), &correction));
}

static void
test_limit (Run *run, gconstpointer unused)
{
  for (int i = 0; i <= LMP_MAX_TRACKLETS; i++) {
    int column = i % 40, row = i / 40;
    see_box (run, box_at (90 * column, 150 * row), 1.5, 1, 0);
  }
  g_assert_false (run->linker->is_full);
  step (run);
  g_assert_true (run->linker->is_full);
  g_assert_cmpuint (count_in_sight (run), ==, LMP_MAX_TRACKLETS);
}

/* It is weak at first, then sure, then hidden, and then sure again. A false one flashes up beside
 * it.
 */
static void
test_hindsight (Run *run, gconstpointer unused)
{
  for (int t = 0; t < 150; t++) {
    if (t >= 10 && (t < 70 || t >= 110))
      see (run, 100 + 2 * t, t < 25 ? 0.5 : 1.5, 1);
    if (t >= 40 && t < 44)
      see (run, 900, 1.5, 2);
    step (run);
  }

  g_autoptr (GArray) trajectories = lmp_hindsight_conclude (run->hindsight);
  g_assert_cmpuint (trajectories->len, ==, 1);
  const GArray *waypoints = g_array_index (trajectories, LmpTrajectory, 0).waypoints;
  g_assert_cmpuint (waypoints->len, ==, 140);
  for (int t = 10; t < 150; t++) {
    const LmpWaypoint *point = &g_array_index (waypoints, LmpWaypoint, t - 10);

    g_assert_cmpint (point->frame, ==, t);
    g_assert_cmpint (point->state, ==, t >= 70 && t < 110 ? LMP_STATE_DOUBTFUL : LMP_STATE_TRACKED);
    g_assert_cmpfloat_with_epsilon (point->box.x, 100 + 2 * t, 0.5);
  }
}

static void
test_hindsight_on_one_frame (Run *run, gconstpointer unused)
{
  stand (run, 1, 100, 1.1);

  g_autoptr (GArray) trajectories = lmp_hindsight_conclude (run->hindsight);
  g_assert_cmpuint (trajectories->len, ==, 1);
}

int
main (int argc, char **argv)
{
  static const struct {
    const char *path;
    void (*func) (Run *run, gconstpointer unused);
  } tests[] = {
    { "/linker/life", test_life },
    { "/linker/weak-detections-do-not-last", test_weak_detections_do_not_last },
    { "/linker/looks-decide", test_looks_decide },
    { "/linker/one-id-for-one-object", test_one_id_for_one_object },
    { "/linker/cut", test_cut },
    { "/linker/scenery", test_scenery },
    { "/linker/glimpse-is-no-scenery", test_glimpse_is_no_scenery },
    { "/linker/drawn", test_drawn },
    { "/linker/correction-stands", test_correction_stands },
    { "/linker/limit", test_limit },
    { "/hindsight/extends-and-bridges", test_hindsight },
    { "/hindsight/one-frame", test_hindsight_on_one_frame },
  };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].path, Run, NULL, set_up, tests[i].func, tear_down);
  return g_test_run ();
}
