#include "core/annotation/project/versions.h"

#include <fcntl.h>
#include <glib/gstdio.h>

#include "core/base/draft.h"
#include "core/base/output.h"

#define FOLDER_MODE 0777

/* A version's name tells what it holds, so that listing and thinning out open no file. */
#define NAME_FORMAT "%" G_GUINT64_FORMAT "-%lldtracks-%lldboxes-%lldplaced.limpet"
#define NAME_PATTERN "^(\\d+)-(\\d+)tracks-(\\d+)boxes-(\\d+)placed\\.limpet$"

static char *
get_folder (const char *project)
{
  g_autofree char *real = lmp_output_follow_links (project);
  g_autofree char *parent = g_path_get_dirname (real != NULL ? real : project);
  g_autofree char *name = g_path_get_basename (real != NULL ? real : project);

  return g_strconcat (parent, "/.", name, ".versions", NULL);
}

static void
clear_version (gpointer version)
{
  g_free (((LmpVersion *) version)->path);
}

static int
compare_serials (gconstpointer a, gconstpointer b)
{
  guint64 first = ((const LmpVersion *) a)->serial, second = ((const LmpVersion *) b)->serial;

  return (first < second) - (first > second);
}

static gint64
get_number (const GMatchInfo *match, int group)
{
  g_autofree char *digits = g_match_info_fetch (match, group);

  return g_ascii_strtoll (digits, NULL, 10);
}

GArray *
lmp_versions_list (const char *project)
{
  GArray *versions = g_array_new (FALSE, FALSE, sizeof (LmpVersion));
  g_autoptr (GRegex) pattern = g_regex_new (NAME_PATTERN, G_REGEX_RAW, 0, NULL);
  g_autofree char *folder = get_folder (project);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);

  g_array_set_clear_func (versions, clear_version);
  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    g_autoptr (GMatchInfo) match = NULL;
    GStatBuf status;

    if (!g_regex_match (pattern, name, 0, &match) || g_stat (path, &status) != 0)
      continue;
    LmpVersion version = { g_steal_pointer (&path),
                           get_number (match, 1),
                           status.st_mtime,
                           { get_number (match, 2), get_number (match, 3),
                             get_number (match, 4) } };
    g_array_append_val (versions, version);
  }
  g_array_sort (versions, compare_serials);
  return versions;
}

/* Of older versions with equally little hand work, the one with the fewest boxes goes, and then the
 * oldest. */
static void
thin_out (const char *project)
{
  g_autoptr (GArray) versions = lmp_versions_list (project);

  while (versions->len > 2 * LMP_LATEST_VERSIONS) {
    const LmpVersion *all = (const LmpVersion *) versions->data;
    guint least = LMP_LATEST_VERSIONS;

    for (guint i = least; i < versions->len; i++) {
      const LmpContents *a = &all[i].contents, *b = &all[least].contents;

      if (a->placed != b->placed ? a->placed < b->placed : a->boxes <= b->boxes)
        least = i;
    }
    g_unlink (all[least].path);
    g_array_remove_index (versions, least);
  }
}

/* A mapping would crash the program if the file's server went away. */
static GBytes *
read_file (const char *path, GError **error)
{
  char *contents;
  gsize size;

  return g_file_get_contents (path, &contents, &size, error) ? g_bytes_new_take (contents, size)
                                                             : NULL;
}

/* Adds the file @source to the versions of @project, with its permissions and its time. */
static gboolean
add (const char *project, const char *source, const LmpContents *contents, GError **error)
{
  g_autoptr (GArray) versions = lmp_versions_list (project);
  const LmpVersion *latest = versions->len > 0 ? (LmpVersion *) versions->data : NULL;
  g_autoptr (GBytes) latest_bytes = latest != NULL ? read_file (latest->path, NULL) : NULL;
  g_autoptr (GBytes) bytes = read_file (source, error);
  g_autofree char *folder = get_folder (project);
  g_autofree char *path = g_strdup_printf (
      "%s/" NAME_FORMAT, folder, latest != NULL ? latest->serial + 1 : 1,
      (long long) contents->tracks, (long long) contents->boxes, (long long) contents->placed);
  GStatBuf status;

  if (bytes == NULL || (latest_bytes != NULL && g_bytes_equal (bytes, latest_bytes)))
    return bytes != NULL;
  if (g_stat (source, &status) != 0 || g_mkdir_with_parents (folder, FOLDER_MODE) != 0)
    return lmp_fail_with_errno (folder, error);
  lmp_draft_sweep (folder);
  g_autoptr (LmpOutput) output = lmp_output_open (path, LMP_OUTPUT_ATOMIC, error);
  if (output == NULL)
    return FALSE;
  fchmod (lmp_output_get_fd (output), status.st_mode & ACCESSPERMS);
  if (!lmp_output_write (output, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), error) ||
      !lmp_output_commit (output, error))
    return FALSE;
  utimensat (AT_FDCWD, path, (struct timespec[]){ status.st_atim, status.st_mtim }, 0);
  thin_out (project);
  return TRUE;
}

gboolean
lmp_versions_keep (const char *project, const LmpContents *contents, GError **error)
{
  g_autofree char *folder = get_folder (project);
  gboolean kept = add (project, project, contents, error);

  if (!kept)
    g_rmdir (folder); /* It goes only if it is empty. */
  return kept;
}

void
lmp_versions_hand_over (const char *project, const char *heir)
{
  g_autoptr (GArray) versions = lmp_versions_list (project);
  g_autofree char *folder = get_folder (project);

  for (guint i = versions->len; i-- > 0;) {
    const LmpVersion *version = &g_array_index (versions, LmpVersion, i);

    if (heir == NULL || add (heir, version->path, &version->contents, NULL))
      g_unlink (version->path);
  }
  g_rmdir (folder);
}
