/* A device buffer with one model of a fixed size for each target. A target's slot is its index. */
#pragma once

#include "core/compute/queue.h"

/* Set @size, leave the buffer zeroed, and clear the buffer at the end. */
typedef struct {
  gsize size; /* of one slot; 0 for none */
  LmpBuffer buffer;
} LmpSlots;

/* Makes room for @slot if need be, and fills it with zeros. */
void lmp_slots_reset (LmpSlots *self, LmpQueue *queue, int slot);
/* As lmp_buffer_write() and lmp_buffer_read(), at @offset within a slot. */
void lmp_slots_write (const LmpSlots *self, LmpQueue *queue, int slot, gsize offset,
                      const void *data, gsize size);
void lmp_slots_read (const LmpSlots *self, LmpQueue *queue, int slot, gsize offset, void *data,
                     gsize size);
