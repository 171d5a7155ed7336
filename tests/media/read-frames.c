/* For tests and benchmarks: read-frames pixels|times VIDEO N...
 * Reads those frames in that order with one reader. It writes their BGRX pixels, or else the
 * seconds that opening took and then each read, a line each. */
#include <libavutil/log.h>
#include <stdio.h>

#include "core/media/convert.h"
#include "core/media/video.h"

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GTimer) timer = g_timer_new ();

  g_assert (argc >= 3);
  av_log_set_level (AV_LOG_QUIET);
  gboolean timed = g_str_equal (argv[1], "times");
  g_autoptr (LmpVideo) video = lmp_video_open (argv[2], NULL, &error);
  g_assert_no_error (error);
  if (timed)
    printf ("%f\n", g_timer_elapsed (timer, NULL));

  for (int i = 3; i < argc; i++) {
    g_timer_start (timer);
    g_autoptr (LmpFrame) frame =
        lmp_video_read (video, g_ascii_strtoll (argv[i], NULL, 10), NULL, &error);
    g_assert_no_error (error);
    g_autoptr (LmpFrame) shown = lmp_frame_copy_bgrx (frame);

    if (timed)
      printf ("%f\n", g_timer_elapsed (timer, NULL));
    else
      fwrite (shown->planes[0], shown->strides[0], shown->height, stdout);
  }
  return 0;
}
