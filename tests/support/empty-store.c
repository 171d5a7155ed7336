/* Every C test program has this, so that it starts with no models however it is run. */
#include <stdlib.h>

/* No folder can be made there, and the mirror is no address, so nothing is downloaded either. */
__attribute__ ((constructor)) static void
leave_own_store (void)
{
  setenv ("LIMPET_MODELS", "/dev/null/models", 1);
  setenv ("LIMPET_MODELS_MIRROR", "none", 1);
  /* Nor does it reach the user's own PipeWire, with its cameras. */
  setenv ("PIPEWIRE_REMOTE", "/dev/null/pipewire", 1);
}
