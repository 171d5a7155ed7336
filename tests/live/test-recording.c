#include <math.h>

#include "core/annotation/project/project.h"
#include "core/jobs/annotation/footage.h"
#include "core/jobs/live/commands/capture.h"
#include "core/jobs/live/commands/targets.h"
#include "core/jobs/live/recorder.h"
#include "tests/live/waiting.h"

#define SECONDS 10
#define SLOWNESS (100 * G_TIME_SPAN_MILLISECOND) /* three of the camera's frames */

/* The middle of the bright pixels. */
static LmpBox
find_ball (const LmpFrame *frame)
{
  double x_sum = 0, y_sum = 0, count = 0;

  for (int y = 0; y < frame->height; y++) {
    for (int x = 0; x < frame->width; x++) {
      gboolean bright = frame->planes[0][y * frame->strides[0] + x] > 128;
      x_sum += bright * x;
      y_sum += bright * y;
      count += bright;
    }
  }
  return (LmpBox){ x_sum / count, y_sum / count };
}

static void
dawdle (LmpSession *session, LmpUpdate *update, gpointer unused)
{
  g_usleep (SLOWNESS);
}

static gint64
find_time (const LmpVideo *video, double time)
{
  for (gint64 i = 0; i < lmp_video_get_info (video)->frames; i++)
    if (fabs (lmp_video_get_time (video, i) - time) < 0.002)
      return i;
  return -1;
}

static LmpAnnotation *
read_recording (const char *project, LmpVideo **video)
{
  g_autoptr (GError) error = NULL;
  LmpAnnotation *annotation = lmp_project_read (project, &error);

  g_assert_no_error (error);
  *video = lmp_annotation_open_video (annotation, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  return annotation;
}

static void
test_slow_tracking (void)
{
  g_autoptr (LmpSource) source =
      lmp_source_new_pipeline ("videotestsrc is-live=true pattern=ball num-buffers=300 "
                               "! video/x-raw,format=I420,width=160,height=120,framerate=30/1");
  g_autoptr (Watcher) w = watcher_new (
      lmp_session_new_for_source (source, &(LmpSessionOptions){ LMP_SESSION_SCRIPTED }));
  g_autoptr (LmpVideo) video = NULL;
  guint compared = 0;

  g_signal_connect (w->session, "updated", G_CALLBACK (dawdle), NULL);
  lmp_session_place (w->session, NULL, 0, &(LmpBox){ 56, 36, 48, 48 });
  lmp_session_record (w->session, scratch ("slow.mp4"));
  lmp_session_play (w->session);
  WAIT_UNTIL (w->saved->len == 1);
  g_assert_cmpint (w->last->dropped, >, 100);

  g_autoptr (LmpAnnotation) annotation = read_recording (w->saved->pdata[0], &video);
  const LmpTrack *track = lmp_annotation_find_track (annotation, 1);
  g_assert_cmpfloat_with_epsilon (lmp_video_get_info (video)->duration, SECONDS, 0.5);
  g_assert_cmpint (lmp_video_get_info (video)->frames, >, w->updates->len);
  g_assert_cmpint (lmp_track_get (track, 0).kind, ==, LMP_MARK_PLACED);

  /* Each box is stored with the very picture that it was found on. */
  for (guint i = 0; i < w->updates->len; i++) {
    const LmpUpdate *update = w->updates->pdata[i];
    gint64 number = find_time (video, update->frame->time);
    if (number < 0 || !is_tracked (update, 1))
      continue;

    g_autoptr (LmpFrame) frame = lmp_video_read (video, number, NULL, NULL);
    LmpBox recorded = find_ball (frame), seen = find_ball (update->frame);
    LmpMark mark = lmp_track_get (track, number);
    g_assert_cmpfloat (hypot (recorded.x - seen.x, recorded.y - seen.y), <, 0.5);
    g_assert_cmpfloat (lmp_box_overlap (&mark.box, &find_target (update, 1)->box), >, 0.999);
    compared++;
  }
  g_assert_cmpuint (compared, >, 0);
}

/* A frame a second, with a box in the lower right quarter if it is @tracked. */
static void
add (LmpRecorder *recorder, int number, int side, gboolean tracked)
{
  g_autoptr (LmpFrame) frame = lmp_frame_new (LMP_PIXELS_I420, side, side);
  g_autoptr (LmpUpdate) update = lmp_update_new (frame);
  LmpResult result = {
    1, LMP_STATE_TRACKED, { side / 2.0, side / 2.0, side / 2.0, side / 2.0 }, 1
  };

  frame->number = 100 + number;
  frame->time = 50 + number;
  g_array_append_val (update->results, result);
  lmp_recorder_add_frame (frame, TRUE, recorder);
  if (tracked)
    g_assert_true (lmp_recorder_add_results (recorder, update));
}

static void
test_gaps_and_sizes (void)
{
  LmpRecorder *recorder = lmp_recorder_new (scratch ("gaps.mkv"), 1, NULL);
  g_autoptr (LmpVideo) video = NULL;

  for (int i = 0; i <= 10; i++)
    add (recorder, i, i < 2 ? 64 : 128, i == 0 || i == 2 || i == 10);
  g_autofree char *project = lmp_recorder_finish (recorder, NULL);
  g_assert_cmpstr (project, ==, scratch ("gaps.limpet"));

  g_autoptr (LmpAnnotation) annotation = read_recording (project, &video);
  const LmpTrack *track = lmp_annotation_find_track (annotation, 1);
  g_assert_cmpint (lmp_video_get_info (video)->frames, ==, 11);
  g_assert_cmpint (lmp_track_get (track, 1).kind, ==, LMP_MARK_INTERPOLATED);
  g_assert_cmpfloat (lmp_track_get (track, 2).box.x, ==, 32);
  g_assert_cmpint (lmp_track_get (track, 6).kind, ==, LMP_MARK_ABSENT);
  g_assert_cmpint (lmp_track_get (track, 10).kind, ==, LMP_MARK_TRACKED);
}

static void
test_failure (void)
{
  g_autoptr (LmpSource) source = lmp_source_new_demo ();
  g_autoptr (Watcher) w = watcher_new (lmp_session_new_for_source (source, NULL));

  lmp_session_record (w->session, scratch ("no/such/folder.mp4"));
  WAIT_UNTIL (w->failures->len == 1 && !w->status->recording);
  g_assert_nonnull (strstr (((GError *) w->failures->pdata[0])->message, "no/such/folder."));

  gint64 number = watcher_get_number (w);
  WAIT_UNTIL (watcher_get_number (w) > number);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  g_test_add_func ("/recording/slow-tracking", test_slow_tracking);
  g_test_add_func ("/recording/gaps-and-sizes", test_gaps_and_sizes);
  g_test_add_func ("/recording/failure", test_failure);
  return finish_tests ();
}
