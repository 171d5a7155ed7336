/* Tracking a range in the background, as the Annotate view does. */
#include <glib/gstdio.h>

#include "core/jobs/tracking/range.h"

#define WIDTH 160
#define HEIGHT 96
#define PATCH 32
#define FRAMES 40
#define GONE_FROM 30

static LmpVideo *video;

typedef struct {
  GArray *findings;
  GCancellable *cancellable;
  gint64 done, last;
  GError *error;
  gboolean ended;
} Run;

static void
clear_run (Run *run)
{
  g_array_unref (run->findings);
  g_clear_error (&run->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, clear_run)

static LmpBox
truth (gint64 frame)
{
  return (LmpBox){ 20 + 2 * frame, 30, PATCH, PATCH };
}

/* A chequered patch moves over grey, and then is gone. */
static char *
make_video (void)
{
  g_autoptr (GString) data = g_string_new ("YUV4MPEG2 W160 H96 F25:1 Cmono\n");
  char *path;

  for (int frame = 0; frame < FRAMES; frame++) {
    g_string_append (data, "FRAME\n");
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
      guint x = i % WIDTH - (int) truth (frame).x, y = i / WIDTH - (int) truth (frame).y;
      gboolean inside = frame < GONE_FROM && x < PATCH && y < PATCH;
      g_string_append_c (data, inside ? ((x / 5 + 1) * (y / 6 + 3) * 2654435761U) >> 24 : 128);
    }
  }
  g_close (g_file_open_tmp ("limpet-XXXXXX.y4m", &path, NULL), NULL);
  g_assert_true (g_file_set_contents (path, data->str, data->len, NULL));
  return path;
}

static void
on_found (const GArray *findings, gint64 done, gint64 total, gpointer data)
{
  Run *run = data;

  g_assert_false (run->ended || g_cancellable_is_cancelled (run->cancellable));
  g_assert_true (run->done <= done && done <= total);
  run->done = done;
  g_array_append_vals (run->findings, findings->data, findings->len);
}

static void
on_done (GObject *source, GAsyncResult *result, gpointer data)
{
  Run *run = data;

  lmp_range_track_finish (result, &run->last, &run->error);
  run->ended = TRUE;
}

static Run
track (LmpRangeRequest request, const LmpPlacement *boxes, guint count, GCancellable *cancellable)
{
  Run run = { g_array_new (FALSE, FALSE, sizeof (LmpFinding)), cancellable };
  GArray *placements = g_array_new (FALSE, FALSE, sizeof (LmpPlacement));

  request.placements = g_array_append_vals (placements, boxes, count);
  lmp_range_track_async (video, &request, NULL, NULL, cancellable, on_found, on_done, &run);
  g_array_unref (placements);
  while (!run.ended)
    g_main_context_iteration (NULL, TRUE);
  return run;
}

static const LmpFinding *
finding (const Run *run, guint index)
{
  g_assert_cmpuint (index, <, run->findings->len);
  return &g_array_index (run->findings, LmpFinding, index);
}

static void
test_backwards_under_its_id (void)
{
  g_auto (Run) run =
      track ((LmpRangeRequest){ 20, 5 }, &(LmpPlacement){ 20, 7, truth (20) }, 1, NULL);

  g_assert_no_error (run.error);
  g_assert_true (run.last == 5 && run.done == 16 && run.findings->len == 16);
  for (guint i = 0; i < 16; i++) {
    LmpBox expected = truth (20 - i);

    g_assert_true (finding (&run, i)->frame == 20 - i && finding (&run, i)->result.id == 7);
    g_assert_cmpfloat (lmp_box_overlap (&finding (&run, i)->result.box, &expected), >, 0.7);
  }
}

static void
test_boxes_on_the_way (void)
{
  const LmpBox corrected = { 28, 26, 40, 40 };
  const LmpPlacement boxes[] = {
    { 6, 1, corrected },
    { 8, 2, truth (8) },
    { 3, 1, { 5, 5, 1, 1 } },
    { 0, 1, truth (0) },
  };
  g_auto (Run) run = track ((LmpRangeRequest){ 0, 9 }, boxes, G_N_ELEMENTS (boxes), NULL);

  g_assert_no_error (run.error);
  g_assert_cmpuint (run.findings->len, ==, 10 + 2);
  g_assert_cmpfloat (finding (&run, 3)->result.box.w, >, PATCH - 4);
  g_assert_cmpmem (&finding (&run, 6)->result.box, sizeof (LmpBox), &corrected, sizeof (LmpBox));
  g_assert_cmpfloat (finding (&run, 7)->result.box.w, >, PATCH + 4);
  g_assert_true (finding (&run, 9)->frame == 8 && finding (&run, 9)->result.id == 2);
}

static void
test_learns_from_boxes_elsewhere (void)
{
  const LmpPlacement boxes[] = { { 10, 1, truth (10) },
                                 { 2, 1, { 20, 22, 44, 44 } },
                                 { 2, 2, truth (2) } };
  g_auto (Run) plain = track ((LmpRangeRequest){ 10, 10 }, boxes, 1, NULL);
  g_auto (Run) taught = track ((LmpRangeRequest){ 10, 10 }, boxes, 3, NULL);

  g_assert_cmpuint (taught.findings->len, ==, 1);
  g_assert_cmpuint (finding (&taught, 0)->result.positives, >,
                    finding (&plain, 0)->result.positives);
}

static void
test_pauses_in_doubt (void)
{
  g_auto (Run) run = track ((LmpRangeRequest){ 25, FRAMES - 1, .pause_in_doubt = TRUE },
                            &(LmpPlacement){ 25, 1, truth (25) }, 1, NULL);

  g_assert_no_error (run.error);
  g_assert_cmpint (run.last, ==, GONE_FROM);
}

static void
test_failure_keeps_the_results (void)
{
  g_auto (Run) run = track ((LmpRangeRequest){ FRAMES - 2, FRAMES + 5 },
                            &(LmpPlacement){ FRAMES - 2, 1, truth (0) }, 1, NULL);

  g_assert_error (run.error, LMP_ERROR, LMP_ERROR_INVALID);
  g_assert_true (run.last == FRAMES - 1 && run.findings->len == 2);
}

static void
test_cancelled (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  g_cancellable_cancel (cancellable);
  g_auto (Run) run = track ((LmpRangeRequest){ 0, FRAMES - 1 }, &(LmpPlacement){ 0, 1, truth (0) },
                            1, cancellable);
  g_assert_error (run.error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_true (run.last == -1 && run.findings->len == 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/range/backwards-under-its-id", test_backwards_under_its_id);
  g_test_add_func ("/range/boxes-on-the-way", test_boxes_on_the_way);
  g_test_add_func ("/range/learns-from-boxes-elsewhere", test_learns_from_boxes_elsewhere);
  g_test_add_func ("/range/pauses-in-doubt", test_pauses_in_doubt);
  g_test_add_func ("/range/failure-keeps-the-results", test_failure_keeps_the_results);
  g_test_add_func ("/range/cancelled", test_cancelled);

  g_autofree char *path = make_video ();
  video = lmp_video_open (path, NULL, NULL);
  int status = g_test_run ();
  lmp_video_free (video);
  g_remove (path);
  return status;
}
