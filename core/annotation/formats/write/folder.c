#include "core/annotation/formats/write/folder.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "core/annotation/formats/text.h"
#include "core/base/draft.h"
#include "core/base/folder-lock.h"
#include "core/base/output.h"
#include "core/base/share.h"

#define FOLDER_MODE 0777
/* No format has files further down, and links may run in circles. */
#define MAX_DEPTH 3

struct LmpFolder {
  char *path, *stem;
  LmpFolderLock *turn;
  char *staging; /* a draft in the folder; its files are named by their index */
  int staging_lock;
  GPtrArray *names;   /* where each goes */
  GPtrArray *dropped; /* names */
  gboolean was_made;  /* by this export */
  LmpOutputMode mode; /* of the staged files; a share tells of a failure only for atomic ones */
};

static gboolean
take_turn (LmpFolder *self, GCancellable *cancellable, GError **error)
{
  do {
    g_clear_pointer (&self->turn, lmp_folder_lock_free);
    gboolean is_new = !g_file_test (self->path, G_FILE_TEST_EXISTS);

    if (g_mkdir_with_parents (self->path, FOLDER_MODE) != 0)
      return lmp_fail_with_errno (self->path, error);
    self->turn = lmp_folder_lock_take (self->path, cancellable, error);
    self->was_made = is_new && self->turn != NULL;
  } while (self->turn != NULL && lmp_folder_lock_is_stale (self->turn));
  return self->turn != NULL;
}

LmpFolder *
lmp_folder_open (const char *path, const char *stem, GCancellable *cancellable, GError **error)
{
  g_autoptr (LmpFolder) self = g_new0 (LmpFolder, 1);

  self->path = g_strdup (path);
  self->stem = g_strdup (stem);
  self->names = g_ptr_array_new_with_free_func (g_free);
  self->dropped = g_ptr_array_new_with_free_func (g_free);
  if (!take_turn (self, cancellable, error))
    return NULL;
  self->mode = lmp_path_is_on_share (path) ? LMP_OUTPUT_ATOMIC : LMP_OUTPUT_DIRECT;
  lmp_draft_sweep (path);
  self->staging_lock = lmp_draft_make (path, TRUE, &self->staging);
  return self->staging != NULL || lmp_fail_with_errno (path, error) ? g_steal_pointer (&self)
                                                                    : NULL;
}

static char *
get_staged_path (const LmpFolder *self, guint index)
{
  return g_strdup_printf ("%s/%u", self->staging, index);
}

void
lmp_folder_free (LmpFolder *self)
{
  if (self->staging != NULL) {
    lmp_draft_remove (self->staging);
    close (self->staging_lock);
  }
  if (self->was_made)
    g_rmdir (self->path); /* It goes only if it is empty. */
  g_clear_pointer (&self->turn, lmp_folder_lock_free);
  g_ptr_array_unref (self->dropped);
  g_ptr_array_unref (self->names);
  g_free (self->staging);
  g_free (self->stem);
  g_free (self->path);
  g_free (self);
}

gboolean
lmp_folder_put (LmpFolder *self, const char *name, const void *data, gsize size, GError **error)
{
  g_autofree char *staged = get_staged_path (self, self->names->len);
  g_autoptr (LmpOutput) output = lmp_output_open (staged, self->mode, error);

  g_ptr_array_add (self->names, g_strdup (name));
  return output != NULL && lmp_output_write (output, data, size, error) &&
         lmp_output_commit (output, error);
}

guint
lmp_folder_count (const LmpFolder *self)
{
  return self->names->len;
}

void
lmp_folder_drop (LmpFolder *self, const char *name)
{
  g_ptr_array_add (self->dropped, g_strdup (name));
}

GStrv
lmp_folder_read_lines (const LmpFolder *self, const char *name, GError **error)
{
  g_autofree char *path = g_build_filename (self->path, name, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS) ? lmp_text_read_names (path, error)
                                                : g_new0 (char *, 1);
}

