/* Decides which samples a target keeps for NCC. The samples themselves are on the device. */
#pragma once

#include <glib.h>

#include "kernels/track/types.h"

/* Indices below LMP_POSITIVES hold positives. Start it zeroed. */
typedef struct {
  guint32 serials[LMP_SAMPLES]; /* in the order of adding, from 1; 0 for an empty place */
  guint8 pinned[LMP_SAMPLES];
  guint32 revision; /* counts every change, and gives the serials */
} LmpMemory;

/* Where a new sample goes, or -1 if there is no place. When the memory is full, it replaces its
 * @nearest neighbour, so that the rest stay varied; failing that, the oldest that is not pinned.
 * Only a pinned sample can replace a pinned one, and never the first. */
int lmp_memory_add (LmpMemory *self, gboolean positive, gboolean pinned, int nearest);
/* FALSE if there is no such sample, or it is pinned. */
gboolean lmp_memory_forget (LmpMemory *self, guint32 serial);
/* Forgets the positives from @serial on that are not pinned. */
void lmp_memory_forget_since (LmpMemory *self, guint32 serial);
guint lmp_memory_count (const LmpMemory *self, gboolean positive);
/* Fills LmpSampleStore's kinds. */
void lmp_memory_get_kinds (const LmpMemory *self, guint8 *kinds);
