#include "core/base/input.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <sys/stat.h>

#include "core/base/error.h"

#define READ_SIZE (64 << 10)
#define QUOTED_LENGTH 300 /* characters */
#define BYTE_ORDER_MARK 0xfeff

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FILE, fclose)

/* FALSE past the limit. A file's size tells that at once; a pipe or a device may never end. */
static gboolean
read_within (FILE *file, gsize limit, GString *contents)
{
  struct stat status;

  if (fstat (fileno (file), &status) == 0 && (guint64) status.st_size > limit)
    return FALSE;
  while (!feof (file) && !ferror (file) && contents->len <= limit) {
    gsize had = contents->len;

    g_string_set_size (contents, had + READ_SIZE);
    g_string_truncate (contents, had + fread (contents->str + had, 1, READ_SIZE, file));
  }
  return contents->len <= limit;
}

GString *
lmp_input_read (const char *path, guint most_mib, GError **error)
{
  g_autoptr (GString) contents = g_string_new (NULL);
  g_autoptr (FILE) file = fopen (path, "rbe");

  if (file != NULL && !read_within (file, (gsize) most_mib << 20, contents)) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
                 _ ("%s: The file is larger than %u MiB, the limit for its kind"), path, most_mib);
    return NULL;
  }
  if (file == NULL || ferror (file)) {
    int cause = errno;

    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (cause), "%s: %s", path,
                 g_strerror (cause));
    return NULL;
  }
  return g_steal_pointer (&contents);
}

char *
lmp_input_stamp (const char *path)
{
  struct stat status;

  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return g_strdup ("");
  return g_strdup_printf ("%llu %lld %lld.%ld %lld.%ld", (unsigned long long) status.st_ino,
                          (long long) status.st_size, (long long) status.st_mtim.tv_sec,
                          status.st_mtim.tv_nsec, (long long) status.st_ctim.tv_sec,
                          status.st_ctim.tv_nsec);
}

static gboolean
breaks_text (gunichar c)
{
  GUnicodeType type = g_unichar_type (c);

  return type == G_UNICODE_CONTROL || type == G_UNICODE_LINE_SEPARATOR ||
         type == G_UNICODE_PARAGRAPH_SEPARATOR || c == BYTE_ORDER_MARK || c == 0xfffe ||
         c == 0xffff;
}

gboolean
lmp_name_has_suffix (const char *name, const char *suffix)
{
  gsize length = strlen (name), end = strlen (suffix);

  return length >= end && g_ascii_strcasecmp (name + length - end, suffix) == 0;
}

char *
lmp_input_make_line (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *line = g_string_new (NULL);

  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at)) {
    gunichar c = g_utf8_get_char (at);

    g_string_append_unichar (line, breaks_text (c) ? ' ' : c);
  }
  return g_strstrip (g_string_free (line, FALSE));
}

char *
lmp_input_fit (const char *text, glong most)
{
  g_autofree char *line = lmp_input_make_line (text);
  glong length = g_utf8_strlen (line, -1);
  if (length <= most)
    return g_steal_pointer (&line);

  g_autofree char *head = g_utf8_substring (line, 0, most / 2);
  return g_strconcat (head, "…", g_utf8_offset_to_pointer (line, length - most / 2), NULL);
}

char *
lmp_input_quote (const char *text)
{
  return lmp_input_fit (text, QUOTED_LENGTH);
}
