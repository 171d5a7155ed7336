#include "ui/shell/text.h"

char *
lmp_text_for_file (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);

  return lmp_input_fit (name, LMP_NAME_LENGTH);
}
