#include "ui/shell/text.h"

char *
lmp_text_fit (const char *text, glong most)
{
  g_autofree char *line = g_strdelimit (g_utf8_make_valid (text, -1), "\t\n\v\f\r", ' ');
  glong length = g_utf8_strlen (line, -1);
  if (length <= most)
    return g_steal_pointer (&line);

  g_autofree char *head = g_utf8_substring (line, 0, most / 2);
  return g_strconcat (head, "…", g_utf8_offset_to_pointer (line, length - most / 2), NULL);
}

char *
lmp_text_for_file (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);

  return lmp_text_fit (name, LMP_NAME_LENGTH);
}
