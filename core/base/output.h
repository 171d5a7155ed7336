/* Where a command writes: standard output, or a path. Whether it may write there is for
 * core/jobs/guard.h to say.
 *
 * Devices, pipes and /dev/stdout are written through, and a symbolic link stays a link. Errors name
 * the file and the cause; a reader that has gone gives G_IO_ERROR_BROKEN_PIPE. An output belongs to
 * one thread at a time. */
#pragma once

#include <gio/gio.h>

typedef struct LmpOutput LmpOutput;

typedef enum {
  LMP_OUTPUT_ATOMIC, /* a file appears whole on commit; until then the earlier one stays */
  LMP_OUTPUT_DIRECT, /* each write reaches the file at once, as for a log */
} LmpOutputMode;

/* A @path of NULL or "-" is standard output. */
LmpOutput *lmp_output_open (const char *path, LmpOutputMode mode, GError **error);
/* Without a commit, an atomic file is thrown away. */
void lmp_output_free (LmpOutput *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpOutput, lmp_output_free)

gboolean lmp_output_write (LmpOutput *self, const void *data, gsize size, GError **error);
/* Writes @text and empties it. */
gboolean lmp_output_drain (LmpOutput *self, GString *text, GError **error);
/* For libraries that write for themselves. It stays the output's. */
int lmp_output_get_fd (const LmpOutput *self);
/* Whether the output is at the start of a file that can be gone back over. Ask before writing. */
gboolean lmp_output_can_seek (const LmpOutput *self);
/* Whether commit will replace the file, which is not so if it is written through. */
gboolean lmp_output_is_atomic (const LmpOutput *self);
/* Puts the file in place. Nothing can be written afterwards. */
gboolean lmp_output_commit (LmpOutput *self, GError **error);

/* All of the above, atomically, for contents that are at hand. */
gboolean lmp_output_save (const char *path, const void *data, gsize size, GError **error);

/* Whether @path (nullable) stands for standard output. */
gboolean lmp_output_is_standard (const char *path);

/* Where the links at @path lead, whether or not a file is there yet. NULL if they lead to a file
 * descriptor, as /dev/stderr does: its owner would lose sight of a file that was replaced. */
char *lmp_output_follow_links (const char *path);
/* Whether files could be put into the folder @path, once it is made. It makes nothing. */
gboolean lmp_output_check_folder (const char *path, GError **error);

/* Sets an error that names @path and the cause in errno, and returns FALSE. */
gboolean lmp_fail_with_errno (const char *path, GError **error);
