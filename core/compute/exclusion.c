#include "core/compute/exclusion.h"

#include <CL/cl.h>

#include "core/base/draft.h"
#include "core/compute/drivers.h"
#include "core/compute/trial.h"

static gboolean
load_only (const GPtrArray *libraries)
{
  g_autofree char *folder =
      lmp_drivers_make_folder ((const char *const *) libraries->pdata, libraries->len);
  g_autofree char *earlier = g_strdup (g_getenv (LMP_DRIVERS_VARIABLE));
  cl_uint count;

  if (folder == NULL)
    return FALSE;
  g_setenv (LMP_DRIVERS_VARIABLE, folder, TRUE);
  clGetPlatformIDs (0, NULL, &count);
  if (earlier != NULL)
    g_setenv (LMP_DRIVERS_VARIABLE, earlier, TRUE);
  else
    g_unsetenv (LMP_DRIVERS_VARIABLE);
  lmp_draft_remove (folder);
  return TRUE;
}

void
lmp_drivers_allow_exclusion (void)
{
  lmp_drivers_set_loader (load_only);
}
