/* For the benchmark: prints the milliseconds from each change of a setting to the lab's answer. */
#include <stdlib.h>

#include "core/jobs/tuning/lab.h"
#include "core/media/picture.h"

#define ROUNDS 15

static void
on_answered (LmpLab *lab, const LmpAnswer *answer, gpointer unused)
{
  g_assert_no_error (answer->error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LmpSetting) first = lmp_setting_new ("frontalface_default");
  g_autoptr (LmpFrame) frame = argc == 2 ? lmp_picture_load (argv[1], &error) : NULL;

  if (frame == NULL || !lmp_setting_load (first, &error)) {
    g_printerr ("%s\n", error != NULL ? error->message : "Usage: rescan PICTURE");
    return EXIT_FAILURE;
  }

  g_autoptr (LmpUpdate) update = lmp_update_new (frame);
  g_autoptr (LmpLab) lab = lmp_lab_new (NULL);
  g_signal_connect (lab, "answered", G_CALLBACK (on_answered), NULL);
  for (int round = 0; round <= ROUNDS; round++) {
    g_autoptr (LmpSetting) setting = lmp_setting_copy (first);
    gint64 start = g_get_monotonic_time ();

    /* A size that leaves no scale out, but makes the detector plan afresh. */
    setting->options.min_width = round;
    lmp_lab_ask (lab, &(LmpQuestion){ update, { setting }, .heat = TRUE });
    while (lmp_lab_is_busy (lab))
      g_main_context_iteration (NULL, TRUE);
    /* The first round compiles the kernels. */
    if (round > 0)
      g_print ("%.1f\n", (double) (g_get_monotonic_time () - start) / G_TIME_SPAN_MILLISECOND);
  }
  return EXIT_SUCCESS;
}
