/* The files of an import, by name: those in a folder or a zip archive, or the one file itself. */
#pragma once

#include <gio/gio.h>

typedef struct LmpBundle LmpBundle;

/* A folder is listed, and an archive's text files are read; nothing is unpacked onto the disk. Any
 * other file is read at once, since it may be a pipe. Each file that is read from the disk is added
 * to @sources, which must outlive the bundle. */
LmpBundle *lmp_bundle_open (const char *path, GPtrArray *sources, GCancellable *cancellable,
                            GError **error);
void lmp_bundle_free (LmpBundle *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpBundle, lmp_bundle_free)

gboolean lmp_bundle_is_one_file (const LmpBundle *self);
/* The names of the files, with their folders inside the bundle, in order. Hidden ones are not
 * among them. */
const GPtrArray *lmp_bundle_list (const LmpBundle *self);
/* Lists only the folders @folders (absolute) of the disk from now on, and counts from @root. */
gboolean lmp_bundle_narrow (LmpBundle *self, const char *root, const GPtrArray *folders,
                            GError **error);

/* These return text to free with g_free(). On the disk, @name may lead out with "../". */
char *lmp_bundle_get_path (const LmpBundle *self, const char *name);
char *lmp_bundle_read (LmpBundle *self, const char *name, GError **error);
/* Frees what is held of a file that will not be read again. */
void lmp_bundle_release (LmpBundle *self, const char *name);
/* The name of the first of @files that lies beside @name, or above it in the same dataset; or NULL.
 * @files ends with NULL. */
char *lmp_bundle_find_near (const LmpBundle *self, const char *name, const char *const *files);

/* Whether datasets have a folder called @name, such as "images" or "train", for any video. */
gboolean lmp_is_layout_folder (const char *name);
/* The length of @name without a picture's extension. */
gsize lmp_measure_picture_stem (const char *name);
/* What follows the last slash or backslash. */
const char *lmp_name_get_base (const char *name);
