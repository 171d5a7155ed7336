#include "core/annotation/formats/read/datasets/bundle.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <string.h>

#include "core/annotation/formats/text.h"
#include "core/base/error.h"
#include "core/base/input.h"

#define MAX_DEPTH 8
#define MAX_FILES 2000000
#define MAX_BYTES ((gsize) LMP_MAX_TEXT_FILE_MIB << 20)
#define MAX_LEVELS_UP 3
#define BLOCK_SIZE (64 << 10)
#define ZIP_MAGIC "PK\3\4"
#define LAYOUT_FOLDER                                                                              \
  "^(\\.*|(train|val|test)(ing|id|idation)?(\\d{4})?|trainval|default|data|dataset|frames|img1?|"  \
  "(jpeg)?images?|labels?(_with_ids)?|annotations?|obj_\\w+_data|obj|gt)$"

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_read_free)

struct LmpBundle {
  char *path;
  char *root; /* the folder on the disk that names count from; NULL for an archive */
  gboolean is_one_file;
  GPtrArray *names;
  GHashTable *held; /* a name -> its GString */
  GHashTable *read; /* the paths that have been read from the disk; @sources owns them */
  gsize bytes;      /* of the files so far, each counted once */
  GPtrArray *sources;
  GCancellable *cancellable;
};

gboolean
lmp_is_layout_folder (const char *name)
{
  static GRegex *pattern;

  if (g_once_init_enter (&pattern))
    g_once_init_leave (&pattern,
                       g_regex_new (LAYOUT_FOLDER, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL));
  return g_regex_match (pattern, name, 0, NULL);
}

gsize
lmp_measure_picture_stem (const char *name)
{
  static const char *const suffixes[] = {
    ".jpg",  ".jpeg", ".jpe", ".jfif", ".png", ".bmp", ".tif",
    ".tiff", ".webp", ".pbm", ".pgm",  ".ppm", ".pnm", ".tga"
  };

  for (guint i = 0; i < G_N_ELEMENTS (suffixes); i++) {
    if (lmp_name_has_suffix (name, suffixes[i]))
      return strlen (name) - strlen (suffixes[i]);
  }
  return strlen (name);
}

const char *
lmp_name_get_base (const char *name)
{
  const char *base = name + strlen (name);

  while (base > name && base[-1] != '/' && base[-1] != '\\')
    base--;
  return base;
}

static gboolean
check_limits (const LmpBundle *self, GError **error)
{
  if (self->names->len <= MAX_FILES && self->bytes <= MAX_BYTES)
    return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
  g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
               _ ("%s: A dataset can have at most %d files, and %d MiB of text"), self->path,
               MAX_FILES, LMP_MAX_TEXT_FILE_MIB);
  return FALSE;
}

/* @seen holds the folders that have been listed, since links may run in circles. */
static gboolean
list_folder (LmpBundle *self, const char *path, const char *name, int depth, GHashTable *seen,
             GError **error)
{
  char *real = realpath (path, NULL);

  if (depth > MAX_DEPTH || real == NULL) {
    free (real);
    return TRUE;
  }
  if (!g_hash_table_add (seen, real))
    return TRUE;
  g_autoptr (GDir) folder = g_dir_open (path, 0, error);
  if (folder == NULL)
    return FALSE;
  for (const char *child; (child = g_dir_read_name (folder)) != NULL;) {
    g_autofree char *child_path = g_build_filename (path, child, NULL);
    g_autofree char *child_name = g_build_filename (name, child, NULL);
    GStatBuf status;

    if (child[0] == '.' || g_str_equal (child, "__MACOSX") || g_stat (child_path, &status) != 0)
      continue;
    if (S_ISREG (status.st_mode))
      g_ptr_array_add (self->names, g_steal_pointer (&child_name));
    else if (S_ISDIR (status.st_mode) &&
             !list_folder (self, child_path, child_name, depth + 1, seen, error))
      return FALSE;
    if (!check_limits (self, error))
      return FALSE;
  }
  return TRUE;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

gboolean
lmp_bundle_narrow (LmpBundle *self, const char *root, const GPtrArray *folders, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, free, NULL);
  g_autoptr (GFile) top = g_file_new_for_path (root);

  g_free (self->root);
  self->root = g_strdup (root);
  self->is_one_file = FALSE;
  g_ptr_array_set_size (self->names, 0);
  for (guint i = 0; i < folders->len; i++) {
    g_autoptr (GFile) folder = g_file_new_for_path (folders->pdata[i]);
    g_autofree char *inside = g_file_get_relative_path (top, folder);
    const char *name = inside != NULL               ? inside
                       : g_file_equal (top, folder) ? ""
                                                    : folders->pdata[i];

    if (!list_folder (self, folders->pdata[i], name, 0, seen, error))
      return FALSE;
  }
  g_ptr_array_sort (self->names, compare_names);
  return TRUE;
}

