#include "core/compute/program.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/compute/kernels.h"

#define DIGEST_LENGTH 64 /* SHA-256 in hexadecimal */

static char *
cache_path (const LmpDevice *device, const char *source, const char *options)
{
  g_autofree char *key =
      g_strjoin ("\n", device->platform, device->name, device->driver, options, source, NULL);
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, key, -1);

  return g_build_filename (g_get_user_cache_dir (), "limpet", "programs", name, NULL);
}

/* An entry is a digest and then the binary: drivers crash on damaged binaries. */
static cl_program
load_cached (cl_context context, const LmpDevice *device, const char *file, const char *options)
{
  g_autofree char *entry = NULL;
  gsize size = 0;

  if (!g_file_get_contents (file, &entry, &size, NULL) || size <= DIGEST_LENGTH)
    return NULL;

  const guchar *binary = (const guchar *) entry + DIGEST_LENGTH;
  size -= DIGEST_LENGTH;
  g_autofree char *digest = g_compute_checksum_for_data (G_CHECKSUM_SHA256, binary, size);
  if (memcmp (digest, entry, DIGEST_LENGTH) != 0)
    return NULL;

  cl_program program =
      clCreateProgramWithBinary (context, 1, &device->id, &size, &binary, NULL, NULL);
  if (program != NULL &&
      clBuildProgram (program, 1, &device->id, options, NULL, NULL) != CL_SUCCESS)
    g_clear_pointer (&program, clReleaseProgram);
  return program;
}

static void
store_cached (cl_program program, const char *file)
{
  gsize size = 0;

  if (clGetProgramInfo (program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL) != CL_SUCCESS)
    return;

  g_autofree char *entry = g_malloc (DIGEST_LENGTH + size);
  guchar *binary = (guchar *) entry + DIGEST_LENGTH;
  if (clGetProgramInfo (program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL) != CL_SUCCESS)
    return;

  g_autofree char *digest = g_compute_checksum_for_data (G_CHECKSUM_SHA256, binary, size);
  g_autofree char *folder = g_path_get_dirname (file);
  memcpy (entry, digest, DIGEST_LENGTH);
  g_mkdir_with_parents (folder, 0700);
  g_file_set_contents (file, entry, DIGEST_LENGTH + size, NULL);
}

static char *
get_build_log (cl_program program, const LmpDevice *device)
{
  gsize size = 0;

  clGetProgramBuildInfo (program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  char *log = g_malloc0 (size + 1);
  clGetProgramBuildInfo (program, device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
  return log;
}

/* llvmpipe runs a function that is not inlined for all its lanes, even those that made no call, and
 * they then follow pointers that were never set. */
static char *
prepare_source (const LmpDevice *device, const char *path)
{
  g_autofree char *source = lmp_kernels_expand (path);

  if (strstr (device->name, "llvmpipe") == NULL)
    return g_steal_pointer (&source);
  return g_strconcat (
      "#define noinline always_inline\n"
      "#pragma clang attribute push (__attribute__ ((always_inline)), apply_to = function)\n",
      source, "#pragma clang attribute pop\n", NULL);
}

cl_program
lmp_program_build (cl_context context, const LmpDevice *device, const char *path,
                   const char *options, char **log, GError **error)
{
  g_autofree char *source = prepare_source (device, path);
  g_autofree char *file = device->caches_programs ? NULL : cache_path (device, source, options);
  cl_program program = file != NULL ? load_cached (context, device, file, options) : NULL;
  if (program != NULL)
    return program;

  cl_int status;
  program = clCreateProgramWithSource (context, 1, (const char **) &source, NULL, &status);
  if (program == NULL) {
    lmp_device_set_error (device, "clCreateProgramWithSource", status, error);
    return NULL;
  }
  status = clBuildProgram (program, 1, &device->id, options, NULL, NULL);
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    *log = get_build_log (program, device);
    g_set_error (error, LMP_ERROR, LMP_ERROR_DEVICE,
                 _ ("%s could not compile %s: “limpet-cli devices --check” shows why"),
                 device->name, path);
  } else if (status != CL_SUCCESS) {
    lmp_device_set_error (device, "clBuildProgram", status, error);
  }
  if (status != CL_SUCCESS) {
    clReleaseProgram (program);
    return NULL;
  }
  if (file != NULL)
    store_cached (program, file);
  return program;
}
