#include "core/annotation/project/video-path.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

gint64
lmp_video_path_get_size (const char *video)
{
  GStatBuf status;

  return g_stat (video, &status) == 0 ? status.st_size : -1;
}

static char *
get_folder (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);

  return g_path_get_dirname (absolute);
}

char *
lmp_video_path_make_relative (const char *project, const char *video)
{
  g_autofree char *folder = get_folder (project);
  g_autoptr (GFile) target = g_file_new_for_path (video);
  g_autoptr (GFile) base = g_file_new_for_path (folder);
  GString *way = g_string_new (NULL);

  while (!g_file_has_prefix (target, base) && g_file_has_parent (base, NULL)) {
    g_autoptr (GFile) child = base;
    base = g_file_get_parent (child);
    g_string_append (way, "../");
  }
  g_autofree char *rest = g_file_get_relative_path (base, target);
  return g_string_free (g_string_append (way, rest != NULL ? rest : ""), FALSE);
}

char *
lmp_video_path_find (const char *project, const char *absolute, const char *relative, gint64 bytes)
{
  g_autofree char *folder = get_folder (project);
  g_autofree char *name = g_path_get_basename (absolute);
  g_autofree char *moved = g_canonicalize_filename (relative, folder);
  g_autofree char *beside = g_build_filename (folder, name, NULL);
  const char *places[] = { moved, absolute, beside }, *found = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (places); i++) {
    gint64 size = lmp_video_path_get_size (places[i]);
    if (size >= 0 && size == bytes)
      return g_strdup (places[i]);
    if (size >= 0 && found == NULL)
      found = places[i];
  }
  return g_strdup (found != NULL ? found : absolute);
}