static gboolean
is_text_name (const char *name)
{
  static const char *const suffixes[] = { ".txt", ".xml", ".json",  ".jsonl", ".yaml",
                                          ".yml", ".csv", ".names", ".dat",   ".tsv" };

  for (guint i = 0; i < G_N_ELEMENTS (suffixes); i++) {
    if (lmp_name_has_suffix (name, suffixes[i]))
      return TRUE;
  }
  return FALSE;
}

static gboolean
fail_archive (const LmpBundle *self, Archive *archive, GError **error)
{
  const char *said = archive_error_string (archive);
  g_autofree char *cause = lmp_input_quote (said != NULL ? said : "");

  g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT, _ ("%s: The zip archive cannot be read (%s)"),
               self->path, cause);
  return FALSE;
}

static gboolean
take_entry (LmpBundle *self, Archive *archive, const char *stored, GError **error)
{
  g_autofree char *name = g_strdelimit (g_utf8_make_valid (stored, -1), "\\", '/');
  g_autofree char *block = NULL;
  la_ssize_t size = 0;

  if (*lmp_name_get_base (name) == '.' || g_str_has_prefix (name, "__MACOSX/") ||
      g_hash_table_contains (self->held, name))
    return TRUE;
  g_ptr_array_add (self->names, g_strdup (name));
  if (!is_text_name (name))
    return check_limits (self, error);

  GString *contents = g_string_new (NULL);
  g_hash_table_insert (self->held, g_steal_pointer (&name), contents);
  block = g_malloc (BLOCK_SIZE);
  while (self->bytes <= MAX_BYTES && (size = archive_read_data (archive, block, BLOCK_SIZE)) > 0) {
    g_string_append_len (contents, block, size);
    self->bytes += size;
  }
  return size < 0 ? fail_archive (self, archive, error) : check_limits (self, error);
}

/* Only the directory at an archive's end tells that none of it is missing, so it must be a file. */
static gboolean
read_archive (LmpBundle *self, GError **error)
{
  g_autoptr (Archive) archive = archive_read_new ();
  struct archive_entry *entry;
  int status;

  archive_read_support_format_zip_seekable (archive);
  if (archive_read_open_filename (archive, self->path, BLOCK_SIZE) != ARCHIVE_OK)
    return fail_archive (self, archive, error);
  while ((status = archive_read_next_header (archive, &entry)) != ARCHIVE_EOF) {
    const char *name = status >= ARCHIVE_WARN ? archive_entry_pathname (entry) : NULL;

    if (name == NULL)
      return fail_archive (self, archive, error);
    if (archive_entry_filetype (entry) == AE_IFREG && !take_entry (self, archive, name, error))
      return FALSE;
  }
  g_ptr_array_sort (self->names, compare_names);
  return TRUE;
}

/* libarchive gives names in the locale's encoding, and refuses those that it cannot hold. */
static gboolean
open_archive (LmpBundle *self, GError **error)
{
  locale_t unicode = newlocale (LC_CTYPE_MASK, "C.UTF-8", NULL);
  locale_t before = uselocale (unicode);
  gboolean read = read_archive (self, error);

  uselocale (before);
  if (unicode != NULL)
    freelocale (unicode);
  return read;
}

/* A spreadsheet is a zip archive too, and is refused as text is. */
static gboolean
is_archive (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  char magic[sizeof ZIP_MAGIC] = "";

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR) || lmp_name_has_suffix (path, ".xlsx") ||
      lmp_name_has_suffix (path, ".ods"))
    return FALSE;
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, NULL);
  if (stream != NULL)
    g_input_stream_read_all (G_INPUT_STREAM (stream), magic, sizeof magic - 1, NULL, NULL, NULL);
  return g_str_equal (magic, ZIP_MAGIC);
}

static void
free_string (gpointer string)
{
  g_string_free (string, TRUE);
}

static gboolean
open_file (LmpBundle *self, GError **error)
{
  GString *contents = lmp_input_read (self->path, LMP_MAX_TEXT_FILE_MIB, error);

  if (contents == NULL)
    return FALSE;
  self->root = g_path_get_dirname (self->path);
  self->is_one_file = TRUE;
  g_ptr_array_add (self->names, g_path_get_basename (self->path));
  g_hash_table_insert (self->held, g_path_get_basename (self->path), contents);
  return TRUE;
}

