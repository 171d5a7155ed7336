#include "core/track/workspace.h"

/* Bands of rows for each task, on a GPU and on a CPU. */
#define SAMPLE_BANDS(gpu) ((gpu) ? 20 : 8)

G_STATIC_ASSERT (LMP_REGION_SIDE % SAMPLE_BANDS (TRUE) == 0 &&
                 LMP_REGION_SIDE % SAMPLE_BANDS (FALSE) == 0);
/* The kernels work on runs of eight pixels or cells. */
G_STATIC_ASSERT (LMP_REGION_SIDE % 8 == 0 && LMP_PATCH_SIDE % 8 == 0 && LMP_GRID % 8 == 0);

void
lmp_workspace_init (LmpWorkspace *self, LmpQueue *queue)
{
  *self = (LmpWorkspace){
    .queue = queue,
    .regions = g_array_new (FALSE, FALSE, sizeof (LmpRegion)),
    .measurements = g_array_new (FALSE, TRUE, sizeof (LmpMeasurement)),
    .masks = { sizeof (LmpMask) },
  };
  lmp_finder_init (&self->finder);
  lmp_batch_init (&self->updates, sizeof (LmpModelUpdate));
}

void
lmp_workspace_clear (LmpWorkspace *self)
{
  LmpBuffer *buffers[] = {
    &self->device.regions,      &self->device.pixels,     &self->device.cells,
    &self->device.spectra,      &self->device.maps,       &self->device.variants,
    &self->device.measurements, &self->device.thumbnails, &self->device.descriptors,
    &self->device.work_pixels,  &self->device.work_cells, &self->masks.buffer,
  };

  lmp_queue_finish (self->queue, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (buffers); i++)
    lmp_buffer_clear (buffers[i]);
  lmp_image_clear (&self->image);
  lmp_image_clear (&self->previous);
  lmp_finder_clear (&self->finder);
  lmp_batch_clear (&self->updates);
  g_array_unref (self->regions);
  g_array_unref (self->measurements);
}

void
lmp_workspace_begin (LmpWorkspace *self, LmpFrame *frame)
{
  /* With no round since the last upload, nothing has waited for it yet. */
  if (self->first_measurement == 0)
    lmp_queue_finish (self->queue, NULL);
  lmp_workspace_rewind (self, 0, 0);
  LmpImage older = self->previous;
  self->previous = self->image;
  self->image = older;
  self->has_previous =
      !self->is_interrupted && frame->width == self->width && frame->height == self->height;
  self->is_interrupted = FALSE;
  self->width = frame->width;
  self->height = frame->height;
  lmp_image_upload (&self->image, self->queue, frame, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);
}

void
lmp_workspace_interrupt (LmpWorkspace *self)
{
  self->is_interrupted = TRUE;
}

/* Returns the index of the first. */
static int
add_measurements (LmpWorkspace *self, int count)
{
  g_array_set_size (self->measurements, self->measurements->len + count);
  return self->measurements->len - count;
}

int
lmp_workspace_add_region (LmpWorkspace *self, LmpRegion region)
{
  region.measurement = add_measurements (self, 1);
  g_array_append_val (self->regions, region);
  return self->regions->len - 1;
}

int
lmp_workspace_add_patch (LmpWorkspace *self, int slot, LmpPose pose)
{
  g_array_append_vals (self->measurements, &(LmpMeasurement){ .slot = slot, .pose = pose }, 1);
  self->has_patches = TRUE;
  return self->measurements->len - 1;
}

int
lmp_workspace_add_scan (LmpWorkspace *self, const LmpScan *scan)
{
  int first = add_measurements (self, scan->count);

  lmp_finder_add (&self->finder, scan, first);
  return first;
}

gboolean
lmp_workspace_has_requests (const LmpWorkspace *self)
{
  return (int) self->measurements->len > self->first_measurement;
}

void
lmp_workspace_rewind (LmpWorkspace *self, guint regions, guint measurements)
{
  g_array_set_size (self->regions, self->first_region = regions);
  g_array_set_size (self->measurements, self->first_measurement = measurements);
}

/* Buffers grow in powers of two, so that a steady run soon stops allocating. */
static gsize
room_for (guint count)
{
  return count <= 1 ? 1 : (gsize) 1 << g_bit_storage (count - 1);
}

