#include "core/track/models.h"

#include "kernels/track/boost.h"
#include "kernels/track/types.h"

static gsize
size_of (LmpModel model)
{
  static const gsize sizes[LMP_N_MODELS] = {
    [LMP_MODEL_FILTER] = sizeof (LmpFilters),
    [LMP_MODEL_SHAPE] = LMP_AXES * sizeof (LmpShapeFilter),
    [LMP_MODEL_COLOUR] = sizeof (LmpColourModel),
    [LMP_MODEL_SAMPLES] = sizeof (LmpSampleStore),
    [LMP_MODEL_BOOST] = sizeof (LmpBoostModel),
  };

  return sizes[model];
}

void
lmp_models_reset (LmpModels *self, LmpQueue *queue, int slot, LmpModel model)
{
  gsize size = size_of (model);
  gsize slots = slot == 0 ? 1 : 1 << g_bit_storage (slot);

  lmp_buffer_extend (queue, &self->buffers[model], slots * size);
  lmp_buffer_zero (queue, &self->buffers[model], slot * size, size);
}

void
lmp_models_write (LmpModels *self, LmpQueue *queue, int slot, LmpModel model, gsize offset,
                  const void *data, gsize size)
{
  lmp_buffer_write (queue, &self->buffers[model], slot * size_of (model) + offset, data, size);
}

void
lmp_models_read (LmpModels *self, LmpQueue *queue, int slot, LmpModel model, gsize offset,
                 void *data, gsize size)
{
  lmp_buffer_read (queue, &self->buffers[model], slot * size_of (model) + offset, data, size);
}

void
lmp_models_clear (LmpModels *self)
{
  for (int model = 0; model < LMP_N_MODELS; model++)
    lmp_buffer_clear (&self->buffers[model]);
}
