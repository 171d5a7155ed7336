/* Sessions on a file, in which a patterned square crosses a calm background at speed. */
#include <math.h>

#include "core/detect/cascade.h"
#include "core/jobs/live/commands/capture.h"
#include "core/jobs/live/commands/inspection.h"
#include "core/jobs/live/commands/targets.h"
#include "core/jobs/live/commands/tracks.h"
#include "core/media/live/pacer.h"
#include "core/media/picture.h"
#include "core/media/position.h"
#include "core/media/write/encoder.h"
#include "tests/live/waiting.h"

#define WIDTH 320
#define HEIGHT 120
#define FRAMES 64
#define RATE 100
#define SIDE 40
#define SPEED 8 /* pixels a frame */
#define CELL 8

static LmpVideo *video;

static LmpBox
true_box (gint64 number)
{
  return (LmpBox){ 12 + SPEED * MIN (number, FRAMES - number), 40, SIDE, SIDE };
}

static LmpFrame *
draw (gint64 number)
{
  LmpFrame *frame = lmp_frame_new (LMP_PIXELS_GREY, WIDTH, HEIGHT);
  LmpBox box = true_box (number);

  for (int y = 0; y < HEIGHT; y++) {
    for (int x = 0; x < WIDTH; x++) {
      guint cell = (int) (x - box.x) / CELL * 5 + (int) (y - box.y) / CELL + 1;
      frame->planes[0][y * WIDTH + x] = lmp_box_contains (&box, x + 0.5, y + 0.5)
                                            ? cell * cell * 2654435761u >> 24
                                            : 120 + 10 * sin (x / 23.0) * cos (y / 17.0);
    }
  }
  return frame;
}

static void
make_video (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LmpEncoder) encoder =
      lmp_encoder_new (scratch ("fast.mp4"), &(LmpEncoderOptions){ RATE }, &error);

  for (int i = 0; i < FRAMES && error == NULL; i++) {
    g_autoptr (LmpFrame) frame = draw (i);
    lmp_encoder_write (encoder, frame, (double) i / RATE, &error);
  }
  if (error == NULL && lmp_encoder_finish (encoder, NULL, &error))
    video = lmp_video_open (scratch ("fast.mp4"), NULL, &error);
  g_assert_no_error (error);
}

static Watcher *
open_video (const char *device)
{
  LmpSessionOptions options = { LMP_SESSION_PICTURES, device };

  return watcher_new (lmp_session_new_for_video (video, &options));
}

/* With target 1 on the square, paused on frame 0. */
static Watcher *
open_with_target (void)
{
  Watcher *w = open_video (NULL);
  LmpBox box = true_box (0);

  lmp_session_place (w->session, NULL, 0, &box);
  WAIT_UNTIL (w->placed == 1);
  return w;
}

static void
play_to_end (Watcher *w)
{
  lmp_session_play (w->session);
  WAIT_UNTIL (watcher_get_number (w) == FRAMES - 1 && !w->status->playing);
}

/* The box of the frame before, or after, would be SPEED pixels off. */
static void
assert_on_square (const LmpUpdate *update, guint id)
{
  const LmpResult *result = find_target (update, id);

  g_assert_nonnull (result);
  g_assert_cmpint (result->state, !=, LMP_STATE_LOST);
  g_assert_cmpfloat_with_epsilon (result->box.x + result->box.w / 2,
                                  true_box (update->frame->number).x + SIDE / 2.0, SPEED / 2.0);
}

