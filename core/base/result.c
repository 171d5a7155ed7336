#include "core/base/result.h"

const char *
lmp_state_to_string (LmpState state)
{
  static const char *const names[] = { "tracked", "doubtful", "lost" };

  return names[state];
}
