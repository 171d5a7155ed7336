#include "core/track/batch.h"

void
lmp_batch_init (LmpBatch *self, gsize item_size)
{
  *self = (LmpBatch){ .items = g_array_new (FALSE, FALSE, item_size),
                      .sent = g_array_new (FALSE, FALSE, item_size) };
}

void
lmp_batch_clear (LmpBatch *self)
{
  lmp_buffer_clear (&self->buffer);
  g_array_unref (self->items);
  g_array_unref (self->sent);
}

guint
lmp_batch_add (LmpBatch *self, gconstpointer item)
{
  g_array_append_vals (self->items, item, 1);
  return self->items->len - 1;
}

guint
lmp_batch_send (LmpBatch *self, LmpQueue *queue)
{
  GArray *items = self->items;
  gsize size = (gsize) items->len * g_array_get_element_size (items);

  if (size == 0)
    return 0;
  lmp_buffer_reserve (queue, &self->buffer, (gsize) 1 << g_bit_storage (size));
  lmp_buffer_write (queue, &self->buffer, 0, items->data, size);
  self->items = g_array_set_size (self->sent, 0);
  self->sent = items;
  return items->len;
}
