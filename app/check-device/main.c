/* limpet-check-device [PLATFORM DEVICE]: loads the drivers, and then builds every program on that
 * device and checks its results. core/compute/trial.c runs it. The last line of its output is the
 * number of an LmpOutcome; an exit status would not reach a program that ignores SIGCHLD. What it
 * prints as errors is for bug reports, and is not translated. */
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/check-device/exercises.h"
#include "core/compute/exclusion.h"
#include "core/compute/kernels.h"
#include "core/compute/trial.h"

#define UNSEEN (LMP_OUTCOME_PASSED - 1) /* the child's status if it has no such device */
#define MAX_COMPILERS 4
#define STEP_SECONDS 300 /* for one program or exercise, so that a slow device still passes */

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
  alarm (STEP_SECONDS);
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
    alarm (STEP_SECONDS);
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

/* The child's part, which gives its exit status. It ends with its parent, or else in time, and a
 * crash leaves no core file. In a group of its own it is not stopped by Ctrl+Z, after which it
 * would seem to have hung. */
static int
try_device (int argc, char **argv)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
  setpgid (0, 0);
  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0 });
  dup2 (STDERR_FILENO, STDOUT_FILENO);
  alarm (STEP_SECONDS);

  lmp_drivers_allow_exclusion ();
  g_autoptr (GArray) devices = lmp_device_list (NULL);
  if (argc != 3)
    return LMP_OUTCOME_PASSED;
  for (guint i = 0; devices != NULL && i < devices->len; i++) {
    const LmpDevice *device = &g_array_index (devices, LmpDevice, i);

    if (g_str_equal (device->platform, argv[1]) && g_str_equal (device->name, argv[2]))
      return check (device);
  }
  puts ("The check does not see this device");
  return UNSEEN;
}

static LmpOutcome
read_status (int status)
{
  /* A compiler may give up with exit(). */
  if (WIFEXITED (status)) {
    int code = WEXITSTATUS (status);

    if (code == UNSEEN)
      return LMP_OUTCOME_UNKNOWN;
    return code >= LMP_OUTCOME_PASSED && code <= LMP_OUTCOME_UNFINISHED ? code
                                                                        : LMP_OUTCOME_CRASHED;
  }
  switch (WTERMSIG (status)) {
  case SIGALRM:
    return LMP_OUTCOME_HUNG;
  case SIGSEGV:
  case SIGBUS:
  case SIGILL:
  case SIGFPE:
  case SIGABRT:
  case SIGTRAP:
    return LMP_OUTCOME_CRASHED;
  default: /* from the user, or for lack of memory */
    return LMP_OUTCOME_UNFINISHED;
  }
}

int
main (int argc, char **argv)
{
  sigset_t none;
  int status;

  /* Signals that the caller blocks or ignores would stay so. */
  sigemptyset (&none);
  sigprocmask (SIG_SETMASK, &none, NULL);
  signal (SIGALRM, SIG_DFL);
  signal (SIGCHLD, SIG_DFL);
  prctl (PR_SET_PDEATHSIG, SIGKILL);
  setvbuf (stdout, NULL, _IONBF, 0);

  /* Only the last line counts. */
  printf ("%d\n", LMP_OUTCOME_INTERRUPTED);
  pid_t child = fork ();
  if (child == 0)
    return try_device (argc, argv);
  gboolean has_run = child > 0 && TEMP_FAILURE_RETRY (waitpid (child, &status, 0)) >= 0;
  printf ("%d\n", has_run ? read_status (status) : LMP_OUTCOME_UNFINISHED);
  return EXIT_SUCCESS;
}