/* Adds the relative name of each file under @name to @found. */
static void
list_files (const LmpFolder *self, const char *name, int depth, GPtrArray *found)
{
  g_autofree char *path = g_build_filename (self->path, name, NULL);
  g_autoptr (GDir) folder = depth < MAX_DEPTH ? g_dir_open (path, 0, NULL) : NULL;

  if (folder == NULL && depth > 0)
    g_ptr_array_add (found, g_strdup (name));
  for (const char *child; folder != NULL && (child = g_dir_read_name (folder)) != NULL;) {
    g_autofree char *child_name = g_build_filename (name, child, NULL);
    list_files (self, child_name, depth + 1, found);
  }
}

/* Only names of the kind that an export gives: the stem, a frame or a subset, and an extension. */
static gboolean
is_own (const LmpFolder *self, const char *name)
{
  const char *slash = strrchr (name, '/'), *base = slash != NULL ? slash + 1 : name;

  return g_str_has_prefix (base, self->stem) &&
         g_regex_match_simple ("^_(\\d+|train|val)\\.(jpg|txt|xml|json)$",
                               base + strlen (self->stem), 0, 0);
}

GPtrArray *
lmp_folder_list_others (const LmpFolder *self, const char *subfolder, const char *suffix)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_free);

  list_files (self, subfolder, 0, files);
  for (guint i = files->len; i-- > 0;) {
    if (!g_str_has_suffix (files->pdata[i], suffix) || is_own (self, files->pdata[i]))
      g_ptr_array_remove_index_fast (files, i);
  }
  return files;
}

gboolean
lmp_folder_has_others (const LmpFolder *self, const char *subfolder, const char *suffix)
{
  g_autoptr (GPtrArray) files = lmp_folder_list_others (self, subfolder, suffix);

  return files->len > 0;
}

/* A frame that is no longer exported, or has changed its subset, must not linger. */
static void
remove_stale_files (const LmpFolder *self)
{
  g_autoptr (GHashTable) fresh = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) subfolders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < self->names->len; i++) {
    char *name = self->names->pdata[i];
    g_autofree char *top = g_strndup (name, strcspn (name, "/"));

    g_hash_table_add (fresh, name);
    if (g_hash_table_add (subfolders, g_strdup (top)))
      list_files (self, top, 0, files);
  }
  /* A subset that gets no file this time may lie in another tree, beside the cache that is dropped.
   */
  for (guint i = 0; i < self->dropped->len; i++) {
    g_autofree char *top =
        g_strndup (self->dropped->pdata[i], strcspn (self->dropped->pdata[i], "/"));

    if (g_hash_table_add (subfolders, g_strdup (top)))
      list_files (self, top, 0, files);
  }
  for (guint i = 0; i < files->len; i++) {
    if (!g_hash_table_contains (fresh, files->pdata[i]) && is_own (self, files->pdata[i])) {
      g_autofree char *path = g_build_filename (self->path, files->pdata[i], NULL);
      g_unlink (path);
    }
  }
}

static gboolean
make_parent (const LmpFolder *self, guint index, GError **error)
{
  g_autofree char *path = g_build_filename (self->path, self->names->pdata[index], NULL);
  g_autofree char *parent = g_path_get_dirname (path);

  return (g_mkdir_with_parents (parent, FOLDER_MODE) == 0 && g_access (parent, W_OK) == 0) ||
         lmp_fail_with_errno (parent, error);
}

static gboolean
move_into_place (const LmpFolder *self, guint index, GError **error)
{
  g_autofree char *staged = get_staged_path (self, index);
  g_autoptr (GFile) from = g_file_new_for_path (staged);
  g_autoptr (GFile) to = g_file_new_build_filename (self->path, self->names->pdata[index], NULL);

  return g_file_move (from, to, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, error);
}

gboolean
lmp_folder_commit (LmpFolder *self, GError **error)
{
  /* Whatever is likely to fail does so before the first file is replaced. */
  for (guint i = 0; i < self->names->len; i++) {
    if (!make_parent (self, i, error))
      return FALSE;
  }
  for (guint i = 0; i < self->dropped->len; i++) {
    g_autofree char *path = g_build_filename (self->path, self->dropped->pdata[i], NULL);

    if (g_unlink (path) != 0 && errno != ENOENT)
      return lmp_fail_with_errno (path, error);
  }
  for (guint i = 0; i < self->names->len; i++) {
    if (!move_into_place (self, i, error))
      return FALSE;
  }
  remove_stale_files (self);
  return TRUE;
}
