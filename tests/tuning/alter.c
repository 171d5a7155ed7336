/* For test_alter.py: saves a picture as the Tune view would alter it, turned about its middle. */
#include <stdlib.h>

#include "core/jobs/tuning/alteration.h"
#include "core/media/picture.h"

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  if (argc != 7) {
    g_printerr ("Usage: alter PICTURE OUTPUT BLUR DIMMING EQUALISE ANGLE\n");
    return EXIT_FAILURE;
  }

  LmpAlteration alteration = { g_ascii_strtod (argv[3], NULL), g_ascii_strtod (argv[4], NULL),
                               g_str_equal (argv[5], "True"), g_ascii_strtod (argv[6], NULL) };
  g_autoptr (LmpQueue) queue = lmp_queue_open (NULL, LMP_QUEUE_DEFAULT, &error);
  g_assert_no_error (error);
  g_autoptr (LmpFrame) frame = lmp_picture_load (argv[1], &error);
  g_assert_no_error (error);
  lmp_alteration_pivot_on (&alteration, &alteration, frame, &(LmpBox){ 0 });
  g_autoptr (LmpFrame) altered = lmp_alteration_apply (&alteration, queue, frame, &error);
  g_assert_no_error (error);
  lmp_picture_save (altered, argv[2], NULL, &error);
  g_assert_no_error (error);
  return EXIT_SUCCESS;
}
