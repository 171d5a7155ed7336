#include "core/annotation/project/lookup.h"

#include <glib/gstdio.h>

#include "core/annotation/project/project.h"
#include "core/annotation/project/unnamed.h"

typedef struct {
  GStatBuf video;
  char *usual; /* where its project is usually kept */
  char *newest;
  time_t newest_time;
} Search;

/* A project under the video's own name may have lost it, as when both were renamed. */
static gboolean
belongs (const Search *search, const char *path)
{
  g_autoptr (LmpClip) clip = lmp_project_peek (path, NULL, NULL);
  GStatBuf video;

  if (clip == NULL || clip->path == NULL || g_stat (clip->path, &video) != 0)
    return g_str_equal (path, search->usual);
  return video.st_dev == search->video.st_dev && video.st_ino == search->video.st_ino;
}

static void
consider (Search *search, const char *path)
{
  GStatBuf status;

  if (!g_str_has_suffix (path, LMP_PROJECT_SUFFIX) || g_stat (path, &status) != 0 ||
      !S_ISREG (status.st_mode) || status.st_mtime < search->newest_time ||
      lmp_path_is_unnamed (path) || !belongs (search, path))
    return;
  g_free (search->newest);
  search->newest = g_strdup (path);
  search->newest_time = status.st_mtime;
}

char *
lmp_project_look_up (const char *video, const char *const *others)
{
  g_autofree char *folder = g_path_get_dirname (video);
  g_autofree char *usual = lmp_project_locate (video);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  Search search = { .usual = usual };

  if (g_stat (video, &search.video) != 0)
    return NULL;
  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;) {
    g_autofree char *path = g_build_filename (folder, name, NULL);

    consider (&search, path);
  }
  for (; *others != NULL; others++)
    consider (&search, *others);
  return search.newest;
}
