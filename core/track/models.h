/* The device memory that holds what targets have learned. Each target has a slot in each buffer. */
#pragma once

#include "core/compute/queue.h"

typedef enum {
  LMP_MODEL_FILTER,  /* LmpFilters */
  LMP_MODEL_SHAPE,   /* LmpShapeFilter, for each axis */
  LMP_MODEL_COLOUR,  /* LmpColourModel */
  LMP_MODEL_SAMPLES, /* LmpSampleStore */
  LMP_MODEL_BOOST,   /* LmpBoostModel */
  LMP_N_MODELS,
} LmpModel;

/* Embed it zeroed and clear it at the end. */
typedef struct {
  LmpBuffer buffers[LMP_N_MODELS];
} LmpModels;

/* Makes room for @slot if need be, and forgets what @model holds there. */
void lmp_models_reset (LmpModels *self, LmpQueue *queue, int slot, LmpModel model);
/* As lmp_buffer_write() and lmp_buffer_read(), at @offset within a slot. */
void lmp_models_write (LmpModels *self, LmpQueue *queue, int slot, LmpModel model, gsize offset,
                       const void *data, gsize size);
void lmp_models_read (LmpModels *self, LmpQueue *queue, int slot, LmpModel model, gsize offset,
                      void *data, gsize size);
void lmp_models_clear (LmpModels *self);
