#include "core/network/network.h"

#include <math.h>

#include "core/network/plan/planner.h"
#include "core/network/tiling.h"
#include "core/network/weights.h"

#define PROGRAM "network/network.cl"
#define CROP_REACH 1e9f

/* Floats for a batch. A CPU gains little from batches, and loses once they outgrow its cache. */
#define CPU_BATCH_ARENA (1 << 22)
#define GPU_BATCH_ARENA (1 << 26)

typedef struct {
  LmpLayer layer; /* its maps are set for the present batch */
  int tasks;      /* for each item */
} Launch;

struct LmpNetwork {
  LmpQueue *queue;
  LmpPlan *plan;
  Launch *launches; /* one for each step */
  LmpBuffer weights, arena;
  guint count; /* items in the present batch */
};

static void
prepare_launches (LmpNetwork *self)
{
  gboolean gpu_form = lmp_queue_is_gpu_form (self->queue);
  g_autoptr (GArray) weights = g_array_new (FALSE, FALSE, sizeof (float));

  self->launches = g_new0 (Launch, self->plan->steps->len);
  for (guint i = 0; i < self->plan->steps->len; i++) {
    const LmpStep *step = lmp_plan_get_step (self->plan, i);
    LmpLayer *layer = &self->launches[i].layer;

    *layer = (LmpLayer){ .window = step->window,
                         .zoom = step->zoom,
                         .activation = step->activation,
                         .multiplies = step->multiplies };
    if (step->kind == LMP_STEP_CONVOLVE) {
      layer->depth = lmp_plan_get_depth (self->plan, step);
      lmp_weights_pack (weights, self->plan, step, gpu_form, layer);
    }
    self->launches[i].tasks = lmp_tiling_choose (self->plan, step, gpu_form, layer);
  }
  lmp_buffer_load (self->queue, &self->weights, weights->data, weights->len * sizeof (float));
}

LmpNetwork *
lmp_network_new (LmpQueue *queue, LmpGraph *graph, const LmpPlanOptions *options, GError **error)
{
  LmpPlan *plan = lmp_plan_new (graph, options, error);
  if (plan == NULL)
    return NULL;

  g_autoptr (LmpNetwork) self = g_new0 (LmpNetwork, 1);
  self->queue = queue;
  self->plan = plan;
  prepare_launches (self);
  return lmp_queue_finish (queue, error) ? g_steal_pointer (&self) : NULL;
}

void
lmp_network_free (LmpNetwork *self)
{
  lmp_buffer_clear (&self->weights);
  lmp_buffer_clear (&self->arena);
  lmp_plan_free (self->plan);
  g_free (self->launches);
  g_free (self);
}

const LmpPlan *
lmp_network_get_plan (const LmpNetwork *self)
{
  return self->plan;
}

static const LmpMap *
get_port (const LmpNetwork *self, const GArray *ports, guint index)
{
  return index < ports->len ? lmp_plan_get_map (self->plan, g_array_index (ports, int, index))
                            : NULL;
}

const LmpMap *
lmp_network_get_input (const LmpNetwork *self, guint input)
{
  return get_port (self, self->plan->inputs, input);
}

const LmpMap *
lmp_network_get_output (const LmpNetwork *self, guint output)
{
  return get_port (self, self->plan->outputs, output);
}

guint
lmp_network_get_max_batch (const LmpNetwork *self)
{
  int room = lmp_queue_is_gpu_form (self->queue) ? GPU_BATCH_ARENA : CPU_BATCH_ARENA;

  return CLAMP (room / self->plan->arena, 1, LMP_MAX_BATCH);
}

static LmpMapView
view_map (const LmpNetwork *self, const LmpMap *map)
{
  return (LmpMapView){ self->count * map->block + map->start,
                       map->item_stride,
                       map->pixel_stride,
                       map->width,
                       map->height,
                       map->channels };
}

static LmpMapView
view_operand (const LmpNetwork *self, int map)
{
  return map != LMP_NONE ? view_map (self, lmp_plan_get_map (self->plan, map)) : (LmpMapView){ 0 };
}

void
lmp_network_begin (LmpNetwork *self, guint count)
{
  gsize size = (gsize) count * self->plan->arena * sizeof (float);

  g_return_if_fail (count >= 1 && count <= lmp_network_get_max_batch (self));

  /* What kernels load past a pixel's last channel is unused, but denormals there would be slow. */
  if (size > self->arena.size) {
    lmp_buffer_reserve (self->queue, &self->arena, size);
    lmp_buffer_zero (self->queue, &self->arena, 0, size);
  }
  self->count = count;
  for (guint i = 0; i < self->plan->steps->len; i++) {
    const LmpStep *step = lmp_plan_get_step (self->plan, i);
    LmpLayer *layer = &self->launches[i].layer;

    layer->input = view_operand (self, step->input);
    layer->output = view_operand (self, step->output);
    layer->other = view_operand (self, step->other);
    layer->packed = view_operand (self, step->packed);
  }
}