LmpBundle *
lmp_bundle_open (const char *path, GPtrArray *sources, GCancellable *cancellable, GError **error)
{
  g_autoptr (LmpBundle) self = g_new (LmpBundle, 1);
  g_autoptr (GPtrArray) whole = g_ptr_array_new ();

  *self = (LmpBundle){ g_strdup (path),
                       .names = g_ptr_array_new_with_free_func (g_free),
                       .held = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_string),
                       .read = g_hash_table_new (g_str_hash, g_str_equal),
                       .sources = sources,
                       .cancellable = cancellable };
  g_ptr_array_add (whole, self->path);
  gboolean opened = g_file_test (path, G_FILE_TEST_IS_DIR)
                        ? lmp_bundle_narrow (self, path, whole, error)
                        : (is_archive (path) ? open_archive : open_file) (self, error);
  return opened ? g_steal_pointer (&self) : NULL;
}

void
lmp_bundle_free (LmpBundle *self)
{
  g_hash_table_unref (self->held);
  g_hash_table_unref (self->read);
  g_ptr_array_unref (self->names);
  g_free (self->root);
  g_free (self->path);
  g_free (self);
}

gboolean
lmp_bundle_is_one_file (const LmpBundle *self)
{
  return self->is_one_file;
}

const GPtrArray *
lmp_bundle_list (const LmpBundle *self)
{
  return self->names;
}

char *
lmp_bundle_get_path (const LmpBundle *self, const char *name)
{
  if (self->is_one_file && g_str_equal (name, self->names->pdata[0]))
    return g_strdup (self->path);
  if (self->root == NULL)
    return g_build_filename (self->path, name, NULL);
  return g_path_is_absolute (name) ? g_strdup (name) : g_build_filename (self->root, name, NULL);
}

char *
lmp_bundle_read (LmpBundle *self, const char *name, GError **error)
{
  g_autofree char *path = lmp_bundle_get_path (self, name);
  const GString *held = g_hash_table_lookup (self->held, name);

  if (held != NULL)
    return lmp_text_take (g_string_new_len (held->str, held->len), path, error);
  g_autofree char *text = lmp_text_read (path, error);
  if (text == NULL)
    return NULL;
  if (!g_hash_table_contains (self->read, path)) {
    self->bytes += strlen (text);
    g_hash_table_add (self->read, path);
    g_ptr_array_add (self->sources, g_steal_pointer (&path));
  }
  return check_limits (self, error) ? g_steal_pointer (&text) : NULL;
}

void
lmp_bundle_release (LmpBundle *self, const char *name)
{
  g_hash_table_remove (self->held, name);
}

static gboolean
has_file (const LmpBundle *self, const char *name)
{
  g_autofree char *path = lmp_bundle_get_path (self, name);

  return self->root != NULL ? g_file_test (path, G_FILE_TEST_IS_REGULAR)
                            : g_hash_table_contains (self->held, name);
}

/* The folder above @folder, which ends in a slash unless it is empty; NULL where the dataset ends.
 */
static char *
go_up (const LmpBundle *self, const char *folder)
{
  if (*folder != '\0' && !g_str_has_prefix (folder, "../")) {
    g_autofree char *bare = g_strndup (folder, strlen (folder) - 1);

    return g_strndup (bare, lmp_name_get_base (bare) - bare);
  }
  if (self->root == NULL || strlen (folder) == MAX_LEVELS_UP * strlen ("../"))
    return NULL;
  g_autofree char *path = g_build_filename (self->root, folder, NULL);
  g_autofree char *whole = g_canonicalize_filename (path, NULL);
  return lmp_is_layout_folder (lmp_name_get_base (whole)) ? g_strconcat (folder, "../", NULL)
                                                          : NULL;
}

char *
lmp_bundle_find_near (const LmpBundle *self, const char *name, const char *const *files)
{
  char *folder = g_strndup (name, lmp_name_get_base (name) - name);

  while (folder != NULL) {
    g_autofree char *here = folder;

    for (const char *const *file = files; *file != NULL; file++) {
      g_autofree char *near = g_strconcat (here, *file, NULL);

      if (!g_str_equal (near, name) && has_file (self, near))
        return g_steal_pointer (&near);
    }
    folder = go_up (self, here);
  }
  return NULL;
}
