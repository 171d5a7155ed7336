#include "core/annotation/project/unnamed.h"

#include <glib/gstdio.h>

#include "core/annotation/project/project.h"

#include "core/annotation/project/versions.h"

#define PRIVATE_FOLDER_MODE 0700
#define EMPTY_KEPT_FOR (30 * G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND)

static char *
get_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "limpet", "unnamed", NULL);
}

char *
lmp_unnamed_make_path (void)
{
  g_autofree char *folder = get_folder ();
  g_autofree char *name = g_uuid_string_random ();

  g_mkdir_with_parents (folder, PRIVATE_FOLDER_MODE); /* The save reports a failure. */
  return g_strconcat (folder, "/", name, LMP_PROJECT_SUFFIX, NULL);
}

gboolean
lmp_path_is_unnamed (const char *path)
{
  g_autofree char *folder = get_folder ();
  g_autoptr (GFile) parent = g_file_new_for_path (folder);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return g_file_has_parent (file, parent);
}

char *
lmp_unnamed_find (const char *video)
{
  g_autofree char *folder = get_folder ();
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  char *newest = NULL;
  time_t newest_time = 0;

  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    GStatBuf status;

    gboolean has_tracks;

    if (!g_str_has_suffix (name, LMP_PROJECT_SUFFIX) || g_stat (path, &status) != 0 ||
        !lmp_project_check_free (path, NULL))
      continue;
    g_autoptr (LmpClip) clip = lmp_project_peek (path, &has_tracks, NULL);
    if (clip == NULL)
      continue;
    if (!has_tracks && status.st_mtime + EMPTY_KEPT_FOR < time (NULL)) {
      lmp_versions_hand_over (path, NULL);
      g_unlink (path);
    } else if (status.st_mtime >= newest_time &&
               (video != NULL ? g_strcmp0 (clip->path, video) == 0 : has_tracks)) {
      g_free (newest);
      newest = g_steal_pointer (&path);
      newest_time = status.st_mtime;
    }
  }
  return newest;
}
