#include "core/base/result.h"

const char *
lmp_state_to_string (LmpState state)
{
  static const char *const names[] = { "tracked", "doubtful", "lost" };

  return names[state];
}

LmpResult *
lmp_results_find (const GArray *results, guint id)
{
  for (guint i = 0; i < results->len; i++)
    if (g_array_index (results, LmpResult, i).id == id)
      return &g_array_index (results, LmpResult, i);
  return NULL;
}