static void
test_fast_motion (void)
{
  g_autoptr (Watcher) w = open_with_target ();
  guint first = w->updates->len - 1;
  gint64 before = 0;

  g_assert_cmpint (watcher_get_number (w), ==, 0);
  lmp_session_log (w->session, scratch ("rows.csv"));
  play_to_end (w);
  for (guint i = first; i < w->updates->len; i++) {
    const LmpUpdate *update = w->updates->pdata[i];
    g_assert_cmpint (update->frame->number - before, <=, 1);
    g_assert_cmpuint (g_bytes_get_size (update->picture), ==, 4 * WIDTH * HEIGHT);
    assert_on_square (update, 1);
    before = update->frame->number;
  }

  g_autofree char *text = NULL;
  lmp_session_log (w->session, NULL);
  WAIT_UNTIL (w->saved->len == 1);
  g_file_get_contents (scratch ("rows.csv"), &text, NULL, NULL);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), ==, FRAMES);
  for (int i = 1; i < FRAMES; i++) {
    g_auto (GStrv) fields = g_strsplit (lines[i], ",", -1);
    g_assert_cmpfloat (g_ascii_strtod (fields[0], NULL), ==, i);
    g_assert_cmpfloat_with_epsilon (g_ascii_strtod (fields[3], NULL), true_box (i).x, SPEED / 2.0);
  }

  lmp_session_play (w->session);
  WAIT_UNTIL (watcher_get_number (w) < FRAMES - 1);
}

static void
test_box_on_old_frame (void)
{
  g_autoptr (Watcher) w = open_with_target ();
  g_autoptr (LmpFrame) seen = lmp_video_read (video, 3, NULL, NULL);
  LmpBox box = true_box (3);

  for (int i = 0; i < 20; i++)
    lmp_session_step (w->session, 1);
  WAIT_UNTIL (watcher_get_number (w) == 20);
  assert_on_square (w->last, 1);

  lmp_session_remove (w->session, 1);
  lmp_session_place (w->session, seen, 0, &box);
  WAIT_UNTIL (w->placed == 2);
  g_assert_cmpint (watcher_get_number (w), ==, 20);
  assert_on_square (w->last, 2);
}

static void
test_boxes_while_compiling (void)
{
  g_autoptr (LmpFrame) seen = lmp_video_read (video, 0, NULL, NULL);
  g_autoptr (Watcher) w = open_video (NULL);
  LmpBox box = true_box (0);

  lmp_session_place (w->session, seen, 0, &box);
  lmp_session_place (w->session, seen, 0, &(LmpBox){ 200, 5, 20, 20 });
  lmp_session_remove (w->session, 2);
  play_to_end (w);
  WAIT_UNTIL (w->placed > 0 && is_tracked (w->last, 1));
  g_assert_cmpuint (w->last->results->len, ==, 1);
  assert_on_square (w->last, 1);
}

static void
test_fifty_boxes (void)
{
  g_autoptr (Watcher) w = open_with_target ();
  guint buffers = 0;

  for (guint id = 2; id <= 51; id++) {
    gint64 number = watcher_get_number (w);
    LmpBox box = true_box (number);

    lmp_session_remove (w->session, id - 1);
    lmp_session_place (w->session, w->last->frame, 0, &box);
    lmp_session_play (w->session);
    WAIT_UNTIL (w->placed == id && find_target (w->last, id) && watcher_get_number (w) != number);
    /* Past the end it plays from the start, where the square has to be found first. */
    if (watcher_get_number (w) > number)
      assert_on_square (w->last, id);
    g_assert_cmpuint (w->last->results->len, ==, 1);
    if (id == 10)
      buffers = lmp_buffer_count_live ();
  }
  g_assert_cmpuint (lmp_buffer_count_live (), <, 2 * buffers);
  g_assert_cmpuint (w->failures->len, ==, 0);
}

static void
test_seek (void)
{
  g_autoptr (Watcher) w = open_with_target ();

  lmp_session_play (w->session);
  WAIT_UNTIL (watcher_get_number (w) >= 3);
  guint before = w->updates->len;
  lmp_session_pause (w->session);
  lmp_session_seek (w->session, 10);
  lmp_session_seek (w->session, 50);
  WAIT_UNTIL (w->updates->len > before);
  g_assert_cmpint (watcher_get_number (w), ==, 50);
  g_assert_true (w->last->jumped);

  lmp_session_step (w->session, -1);
  WAIT_UNTIL (watcher_get_number (w) == 49);
  g_assert_false (w->last->jumped);
  lmp_session_seek (w->session, 1000);
  WAIT_UNTIL (watcher_get_number (w) == FRAMES - 1);

  before = w->updates->len;
  for (int number = 20; number <= 40; number += 10)
    lmp_session_scrub (w->session, number);
  WAIT_UNTIL (watcher_get_number (w) == 40);
  g_assert_cmpuint (w->updates->len, ==, before + 2);
  g_assert_cmpint (((LmpUpdate *) w->updates->pdata[before])->frame->number, ==, 20);
}

