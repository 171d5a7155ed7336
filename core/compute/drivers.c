#include "core/compute/drivers.h"

#include <glib/gi18n-lib.h>

#include "core/base/draft.h"
#include "core/base/error.h"
#include "core/compute/trial.h"

static gboolean (*loader) (const GPtrArray *libraries);

void
lmp_drivers_set_loader (gboolean (*load_only) (const GPtrArray *libraries))
{
  loader = load_only;
}

char *
lmp_drivers_make_folder (const char *const *libraries, guint count)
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
    g_autofree char *folder = lmp_drivers_make_folder (&library, 1);

    if (folder != NULL) {
      outcome = lmp_trial_run (library, (const char *[]){ NULL }, folder, NULL);
      lmp_draft_remove (folder);
    }
  }
  return outcome == LMP_OUTCOME_CRASHED || outcome == LMP_OUTCOME_HUNG;
}

const GPtrArray *
lmp_drivers_load (GError **error)
{
  static GPtrArray *crashing;
  static gboolean is_safe;

  if (crashing == NULL) {
    g_autoptr (GPtrArray) sound = lmp_trial_list_drivers ();

    lmp_trial_keep_environment ();
    crashing = g_ptr_array_new ();
    for (guint i = sound->len; lmp_trial_is_wanted () && i-- > 0;) {
      if (strstr (sound->pdata[i], "libpocl") == NULL && crashes (sound->pdata[i]))
        g_ptr_array_add (crashing, g_ptr_array_steal_index (sound, i));
    }
    is_safe = crashing->len == 0 || (loader != NULL && loader (sound));
  }
  if (is_safe)
    return crashing;
  g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
               _ ("The OpenCL driver %s crashes or hangs as it is loaded: update or remove it"),
               (const char *) crashing->pdata[0]);
  return NULL;
}