/* A network may have made the box, and the kernel must not compute addresses from NaN. */
static gboolean
is_sane (const LmpCrop *crop)
{
  return fabsf (crop->x) + fabsf (crop->y) + fabsf (crop->w) + fabsf (crop->h) +
             fabsf (crop->angle) <
         CROP_REACH;
}

void
lmp_network_crop (LmpNetwork *self, const LmpImage *image, const LmpCrop *crops,
                  const LmpCropOptions *options)
{
  LmpMapView map = view_map (self, lmp_network_get_input (self, 0));
  LmpCropStyle style = { .blue_first = options->blue_first, .outside = options->outside };
  LmpCrops batch = { 0 };
  int rows = lmp_queue_is_gpu_form (self->queue) ? 8 : 32;

  g_return_if_fail (map.channels == 3);

  memcpy (style.scale, self->plan->graph->scale, sizeof style.scale);
  memcpy (style.bias, self->plan->graph->bias, sizeof style.bias);
  for (guint i = 0; i < self->count; i++)
    batch.crops[i] = is_sane (&crops[i]) ? crops[i] : (LmpCrop){ -2, -2, 1, 1 };
  LMP_LAUNCH (self->queue, PROGRAM, "crop",
              lmp_range_tasks (self->queue, (map.height + rows - 1) / rows, self->count, 1),
              LMP_BUFFER (&image->colour), LMP_STRUCT (&image->pyramid), LMP_STRUCT (&batch),
              LMP_STRUCT (&style), LMP_BUFFER (&self->arena), LMP_STRUCT (&map), LMP_INT (rows));
}

void
lmp_network_write (LmpNetwork *self, guint input, const float *values)
{
  LmpMapView map = view_map (self, lmp_network_get_input (self, input));

  lmp_buffer_write (self->queue, &self->arena, map.offset * sizeof (float), values,
                    self->count * sizeof (float) * map.item_stride);
}

void
lmp_network_read (LmpNetwork *self, guint output, float *values)
{
  LmpMapView map = view_map (self, lmp_network_get_output (self, output));

  lmp_buffer_read (self->queue, &self->arena, map.offset * sizeof (float), values,
                   self->count * sizeof (float) * map.item_stride);
}

LmpMapView
lmp_network_view_output (const LmpNetwork *self, guint output)
{
  return view_map (self, lmp_network_get_output (self, output));
}

const LmpBuffer *
lmp_network_get_arena (const LmpNetwork *self)
{
  return &self->arena;
}

static void
exchange (LmpNetwork *self, const LmpMap *port, const LmpBuffer *records, const int *indices,
          gboolean saves)
{
  LmpMapView map = view_map (self, port);
  LmpBatchIndices batch = { 0 };
  int parts = lmp_queue_is_gpu_form (self->queue) ? 64 : 1;

  memcpy (batch.at, indices, self->count * sizeof *indices);
  LMP_LAUNCH (self->queue, PROGRAM, "exchange",
              lmp_range_tasks (self->queue, parts, self->count, 1), LMP_BUFFER (&self->arena),
              LMP_STRUCT (&map), LMP_BUFFER (records), LMP_STRUCT (&batch), LMP_INT (saves));
}

void
lmp_network_load (LmpNetwork *self, guint input, const LmpBuffer *records, const int *indices)
{
  exchange (self, lmp_network_get_input (self, input), records, indices, FALSE);
}

void
lmp_network_save (LmpNetwork *self, guint output, const LmpBuffer *records, const int *indices)
{
  exchange (self, lmp_network_get_output (self, output), records, indices, TRUE);
}

void
lmp_network_run_step (LmpNetwork *self, guint step)
{
  static const char *const kernels[] = {
    [LMP_STEP_CONVOLVE] = "convolve",
    [LMP_STEP_RESAMPLE] = "resample",
    [LMP_STEP_PACK] = "pack",
    [LMP_STEP_ATTEND] = "attend",
  };

  LMP_LAUNCH (self->queue, PROGRAM, kernels[lmp_plan_get_step (self->plan, step)->kind],
              lmp_range_tasks (self->queue, self->launches[step].tasks, self->count, 1),
              LMP_BUFFER (&self->arena), LMP_BUFFER (&self->weights),
              LMP_STRUCT (&self->launches[step].layer));
}

void
lmp_network_run (LmpNetwork *self)
{
  for (guint i = 0; i < self->plan->steps->len; i++)
    lmp_network_run_step (self, i);
}