static void
test_step_back_while_playing (void)
{
  g_autoptr (Watcher) w = open_with_target ();

  lmp_session_play (w->session);
  WAIT_UNTIL (watcher_get_number (w) >= 3);
  gint64 shown = watcher_get_number (w);
  /* The thread goes on to the next frame meanwhile, and the main loop does not hear of it. */
  g_usleep (G_USEC_PER_SEC / 4);
  lmp_session_step (w->session, -1);
  WAIT_UNTIL (watcher_get_number (w) == shown - 1);
  g_assert_false (w->last->jumped);
  assert_on_square (w->last, 1);
}

static void
test_without_device (void)
{
  g_autoptr (Watcher) w = open_video ("no such device");

  play_to_end (w);
  WAIT_UNTIL (w->status->engine == LMP_ENGINE_FAILED);
  lmp_session_place (w->session, w->last->frame, 0, &(LmpBox){ 10, 10, 30, 30 });
  WAIT_UNTIL (w->failures->len == 1);
  g_assert_cmpstr (((GError *) w->failures->pdata[0])->message, ==,
                   w->status->engine_error->message);
}

static GArray *
fetch_samples (Watcher *w, guint id)
{
  g_autoptr (GAsyncResult) result = NULL;

  lmp_session_fetch_samples (w->session, id, NULL, keep_result, &result);
  WAIT_UNTIL (result != NULL);
  return lmp_session_fetch_samples_finish (w->session, result, NULL);
}

static void
test_inspect (void)
{
  g_autoptr (Watcher) w = open_with_target ();
  g_autoptr (GAsyncResult) result = NULL;

  lmp_session_freeze (w->session, 1, TRUE);
  lmp_session_explain (w->session, 1);
  guint revision = find_target (w->last, 1)->revision;
  play_to_end (w);
  g_assert_cmpuint (find_target (w->last, 1)->revision, ==, revision);
  g_assert_cmpuint (w->last->frozen->len, ==, 1);
  g_assert_nonnull (w->last->insight);

  g_autoptr (GArray) samples = fetch_samples (w, 1);
  lmp_session_forget_sample (w->session, 1,
                             g_array_index (samples, LmpSample, samples->len - 1).serial);
  g_autoptr (GArray) fewer = fetch_samples (w, 1);
  g_assert_cmpuint (fewer->len, ==, samples->len - 1);
  g_assert_null (fetch_samples (w, 9));

  lmp_session_fetch_cascade (w->session, 1, NULL, keep_result, &result);
  WAIT_UNTIL (result != NULL);
  g_autoptr (LmpCascade) cascade = lmp_session_fetch_cascade_finish (w->session, result, NULL);
  g_assert_nonnull (cascade);
}

static void
test_files (void)
{
  g_autoptr (Watcher) w = open_with_target ();

  lmp_session_snapshot (w->session, w->last->frame, scratch ("shot.png"));
  lmp_session_save_target (w->session, 1, scratch ("square.target"));
  WAIT_UNTIL (w->saved->len == 2);
  g_autoptr (LmpFrame) shot = lmp_picture_load (scratch ("shot.png"), NULL);
  g_assert_cmpint (shot->width, ==, WIDTH);

  lmp_session_load_target (w->session, scratch ("shot.png"));
  lmp_session_log (w->session, scratch ("no/such/rows.csv"));
  lmp_session_place (w->session, w->last->frame, 0, &(LmpBox){ 5, 5, 1, 1 });
  WAIT_UNTIL (w->failures->len == 3);

  lmp_session_remove (w->session, 1);
  lmp_session_load_target (w->session, scratch ("square.target"));
  WAIT_UNTIL (w->placed == 2);
  play_to_end (w);
  g_assert_cmpuint (w->last->results->len, ==, 1);
  assert_on_square (w->last, g_array_index (w->last->results, LmpResult, 0).id);
}

