#include "core/compute/program.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "kernels/kernel-resources.h"

#define INCLUDE "#include \"kernels/"
#define DIGEST_LENGTH 64 /* SHA-256 in hexadecimal */

/* Appends a file with its includes in place, each once. Drivers cannot read a GResource. */
static void
append_source (GString *source, const char *path, GHashTable *seen)
{
  if (!g_hash_table_add (seen, g_strdup (path)))
    return;

  g_autofree char *resource = g_strconcat ("/app/limpet/Limpet/kernels/", path, NULL);
  g_autoptr (GBytes) bytes =
      g_resource_lookup_data (lmp_kernels_get_resource (), resource, 0, NULL);
  if (bytes == NULL) {
    g_string_append_printf (source, "#error %s is not embedded\n", path);
    return;
  }

  g_auto (GStrv) lines = g_strsplit (g_bytes_get_data (bytes, NULL), "\n", -1);
  g_string_append_printf (source, "#line 1 \"%s\"\n", path);
  for (guint i = 0; lines[i] != NULL; i++) {
    if (g_str_has_prefix (lines[i], INCLUDE)) {
      append_source (source, g_strdelimit (lines[i] + strlen (INCLUDE), "\"", '\0'), seen);
      g_string_append_printf (source, "#line %u \"%s\"\n", i + 2, path);
    } else {
      g_string_append_printf (source, "%s\n", lines[i]);
    }
  }
}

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

static void
set_build_error (cl_program program, const LmpDevice *device, const char *path, GError **error)
{
  gsize size = 0;

  clGetProgramBuildInfo (program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  g_autofree char *log = g_malloc0 (size + 1);
  clGetProgramBuildInfo (program, device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
  g_set_error (error, LMP_ERROR, LMP_ERROR_DEVICE, _ ("%s could not compile %s: %s"), device->name,
               path, g_strdelimit (g_strstrip (log), "\n", ' '));
}

cl_program
lmp_program_build (cl_context context, const LmpDevice *device, const char *path,
                   const char *options, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) source = g_string_new (NULL);
  append_source (source, path, seen);

  g_autofree char *file =
      device->caches_programs ? NULL : cache_path (device, source->str, options);
  cl_program program = file != NULL ? load_cached (context, device, file, options) : NULL;
  if (program != NULL)
    return program;

  cl_int status;
  program = clCreateProgramWithSource (context, 1, (const char **) &source->str, NULL, &status);
  if (program == NULL) {
    lmp_device_set_error (device, "clCreateProgramWithSource", status, error);
    return NULL;
  }
  if (clBuildProgram (program, 1, &device->id, options, NULL, NULL) != CL_SUCCESS) {
    set_build_error (program, device, path, error);
    clReleaseProgram (program);
    return NULL;
  }
  if (file != NULL)
    store_cached (program, file);
  return program;
}
