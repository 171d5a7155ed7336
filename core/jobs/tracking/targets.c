#include "core/jobs/tracking/targets.h"

#include <glib/gi18n-lib.h>

#include "core/base/input.h"
#include "core/base/output.h"

#define MAX_FILE_MIB 16 /* a target is 4.1 MiB before compression */

gboolean
lmp_target_load (LmpTracker *tracker, guint id, const char *path, GError **error)
{
  GString *contents = lmp_input_read (path, MAX_FILE_MIB, error);
  if (contents == NULL)
    return FALSE;

  g_autoptr (GBytes) bytes = g_string_free_to_bytes (contents);
  if (lmp_tracker_load_target (tracker, id, bytes, error))
    return TRUE;
  g_prefix_error (error, "%s: ", path);
  return FALSE;
}

gboolean
lmp_target_save (LmpTracker *tracker, guint id, const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = lmp_tracker_save_target (tracker, id, error);

  if (bytes == NULL) {
    g_prefix_error (error, "%s: ", path);
    return FALSE;
  }
  return lmp_output_save (path, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), error);
}

char *
lmp_target_number_path (const char *path, guint id)
{
  const char *slash = strrchr (path, '/'), *name = slash != NULL ? slash + 1 : path;
  const char *dot = strrchr (name, '.');
  const char *extension = dot != NULL && dot != name ? dot : name + strlen (name);

  return g_strdup_printf ("%.*s-%u%s", (int) (extension - path), path, id, extension);
}

gboolean
lmp_target_save_all (LmpTracker *tracker, const char *path, GError **error)
{
  g_autoptr (GArray) results = g_array_copy ((GArray *) lmp_tracker_get_results (tracker));

  if (results->len == 0) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FAILED, _ ("%s: there is no target to save"), path);
    return FALSE;
  }
  for (guint i = 0; i < results->len; i++) {
    guint id = g_array_index (results, LmpResult, i).id;
    g_autofree char *own = i == 0 ? g_strdup (path) : lmp_target_number_path (path, id);

    if (!lmp_target_save (tracker, id, own, error))
      return FALSE;
  }
  return TRUE;
}
