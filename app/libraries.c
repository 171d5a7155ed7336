#include "app/libraries.h"

#include <dlfcn.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <libavutil/log.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/base/output.h"
#include "core/compute/exclusion.h"

#define PRIVATE_FOLDER_MODE 0700
#define CACHE_VARIABLE "POCL_CACHE_DIR"

static char *abort_message;

/* PoCL runs what it finds there, so the folder must be the user's own. NULL if it is not. */
static char *
make_spare_cache (void)
{
  g_autofree char *folder = g_strdup_printf ("%s/limpet-kernels-%u", g_get_tmp_dir (), getuid ());
  GStatBuf status;

  g_mkdir (folder, PRIVATE_FOLDER_MODE);
  if (g_lstat (folder, &status) != 0 || !S_ISDIR (status.st_mode) || status.st_uid != getuid () ||
      (status.st_mode & ACCESSPERMS) != PRIVATE_FOLDER_MODE)
    return NULL;
  return g_steal_pointer (&folder);
}

/* Without a folder to compile in, PoCL says that it has no device. */
static char *
settle_kernel_cache (void)
{
  g_autofree char *usual = g_getenv (CACHE_VARIABLE) != NULL
                               ? g_strdup (g_getenv (CACHE_VARIABLE))
                               : g_build_filename (g_get_user_cache_dir (), "pocl", "kcache", NULL);
  char *spare = lmp_output_check_folder (usual, NULL) ? NULL : make_spare_cache ();

  if (spare == NULL)
    return g_steal_pointer (&usual);
  g_setenv (CACHE_VARIABLE, spare, TRUE);
  return spare;
}

/* PoCL aborts on a damaged file in its cache, and LLVM has by then taken over the signal. So this
 * stands in for the C library's function, and passes on every call but PoCL's. */
__attribute__ ((visibility ("default"))) void
abort (void)
{
  void (*usual_abort) (void) = dlsym (RTLD_NEXT, "abort");
  Dl_info caller;

  if (abort_message != NULL && dladdr (__builtin_return_address (0), &caller) != 0 &&
      strstr (caller.dli_fname, "libpocl") != NULL)
    fputs (abort_message, stderr);
  else
    usual_abort ();
  _exit (EXIT_FAILURE);
}

void
lmp_libraries_init (void)
{
  g_autofree char *cache = settle_kernel_cache ();
  g_autofree char *advice = g_strdup_printf (
      _ ("The OpenCL driver PoCL gave up. Its cache may be damaged: delete %s, and try again"),
      cache);

  abort_message = g_strdup_printf ("%s: %s\n", g_get_prgname (), advice);
  lmp_drivers_allow_exclusion ();
  /* FFmpeg's failures reach the user in Limpet's words. */
  av_log_set_level (AV_LOG_QUIET);
}
