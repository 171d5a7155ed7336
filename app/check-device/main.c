/* limpet-check-device [PLATFORM DEVICE]: loads the drivers, and then builds every program on that
 * device and checks its results. core/compute/trial.c runs it, and its exit status is an
 * LmpOutcome. What it prints is for bug reports, and is not translated. */
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "app/check-device/exercises.h"
#include "core/compute/kernels.h"
#include "core/compute/trial.h"

#define MAX_COMPILERS 4

typedef struct {
  const LmpDevice *device;
  int outcome; /* atomic */
} Build;

static void
build_program (gpointer path, gpointer data)
{
  Build *build = data;
  g_autoptr (GError) error = NULL;

  if (g_atomic_int_get (&build->outcome) != LMP_OUTCOME_PASSED)
    return;
  g_autoptr (LmpQueue) queue = lmp_queue_new (build->device, LMP_QUEUE_DEFAULT, &error);
  const char *log = queue != NULL ? lmp_queue_build (queue, path) : NULL;
  if (queue != NULL && lmp_queue_finish (queue, &error))
    return;
  printf ("%s: %s\n", (const char *) path, log != NULL ? log : error->message);
  g_atomic_int_set (&build->outcome,
                    log != NULL ? LMP_OUTCOME_NOT_COMPILED : LMP_OUTCOME_UNFINISHED);
}

static LmpOutcome
build_programs (const LmpDevice *device)
{
  g_autoptr (GPtrArray) paths = lmp_kernels_list_programs ();
  Build build = { device, LMP_OUTCOME_PASSED };
  GThreadPool *compilers = g_thread_pool_new (
      build_program, &build, MIN (g_get_num_processors (), MAX_COMPILERS), TRUE, NULL);

  for (guint i = 0; i < paths->len; i++)
    g_thread_pool_push (compilers, paths->pdata[i], NULL);
  g_thread_pool_free (compilers, FALSE, TRUE);
  return build.outcome;
}

static LmpOutcome
check (const LmpDevice *device)
{
  g_autoptr (GError) error = NULL;
  /* While this queue lives, so do the programs that the others build. */
  g_autoptr (LmpQueue) queue = lmp_queue_new (device, LMP_QUEUE_DEFAULT, &error);
  LmpOutcome outcome = queue != NULL ? build_programs (device) : LMP_OUTCOME_UNFINISHED;

  for (const LmpExercise *each = lmp_exercises; each->name != NULL && outcome == LMP_OUTCOME_PASSED;
       each++) {
    printf ("%s: ", each->name);
    if (!each->is_right (queue))
      outcome = LMP_OUTCOME_WRONG;
    if (!lmp_queue_finish (queue, &error))
      outcome = LMP_OUTCOME_UNFINISHED;
    else
      puts (outcome == LMP_OUTCOME_PASSED ? "right" : "wrong");
  }
  if (error != NULL)
    puts (error->message);
  return outcome;
}

int
main (int argc, char **argv)
{
  sigset_t none;

  /* It ends with whoever waits for it, or else in time, and a crash leaves no core file. */
  sigemptyset (&none);
  sigprocmask (SIG_SETMASK, &none, NULL);
  signal (SIGALRM, SIG_DFL);
  alarm (LMP_TRIAL_SECONDS);
  prctl (PR_SET_PDEATHSIG, SIGKILL);
  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0 });
  setvbuf (stdout, NULL, _IONBF, 0);

  g_autoptr (GArray) devices = lmp_device_list (NULL);
  if (argc != 3)
    return LMP_OUTCOME_PASSED;
  for (guint i = 0; devices != NULL && i < devices->len; i++) {
    const LmpDevice *device = &g_array_index (devices, LmpDevice, i);

    if (g_str_equal (device->platform, argv[1]) && g_str_equal (device->name, argv[2]))
      return check (device);
  }
  return LMP_OUTCOME_UNFINISHED;
}