static void
test_close_at_once (void)
{
  g_autoptr (GAsyncResult) result = NULL;
  Watcher *w = open_video (NULL);

  lmp_session_fetch_samples (w->session, 1, NULL, keep_result, &result);
  watcher_free (w);
  WAIT_UNTIL (result != NULL);
  g_assert_true (g_task_had_error (G_TASK (result)));
  g_assert_cmpuint (lmp_buffer_count_live (), ==, 0);
}

static gboolean
draw_slowly (gpointer unused)
{
  g_usleep (G_TIME_SPAN_MILLISECOND);
  return G_SOURCE_CONTINUE;
}

static void
test_beside_an_animation (void)
{
  guint redraw = g_idle_add_full (G_PRIORITY_HIGH_IDLE + 20, draw_slowly, NULL, NULL);
  g_autoptr (Watcher) w = open_video (NULL);

  WAIT_UNTIL (w->last != NULL);
  g_source_remove (redraw);
}

static void
test_hiding (void)
{
  g_autoptr (Watcher) w = open_with_target ();

  lmp_session_hide (w->session, 1, TRUE);
  for (int i = 0; i < 10; i++)
    lmp_session_step (w->session, 1);
  WAIT_UNTIL (watcher_get_number (w) == 10);
  g_assert_cmpuint (w->last->results->len, ==, 0);

  lmp_session_hide (w->session, 1, FALSE);
  WAIT_UNTIL (w->last->results->len == 1);
  assert_on_square (w->last, 1);
}

static void
test_backwards (void)
{
  g_autoptr (Watcher) w = open_video (NULL);
  LmpBox box = true_box (FRAMES - 1);

  /* From frame 0 it goes round to the end. */
  lmp_session_set_speed (w->session, 4);
  lmp_session_play_backwards (w->session);
  g_assert_true (lmp_session_is_playing_backwards (w->session));
  WAIT_UNTIL (w->updates->len >= FRAMES && !w->status->playing);
  g_assert_cmpint (watcher_get_number (w), ==, 0);

  lmp_session_seek (w->session, FRAMES - 1);
  lmp_session_place (w->session, NULL, 0, &box);
  WAIT_UNTIL (w->placed == 1);
  guint first = w->updates->len;
  gint64 before = FRAMES - 1;
  lmp_session_play_backwards (w->session);
  WAIT_UNTIL (watcher_get_number (w) == 0 && !w->status->playing);
  for (guint i = first; i < w->updates->len; i++) {
    const LmpUpdate *update = w->updates->pdata[i];

    g_assert_true (update->frame->number == before || update->frame->number == before - 1);
    assert_on_square (update, 1);
    before = update->frame->number;
  }
  play_to_end (w);
}

static void
test_slow_pace (void)
{
  LmpPacer pacer = { .speed = -0.125 };
  gint64 first = lmp_pacer_get_due (&pacer, 10);

  g_assert_cmpint (lmp_pacer_get_due (&pacer, 9) - first, ==, 8 * G_USEC_PER_SEC);
}

