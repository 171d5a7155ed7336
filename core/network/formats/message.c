#include "core/network/formats/message.h"

#define LEAST_BUDGET (16 << 20)
#define BLOCK_COST 32 /* what the allocator and our list spend on each block */

static void *
allocate (void *data, size_t size)
{
  LmpMessage *self = data;

  if (size > self->budget || size + BLOCK_COST > self->budget)
    return NULL;
  self->budget -= size + BLOCK_COST;

  gpointer block = g_malloc (MAX (size, 1));
  g_ptr_array_add (self->blocks, block);
  return block;
}

/* Nothing is refunded. That bounds the time too, where merging repeated messages copies them. */
static void
keep (void *data, void *block)
{
}

gconstpointer
lmp_message_unpack (LmpMessage *self, const ProtobufCMessageDescriptor *descriptor,
                    GBytes *contents)
{
  ProtobufCAllocator allocator = { allocate, keep, self };
  gsize size;
  const guint8 *data = g_bytes_get_data (contents, &size);

  self->blocks = g_ptr_array_new_with_free_func (g_free);
  self->budget = LEAST_BUDGET + 2 * size;
  return size > 0 ? protobuf_c_message_unpack (descriptor, &allocator, size, data) : NULL;
}

void
lmp_message_clear (LmpMessage *self)
{
  g_clear_pointer (&self->blocks, g_ptr_array_unref);
}

gboolean
lmp_message_get_tuple (const int64_t *field, gsize count, LmpTuple *tuple)
{
  if (count > LMP_MAX_RANK)
    return FALSE;
  *tuple = (LmpTuple){ count };
  for (gsize i = 0; i < count; i++)
    tuple->at[i] = field[i];
  return TRUE;
}
