#include "core/compute/drivers.h"

#include <CL/cl.h>

#include "core/base/draft.h"
#include "core/compute/trial.h"

/* The loader takes every driver that is named in one folder. So to leave some out, it is given a
 * temporary folder that names only the @count @libraries. NULL if none can be made. */
static char *
make_folder (const char *const *libraries, guint count)
{
  char *folder = g_dir_make_tmp ("limpet-drivers-XXXXXX", NULL);

  for (guint i = 0; folder != NULL && i < count; i++) {
    g_autofree char *path = g_strdup_printf ("%s/%u.icd", folder, i);

    g_file_set_contents_full (path, libraries[i], -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
  }
  return folder;
}

static gboolean
crashes (const char *library)
{
  LmpOutcome outcome = lmp_trial_recall (library);

  if (outcome == LMP_OUTCOME_UNKNOWN) {
    g_autofree char *folder = make_folder (&library, 1);

    if (folder != NULL) {
      outcome = lmp_trial_run (library, (const char *[]){ NULL }, folder, NULL);
      lmp_draft_remove (folder);
    }
  }
  return outcome == LMP_OUTCOME_CRASHED || outcome == LMP_OUTCOME_HUNG;
}

static void
load_only (const GPtrArray *libraries)
{
  g_autofree char *folder = make_folder ((const char *const *) libraries->pdata, libraries->len);
  g_autofree char *earlier = g_strdup (g_getenv (LMP_DRIVERS_VARIABLE));
  cl_uint count;

  if (folder == NULL)
    return;
  g_setenv (LMP_DRIVERS_VARIABLE, folder, TRUE);
  clGetPlatformIDs (0, NULL, &count);
  if (earlier != NULL)
    g_setenv (LMP_DRIVERS_VARIABLE, earlier, TRUE);
  else
    g_unsetenv (LMP_DRIVERS_VARIABLE);
  lmp_draft_remove (folder);
}

const GPtrArray *
lmp_drivers_load (void)
{
  static GPtrArray *crashing;

  if (crashing != NULL)
    return crashing;
  crashing = g_ptr_array_new ();
  lmp_trial_keep_environment ();

  g_autoptr (GPtrArray) sound = lmp_trial_list_drivers ();
  for (guint i = sound->len; lmp_trial_is_wanted () && i-- > 0;) {
    if (strstr (sound->pdata[i], "libpocl") == NULL && crashes (sound->pdata[i]))
      g_ptr_array_add (crashing, g_ptr_array_steal_index (sound, i));
  }
  if (crashing->len > 0)
    load_only (sound);
  return crashing;
}
