/* Apart from guard.c, so that the library can guard its outputs without linking GStreamer. */
#include "core/jobs/guard.h"

void
lmp_guard_add_source (LmpGuard *self, const LmpSource *source)
{
  g_auto (GStrv) files = source != NULL ? lmp_source_list_files (source) : NULL;

  for (char **file = files; files != NULL && *file != NULL; file++)
    lmp_guard_add_input (self, *file);
}
