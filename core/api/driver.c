/* As PoCL starts, it takes over fifteen signals for itself and for LLVM, and sets a variable. A
 * program would no longer hear of SIGUSR1, nor of its own divisions by zero. Limpet's kernels need
 * none of that, and PoCL does it only once, so it can be taken back. */
#include <dlfcn.h>
#include <signal.h>

#include "core/api/private.h"

#define DRIVER_VARIABLE "HWLOC_PLUGINS_PATH"
#define STANDARD_SIGNALS 32

/* Another thread may have set a handler of its own meanwhile, which must stay. */
static gboolean
is_handled_by_driver (int number)
{
  struct sigaction action;
  Dl_info home;

  return sigaction (number, NULL, &action) == 0 &&
         dladdr ((void *) action.sa_handler, &home) != 0 &&
         (strstr (home.dli_fname, "libpocl") != NULL || strstr (home.dli_fname, "libLLVM") != NULL);
}

LmpQueue *
lmp_api_open_queue (const char *device, GError **error)
{
  static GMutex lock;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  gboolean had_variable = g_getenv (DRIVER_VARIABLE) != NULL;
  struct sigaction actions[STANDARD_SIGNALS];
  stack_t stack;

  for (int number = 1; number < STANDARD_SIGNALS; number++)
    sigaction (number, NULL, &actions[number]);
  sigaltstack (NULL, &stack);

  LmpQueue *queue = lmp_queue_open (device, LMP_QUEUE_DEFAULT, error);

  for (int number = 1; number < STANDARD_SIGNALS; number++)
    if (is_handled_by_driver (number))
      sigaction (number, &actions[number], NULL);
  sigaltstack (&stack, NULL);
  if (!had_variable && g_getenv (DRIVER_VARIABLE) != NULL)
    g_unsetenv (DRIVER_VARIABLE);
  return queue;
}
