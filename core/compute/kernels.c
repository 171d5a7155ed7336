#include "core/compute/kernels.h"

#include <gio/gio.h>

#include "kernels/kernel-resources.h"

#define ROOT "/app/limpet/Limpet/kernels/"
#define INCLUDE "#include \"kernels/"

static GBytes *
look_up (const char *path)
{
  g_autofree char *resource = g_strconcat (ROOT, path, NULL);

  return g_resource_lookup_data (lmp_kernels_get_resource (), resource, 0, NULL);
}

/* Appends a file with its includes in place, each once. Drivers cannot read a GResource. */
static void
append_source (GString *source, const char *path, GHashTable *seen)
{
  if (!g_hash_table_add (seen, g_strdup (path)))
    return;

  g_autoptr (GBytes) bytes = look_up (path);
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

char *
lmp_kernels_expand (const char *path)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GString *source = g_string_new (NULL);

  append_source (source, path, seen);
  return g_string_free (source, FALSE);
}

/* Adds the path of each file under @folder to @paths, and its text to @texts. */
static void
gather (const char *folder, GPtrArray *paths, GString *texts)
{
  g_autofree char *resource = g_strconcat (ROOT, folder, NULL);
  g_auto (GStrv) names =
      g_resource_enumerate_children (lmp_kernels_get_resource (), resource, 0, NULL);

  for (char **name = names; *name != NULL; name++) {
    g_autofree char *path = g_strconcat (folder, *name, NULL);
    g_autoptr (GBytes) bytes = look_up (path);

    if (bytes == NULL) {
      gather (path, paths, texts);
    } else {
      g_string_append (texts, g_bytes_get_data (bytes, NULL));
      g_ptr_array_add (paths, (gpointer) g_intern_string (path));
    }
  }
}

GPtrArray *
lmp_kernels_list_programs (void)
{
  GPtrArray *paths = g_ptr_array_new ();
  g_autoptr (GString) texts = g_string_new (NULL);

  gather ("", paths, texts);
  for (guint i = paths->len; i-- > 0;) {
    g_autofree char *line = g_strconcat (INCLUDE, paths->pdata[i], NULL);

    if (!g_str_has_suffix (line, ".cl") || strstr (texts->str, line) != NULL)
      g_ptr_array_remove_index (paths, i);
  }
  return paths;
}

char *
lmp_kernels_digest (void)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  g_autoptr (GString) texts = g_string_new (NULL);

  gather ("", paths, texts);
  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, texts->str, texts->len);
}