static void
make_room (LmpWorkspace *self)
{
  LmpQueue *queue = self->queue;
  gsize regions = room_for (self->regions->len), measurements = room_for (self->measurements->len);
  gsize patches = measurements + regions * LMP_VARIANTS, old_maps = self->device.maps.size;

  lmp_buffer_extend (queue, &self->device.regions, regions * sizeof (LmpRegion));
  lmp_buffer_extend (queue, &self->device.pixels, regions * LMP_REGION_PIXELS * sizeof (cl_uint));
  lmp_buffer_extend (queue, &self->device.maps, regions * sizeof (LmpMaps));
  lmp_buffer_extend (queue, &self->device.variants,
                     regions * LMP_VARIANTS * LMP_DESCRIPTOR * sizeof (float));
  lmp_buffer_reserve (queue, &self->device.cells, regions * LMP_GRID_CELLS * sizeof (LmpCell));
  lmp_buffer_extend (queue, &self->device.spectra, regions * sizeof (LmpSpectrum));
  lmp_buffer_extend (queue, &self->device.measurements, measurements * sizeof (LmpMeasurement));
  lmp_buffer_extend (queue, &self->device.thumbnails,
                     measurements * LMP_PATCH_PIXELS * sizeof (cl_uint));
  lmp_buffer_extend (queue, &self->device.descriptors,
                     measurements * LMP_DESCRIPTOR * sizeof (float));
  lmp_buffer_reserve (queue, &self->device.work_pixels,
                      patches * LMP_PATCH_PIXELS * sizeof (cl_uint));
  lmp_buffer_reserve (queue, &self->device.work_cells,
                      patches * LMP_PATCH_CELLS * sizeof (LmpCell));
  /* The maps of a cue that is left out stay 0. */
  if (self->device.maps.size > old_maps)
    lmp_buffer_zero (queue, &self->device.maps, old_maps, self->device.maps.size - old_maps);
}

static void
send_from (LmpQueue *queue, const LmpBuffer *buffer, GArray *array, guint first)
{
  gsize size = g_array_get_element_size (array);

  if (array->len > first)
    lmp_buffer_write (queue, buffer, first * size, array->data + first * size,
                      (array->len - first) * size);
}

void
lmp_workspace_cut_regions (LmpWorkspace *self)
{
  LmpQueue *queue = self->queue;

  lmp_queue_set_stage (queue, "follow");
  make_room (self);
  send_from (queue, &self->device.regions, self->regions, self->first_region);
  if (self->has_patches)
    send_from (queue, &self->device.measurements, self->measurements, self->first_measurement);
  self->has_patches = FALSE;
  self->new_regions = self->regions->len - self->first_region;

  LMP_LAUNCH (
      queue, LMP_FOLLOW_PROGRAM, "sample_regions",
      lmp_range_tasks (queue, SAMPLE_BANDS (lmp_queue_is_gpu_form (queue)), self->new_regions, 1),
      LMP_BUFFER (&self->image.colour), LMP_STRUCT (&self->image.pyramid),
      LMP_BUFFER (&self->device.regions), LMP_INT (self->first_region),
      LMP_BUFFER (&self->device.pixels));
}

/* The patches are at each region's peak, at the best windows of each scan, and where the host put
 * them. */
void
lmp_workspace_cut_patches (LmpWorkspace *self)
{
  LmpQueue *queue = self->queue;
  int count = self->measurements->len - self->first_measurement;

  lmp_queue_set_stage (queue, "refine");
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "locate_targets",
              lmp_range_tasks (queue, self->new_regions, 1, 1), LMP_BUFFER (&self->device.regions),
              LMP_INT (self->first_region), LMP_BUFFER (&self->device.maps),
              LMP_BUFFER (&self->device.measurements));
  lmp_finder_run (&self->finder, queue, &self->image, &self->device.measurements);

  lmp_queue_set_stage (queue, "verify");
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "describe_patches",
              lmp_range_tasks (queue, count + self->new_regions * LMP_VARIANTS, 1, 1),
              LMP_BUFFER (&self->image.colour), LMP_STRUCT (&self->image.pyramid),
              LMP_BUFFER (&self->device.measurements), LMP_INT (self->first_measurement),
              LMP_INT (count), LMP_BUFFER (&self->device.regions), LMP_INT (self->first_region),
              LMP_BUFFER (&self->device.work_pixels), LMP_BUFFER (&self->device.work_cells),
              LMP_BUFFER (&self->device.thumbnails), LMP_BUFFER (&self->device.descriptors),
              LMP_BUFFER (&self->device.variants));
}

gboolean
lmp_workspace_read_back (LmpWorkspace *self, GError **error)
{
  guint first = self->first_measurement;

  lmp_buffer_read (self->queue, &self->device.measurements, first * sizeof (LmpMeasurement),
                   &g_array_index (self->measurements, LmpMeasurement, first),
                   (self->measurements->len - first) * sizeof (LmpMeasurement));
  self->first_region = self->regions->len;
  self->first_measurement = self->measurements->len;
  return lmp_queue_finish (self->queue, error);
}

const LmpRegion *
lmp_workspace_get_region (const LmpWorkspace *self, int region)
{
  return &g_array_index (self->regions, LmpRegion, region);
}

const LmpMeasurement *
lmp_workspace_get_measurement (const LmpWorkspace *self, int measurement)
{
  return &g_array_index (self->measurements, LmpMeasurement, measurement);
}

const LmpMeasurement *
lmp_workspace_get_peak (const LmpWorkspace *self, int region)
{
  return lmp_workspace_get_measurement (self, lmp_workspace_get_region (self, region)->measurement);
}
