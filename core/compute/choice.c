#include "core/compute/choice.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/compute/kernels.h"
#include "core/compute/trial.h"

static void (*tell) (const char *line);

static gboolean
matches (const LmpDevice *device, const char *wish)
{
  guint64 number;

  if (wish == NULL)
    return TRUE;
  if (g_ascii_string_to_unsigned (wish, 10, 0, G_MAXUINT, &number, NULL))
    return number == device->number;
  if (g_ascii_strcasecmp (wish, "gpu") == 0)
    return device->is_gpu;
  if (g_ascii_strcasecmp (wish, "cpu") == 0)
    return !device->is_gpu;
  return strcasestr (device->name, wish) != NULL || strcasestr (device->platform, wish) != NULL;
}

/* Each maker counts compute units in its own way, so across platforms memory must tell. */
static gboolean
is_better (const LmpDevice *a, const LmpDevice *b)
{
  if (a->kind != b->kind)
    return a->kind > b->kind;
  if (a->is_gpu && !g_str_equal (a->platform, b->platform))
    return a->memory > b->memory;
  return a->compute_units > b->compute_units;
}

static LmpDevice *
find_best (const GArray *devices, const char *wish, gboolean usable)
{
  LmpDevice *best = NULL;

  for (guint i = 0; i < devices->len; i++) {
    LmpDevice *device = &g_array_index (devices, LmpDevice, i);

    if (matches (device, wish) && (device->unusable == NULL) == usable &&
        (best == NULL || is_better (device, best)))
      best = device;
  }
  return best;
}

const LmpDevice *
lmp_device_choose (const GArray *devices, const char *wish, GError **error)
{
  const LmpDevice *best = find_best (devices, wish, TRUE);
  const LmpDevice *failed = find_best (devices, wish, FALSE);

  if (best != NULL)
    return best;
  if (failed == NULL)
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("There is no OpenCL device “%s”: “limpet-cli devices” lists them"), wish);
  else if (wish == NULL || *wish == '\0')
    g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
                 _ ("%s cannot be used: %s. Install pocl-opencl-icd to work on the processor"),
                 failed->name, failed->unusable);
  else
    g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE, _ ("%s cannot be used: %s"), failed->name,
                 failed->unusable);
  return NULL;
}

static const char *
explain (LmpOutcome outcome)
{
  switch (outcome) {
  case LMP_OUTCOME_NOT_COMPILED:
    return _ ("its driver cannot compile Limpet’s kernels");
  case LMP_OUTCOME_WRONG:
    return _ ("it gave wrong results in a check");
  case LMP_OUTCOME_CRASHED:
    return _ ("its driver crashed in a check");
  case LMP_OUTCOME_HUNG:
    return _ ("its driver hung in a check");
  case LMP_OUTCOME_UNFINISHED:
    return _ ("it could not finish a check, and may be short of memory");
  case LMP_OUTCOME_INTERRUPTED:
    return _ ("its check was interrupted");
  default:
    return NULL;
  }
}

static char *
name_subject (const LmpDevice *device)
{
  g_autofree char *kernels = lmp_kernels_digest ();

  return g_strjoin ("\n", device->platform, device->name, device->driver, LMP_VERSION, kernels,
                    NULL);
}

/* With a @log to fill, it does not go by what is remembered. */
static void
check (LmpDevice *device, char **log)
{
  /* Jobs that start together wait for one trial. */
  static GMutex lock;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  g_autofree char *subject = name_subject (device);
  LmpOutcome outcome = log != NULL ? LMP_OUTCOME_UNKNOWN : lmp_trial_recall (subject);

  if (outcome == LMP_OUTCOME_UNKNOWN)
    outcome = lmp_trial_run (subject, (const char *[]){ device->platform, device->name, NULL },
                             NULL, log);
  device->unusable = explain (outcome);
}

char *
lmp_device_check_again (LmpDevice *device)
{
  char *log = NULL;

  if (device->unusable == NULL)
    check (device, &log);
  return log;
}

/* PoCL on the processor is what the tests run on, and there is nothing to fall back on after it. */
static gboolean
needs_check (const LmpDevice *device)
{
  return (device->is_gpu || !g_str_equal (device->platform, LMP_POCL_PLATFORM)) &&
         lmp_trial_is_wanted ();
}

void
lmp_device_recall (LmpDevice *device)
{
  g_autofree char *subject = name_subject (device);

  if (device->unusable == NULL && needs_check (device))
    device->unusable = explain (lmp_trial_recall (subject));
}

const LmpDevice *
lmp_device_settle (GArray *devices, const char *wish, GError **error)
{
  for (LmpDevice *best; (best = find_best (devices, wish, TRUE)) != NULL;) {
    if (needs_check (best))
      check (best, NULL);
    if (best->unusable == NULL)
      break;
  }
  return lmp_device_choose (devices, wish, error);
}

void
lmp_device_set_listener (void (*listener) (const char *line))
{
  tell = listener;
}

static gboolean
is_news (const LmpDevice *device)
{
  static GMutex lock;
  static GSList *told;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (g_slist_find (told, device->name) != NULL)
    return FALSE;
  told = g_slist_prepend (told, (gpointer) device->name);
  return TRUE;
}

static void
announce (const LmpDevice *failed, const LmpDevice *chosen)
{
  if (failed == NULL || is_better (chosen, failed) || !is_news (failed))
    return;

  g_autofree char *line = g_strdup_printf (_ ("%s cannot be used: %s. Using %s instead"),
                                           failed->name, failed->unusable, chosen->name);
  if (tell != NULL)
    tell (line);
  else
    g_message ("%s", line);
}

gboolean
lmp_device_open (const char *wish, LmpDeviceFunc open, gpointer user_data, GError **error)
{
  g_autoptr (GArray) devices = lmp_device_list (error);
  g_autoptr (GError) failure = NULL;
  const LmpDevice *chosen;

  if (devices == NULL)
    return FALSE;
  if (wish == NULL)
    wish = g_getenv ("LIMPET_DEVICE");
  while ((chosen = lmp_device_settle (devices, wish, failure == NULL ? &failure : NULL)) != NULL) {
    if (open (chosen, user_data, failure == NULL ? &failure : NULL)) {
      announce (find_best (devices, wish, FALSE), chosen);
      return TRUE;
    }
    g_array_index (devices, LmpDevice, chosen->number).unusable =
        _ ("it could not be opened, and may be short of memory");
  }
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static gboolean
copy_device (const LmpDevice *device, gpointer copy, GError **error)
{
  *(LmpDevice *) copy = *device;
  return TRUE;
}

gboolean
lmp_device_pick (const char *wish, LmpDevice *device, GError **error)
{
  return lmp_device_open (wish, copy_device, device, error);
}