/* Few of these steps are ever shown. */
static void
test_trace_is_whole (void)
{
  g_autoptr (Watcher) w = open_with_target ();
  gint64 next = 1;

  for (int i = 0; i < 40; i++) {
    lmp_session_step (w->session, 1);
    g_thread_yield ();
  }
  WAIT_UNTIL (watcher_get_number (w) == 40);
  g_assert_cmpuint (w->updates->len, <, 20);
  for (guint i = 0; i < w->updates->len; i++) {
    const GArray *trace = ((LmpUpdate *) w->updates->pdata[i])->trace;

    for (guint j = 0; j < trace->len; j++) {
      const LmpTraceEntry *entry = &g_array_index (trace, LmpTraceEntry, j);

      if (entry->kind == LMP_TRACE_RESULT)
        g_assert_cmpint (entry->frame, ==, next++);
      g_assert_cmpfloat_with_epsilon (entry->result.box.x, true_box (entry->frame).x, SPEED / 2.0);
    }
  }
  g_assert_cmpint (next, ==, 41);
}

static void
test_ids_give_way (void)
{
  g_autoptr (Watcher) w = open_with_target ();

  lmp_session_freeze (w->session, 1, TRUE);
  lmp_session_reserve_ids (w->session, 7);
  lmp_session_vacate (w->session, 1);
  WAIT_UNTIL (find_target (w->last, 7) != NULL);
  lmp_session_step (w->session, 1);
  WAIT_UNTIL (watcher_get_number (w) == 1);
  g_assert_cmpuint (w->last->results->len, ==, 1);
  g_assert_cmpuint (g_array_index (w->last->frozen, guint, 0), ==, 7);
  assert_on_square (w->last, 7);
}

static void
test_positions (void)
{
  static const struct {
    const char *text;
    gint64 frame; /* -1 if it is refused */
  } cases[] = {
    { "0", 0 },       { " 63 ", 63 },
    { "007", 7 },     { "0.25", 25 },
    { ".255", 25 },   { "0,3 s", 30 },
    { "0s", 0 },      { "0:00.5", 50 },
    { "0:00,1", 10 }, { "0:00:00.2", 20 },
    { "0.64", 63 },   { "64", -1 },
    { "0.65", -1 },   { "1:00", -1 },
    { "", -1 },       { "-1", -1 },
    { "0,200", -1 },  { "0:75", -1 },
    { "1e1", -1 },    { "ten", -1 },
    { "\xff", -1 },   { "99999999999999999999", -1 },
  };
  g_autofree char *long_time = lmp_position_format_time (3599.9996);
  gint64 frame;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    gboolean read = lmp_position_parse (video, cases[i].text, &frame, &error);

    g_assert_cmpint (read ? frame : -1, ==, cases[i].frame);
    g_assert_true (read == (error == NULL));
  }
  for (gint64 number = 0; number < FRAMES; number++) {
    g_autofree char *shown = lmp_position_format_time (lmp_video_get_time (video, number));

    g_assert_true (lmp_position_parse (video, shown, &frame, NULL));
    g_assert_cmpint (frame, ==, number);
  }
  g_assert_cmpstr (long_time, ==, "1:00:00.000");
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  make_video ();
  g_test_add_func ("/session/fast-motion", test_fast_motion);
  g_test_add_func ("/session/box-on-old-frame", test_box_on_old_frame);
  g_test_add_func ("/session/boxes-while-compiling", test_boxes_while_compiling);
  g_test_add_func ("/session/fifty-boxes", test_fifty_boxes);
  g_test_add_func ("/session/seek", test_seek);
  g_test_add_func ("/session/step-back-while-playing", test_step_back_while_playing);
  g_test_add_func ("/session/without-device", test_without_device);
  g_test_add_func ("/session/inspect", test_inspect);
  g_test_add_func ("/session/files", test_files);
  g_test_add_func ("/session/hiding", test_hiding);
  g_test_add_func ("/session/backwards", test_backwards);
  g_test_add_func ("/session/slow-pace", test_slow_pace);
  g_test_add_func ("/session/trace-is-whole", test_trace_is_whole);
  g_test_add_func ("/session/ids-give-way", test_ids_give_way);
  g_test_add_func ("/session/positions", test_positions);
  g_test_add_func ("/session/beside-an-animation", test_beside_an_animation);
  g_test_add_func ("/session/close-at-once", test_close_at_once);

  int status = finish_tests ();
  lmp_video_free (video);
  return status;
}
