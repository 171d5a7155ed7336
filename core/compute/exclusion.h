/* Keeps drivers that crash from being loaded. It must change the environment for a moment, so it is
 * for Limpet's own programs and is not linked into the library. */
#pragma once

/* Call it before the first device is listed. */
void lmp_drivers_allow_exclusion (void);
