#include "core/track/slots.h"

void
lmp_slots_reset (LmpSlots *self, LmpQueue *queue, int slot)
{
  gsize slots = slot == 0 ? 1 : 1 << g_bit_storage (slot);

  if (self->size == 0)
    return;
  lmp_buffer_extend (queue, &self->buffer, slots * self->size);
  lmp_buffer_zero (queue, &self->buffer, slot * self->size, self->size);
}

void
lmp_slots_write (const LmpSlots *self, LmpQueue *queue, int slot, gsize offset, const void *data,
                 gsize size)
{
  lmp_buffer_write (queue, &self->buffer, slot * self->size + offset, data, size);
}

void
lmp_slots_read (const LmpSlots *self, LmpQueue *queue, int slot, gsize offset, void *data,
                gsize size)
{
  lmp_buffer_read (queue, &self->buffer, slot * self->size + offset, data, size);
}
