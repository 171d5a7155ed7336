#include "core/track/cues/memory.h"

static int
find_place (const LmpMemory *self, int first, int end, gboolean pinned, int nearest)
{
  int oldest = -1;

  for (int i = first; i < end; i++)
    if (!self->pinned[i] && (oldest < 0 || self->serials[i] < self->serials[oldest]))
      oldest = i;

  gboolean has_nearest = nearest >= first && nearest < end;
  if (oldest < 0)
    return pinned ? MAX (has_nearest ? nearest : 0, first + 1) : -1;
  if (self->serials[oldest] != 0 && has_nearest && !self->pinned[nearest])
    return nearest;
  return oldest;
}

int
lmp_memory_add (LmpMemory *self, gboolean positive, gboolean pinned, int nearest)
{
  int index = positive ? find_place (self, 0, LMP_POSITIVES, pinned, nearest)
                       : find_place (self, LMP_POSITIVES, LMP_SAMPLES, pinned, nearest);

  if (index >= 0) {
    self->serials[index] = ++self->revision;
    self->pinned[index] = pinned;
  }
  return index;
}

gboolean
lmp_memory_forget (LmpMemory *self, guint32 serial)
{
  for (int i = 0; i < LMP_SAMPLES && serial != 0; i++) {
    if (self->serials[i] == serial && !self->pinned[i]) {
      self->serials[i] = 0;
      self->revision++;
      return TRUE;
    }
  }
  return FALSE;
}

void
lmp_memory_forget_since (LmpMemory *self, guint32 serial)
{
  for (int i = 0; i < LMP_POSITIVES; i++)
    if (self->serials[i] >= serial && !self->pinned[i])
      self->serials[i] = 0;
  self->revision++;
}

guint
lmp_memory_count (const LmpMemory *self, gboolean positive)
{
  guint count = 0;

  for (int i = 0; i < LMP_SAMPLES; i++)
    count += self->serials[i] != 0 && (i < LMP_POSITIVES) == positive;
  return count;
}

void
lmp_memory_get_kinds (const LmpMemory *self, guint8 *kinds)
{
  guint positives = lmp_memory_count (self, TRUE);

  for (int i = 0; i < LMP_SAMPLES; i++) {
    guint older = 0;

    if (self->serials[i] == 0 || i >= LMP_POSITIVES) {
      kinds[i] = self->serials[i] == 0 ? LMP_KIND_NONE : LMP_KIND_NEGATIVE;
      continue;
    }
    for (int j = 0; j < LMP_POSITIVES; j++)
      older += self->serials[j] != 0 && self->serials[j] < self->serials[i];
    kinds[i] = self->pinned[i] || 2 * older < positives ? LMP_KIND_EARLY : LMP_KIND_LATE;
  }
}
