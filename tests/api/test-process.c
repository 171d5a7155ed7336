/* The library leaves the process as it finds it. This is a program of its own, since a driver does
 * its worst only as it starts. */
#include <libavutil/log.h>
#include <libintl.h>
#include <libxml/parser.h>
#include <locale.h>
#include <signal.h>
#include <sys/stat.h>

#include "tests/api/samples.h"

static void
on_signal (int number)
{
}

static void
on_xml_error (void *context, xmlError *problem)
{
}

static char *
describe_process (void)
{
  GString *text = g_string_new (NULL);
  g_auto (GStrv) variables = g_get_environ ();
  g_autofree char *environment = g_strjoinv (" ", variables), *folder = g_get_current_dir ();
  GLogFunc logger = g_log_set_default_handler (NULL, NULL);
  mode_t mask = umask (0);
  sigset_t blocked;
  stack_t stack;

  umask (mask);
  g_log_set_default_handler (logger, NULL);
  pthread_sigmask (SIG_SETMASK, NULL, &blocked);
  sigaltstack (NULL, &stack);
  for (int number = 1; number < 32; number++) {
    struct sigaction action;

    sigaction (number, NULL, &action);
    g_string_append_printf (text, "signal %d: %p %d\n", number, action.sa_handler,
                            sigismember (&blocked, number));
  }
  g_string_append_printf (text, "stack %p, umask %o, folder %s, name %s\n", stack.ss_sp, mask,
                          folder, g_get_prgname ());
  g_string_append_printf (text, "locale %s, domain %s, environment %x\n", setlocale (LC_ALL, NULL),
                          textdomain (NULL), g_str_hash (environment));
  g_string_append_printf (text, "GLib %p, FFmpeg %d, libxml2 %p %p, random %u\n", logger,
                          av_log_get_level (), xmlStructuredError, xmlStructuredErrorContext,
                          g_random_int ());
  return g_string_free (text, FALSE);
}

static void
use_everything (void)
{
  g_autofree char *clip = sample_video (3), *saved = sample_path ("square.target");
  g_autoptr (LimpetVideo) video = limpet_video_open (clip, NULL, NULL);
  g_autoptr (LimpetFrame) read = limpet_video_read (video, 1, NULL, NULL), own = sample_frame (10);
  g_autoptr (LimpetDetector) detector =
      limpet_detector_new_for_cascade ("frontalface_default", NULL, NULL, NULL);
  g_autoptr (GPtrArray) found = limpet_detector_detect (detector, read, NULL);
  g_autoptr (LimpetTracker) tracker = limpet_tracker_new (NULL, NULL);

  g_assert_nonnull (found);
  g_assert_true (limpet_tracker_update (tracker, own, NULL));
  g_assert_cmpuint (limpet_tracker_add (tracker, 10, 24, 24, 24, NULL), ==, 1);
  g_assert_true (limpet_tracker_find (tracker, detector, NULL));
  g_assert_true (limpet_tracker_update (tracker, own, NULL));
  g_assert_true (limpet_tracker_save_target (tracker, 1, saved, NULL));
  g_assert_cmpuint (limpet_tracker_load_target (tracker, saved, NULL), ==, 2);
}

static void
test_nothing_changes (void)
{
  signal (SIGUSR1, on_signal);
  signal (SIGTERM, on_signal);
  xmlSetStructuredErrorFunc (test_nothing_changes, (xmlStructuredErrorFunc) on_xml_error);
  g_random_set_seed (1);
  g_autofree char *before = describe_process ();

  g_random_set_seed (1);
  use_everything ();
  g_autofree char *after = describe_process ();
  g_assert_cmpstr (before, ==, after);
}

int
main (int argc, char **argv)
{
  g_unsetenv ("POCL_SIGFPE_HANDLER");
  g_setenv ("LC_ALL", "C.UTF-8", TRUE); /* A call of setlocale() would then show. */
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/api/nothing-changes", test_nothing_changes);
  return g_test_run ();
}
