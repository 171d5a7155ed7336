#include "ui/shell/text.h"

char *
lmp_text_for_file (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);

  return lmp_input_fit (name, LMP_NAME_LENGTH);
}

char *
lmp_format_duration (double seconds)
{
  int whole = (int) MAX (seconds, 0);

  if (whole >= 3600)
    return g_strdup_printf ("%d:%02d:%02d", whole / 3600, whole / 60 % 60, whole % 60);
  return g_strdup_printf ("%d:%02d", whole / 60, whole % 60);
}
