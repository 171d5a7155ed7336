#include "core/track/survey.h"

void
lmp_survey_init (LmpSurvey *self, LmpQueue *queue)
{
  *self = (LmpSurvey){
    .queue = queue,
    .probes = g_array_new (FALSE, FALSE, sizeof (LmpProbe)),
    .readings = g_array_new (FALSE, TRUE, sizeof (LmpReading)),
  };
}

void
lmp_survey_clear (LmpSurvey *self)
{
  LmpBuffer *buffers[] = {
    &self->device.probes,      &self->device.regions,    &self->device.cells,
    &self->device.spectra,     &self->device.maps,       &self->device.variants,
    &self->device.readings,    &self->device.thumbnails, &self->device.descriptors,
    &self->device.work_pixels, &self->device.work_cells,
  };

  lmp_queue_finish (self->queue, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (buffers); i++)
    lmp_buffer_clear (buffers[i]);
  lmp_image_clear (&self->image);
  g_array_unref (self->probes);
  g_array_unref (self->readings);
}

void
lmp_survey_begin (LmpSurvey *self, LmpFrame *frame)
{
  /* With no round since the last upload, nothing has waited for it yet. */
  if (self->readings_done == 0)
    lmp_queue_finish (self->queue, NULL);
  lmp_survey_rewind (self, 0, 0);
  lmp_image_upload (&self->image, self->queue, frame, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);
}

int
lmp_survey_add_blanks (LmpSurvey *self, int count)
{
  g_array_set_size (self->readings, self->readings->len + count);
  return self->readings->len - count;
}

int
lmp_survey_add_probe (LmpSurvey *self, LmpProbe probe)
{
  probe.reading = lmp_survey_add_blanks (self, 1);
  g_array_append_val (self->probes, probe);
  return self->probes->len - 1;
}

int
lmp_survey_add_place (LmpSurvey *self, int slot, LmpPose pose)
{
  g_array_append_vals (self->readings, &(LmpReading){ .slot = slot, .pose = pose }, 1);
  self->has_places = TRUE;
  return self->readings->len - 1;
}

void
lmp_survey_rewind (LmpSurvey *self, guint probes, guint readings)
{
  g_array_set_size (self->probes, self->probes_done = probes);
  g_array_set_size (self->readings, self->readings_done = readings);
}

gboolean
lmp_survey_has_requests (const LmpSurvey *self)
{
  return self->readings->len > self->readings_done;
}

/* Buffers grow in powers of two, so that a steady run soon stops allocating. */
static gsize
room_for (guint count)
{
  return count <= 1 ? 1 : (gsize) 1 << g_bit_storage (count - 1);
}

static void
make_room (LmpSurvey *self)
{
  LmpQueue *queue = self->queue;
  gsize probes = room_for (self->probes->len), readings = room_for (self->readings->len);
  gsize patches = readings + probes * LMP_VARIANTS;

  lmp_buffer_extend (queue, &self->device.probes, probes * sizeof (LmpProbe));
  lmp_buffer_extend (queue, &self->device.regions, probes * LMP_REGION_PIXELS * sizeof (cl_uint));
  lmp_buffer_reserve (queue, &self->device.cells, probes * LMP_GRID_CELLS * sizeof (LmpCell));
  lmp_buffer_extend (queue, &self->device.spectra, probes * sizeof (LmpSpectrum));
  lmp_buffer_extend (queue, &self->device.maps, probes * sizeof (LmpMaps));
  lmp_buffer_extend (queue, &self->device.variants,
                     probes * LMP_VARIANTS * LMP_DESCRIPTOR * sizeof (float));
  lmp_buffer_extend (queue, &self->device.readings, readings * sizeof (LmpReading));
  lmp_buffer_extend (queue, &self->device.thumbnails,
                     readings * LMP_PATCH_PIXELS * sizeof (cl_uint));
  lmp_buffer_extend (queue, &self->device.descriptors, readings * LMP_DESCRIPTOR * sizeof (float));
  lmp_buffer_reserve (queue, &self->device.work_pixels,
                      patches * LMP_PATCH_PIXELS * sizeof (cl_uint));
  lmp_buffer_reserve (queue, &self->device.work_cells,
                      patches * LMP_PATCH_CELLS * sizeof (LmpCell));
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
lmp_survey_follow (LmpSurvey *self, const LmpModels *models, const LmpTuning *tuning,
                   gboolean use_filter)
{
  LmpQueue *queue = self->queue;
  int first = self->probes_done, count = self->probes->len - first;
  gboolean gpu = lmp_queue_is_gpu_form (queue);

  lmp_queue_set_stage (queue, "follow");
  make_room (self);
  send_from (queue, &self->device.probes, self->probes, first);
  if (self->has_places)
    send_from (queue, &self->device.readings, self->readings, self->readings_done);
  self->has_places = FALSE;

  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "sample_regions",
              lmp_range_tasks (queue, gpu ? 20 : 8, count, 1), LMP_BUFFER (&self->image.colour),
              LMP_STRUCT (&self->image.pyramid), LMP_BUFFER (&self->device.probes), LMP_INT (first),
              LMP_BUFFER (&self->device.regions));
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "bin_regions",
              lmp_range_tasks (queue, gpu ? 12 : 6, count, 1), LMP_BUFFER (&self->device.regions),
              LMP_INT (first), LMP_BUFFER (&self->device.cells));
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "transform_regions", lmp_range_tasks (queue, 2, count, 1),
              LMP_BUFFER (&self->device.cells), LMP_STRUCT (tuning), LMP_INT (first),
              LMP_BUFFER (&self->device.spectra));
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "correlate_regions",
              lmp_range_tasks (queue, gpu ? 20 : 6, count, 1), LMP_BUFFER (&self->device.probes),
              LMP_INT (first), LMP_BUFFER (&models->buffers[LMP_MODEL_FILTER]),
              LMP_BUFFER (&self->device.spectra), LMP_BUFFER (&self->device.maps));

  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "invert_responses", lmp_range_tasks (queue, count, 1, 1),
              LMP_INT (first), LMP_BUFFER (&self->device.maps));

  lmp_queue_set_stage (queue, "refine");
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "map_colours", lmp_range_tasks (queue, count, 1, 1),
              LMP_BUFFER (&self->device.probes), LMP_INT (first),
              LMP_BUFFER (&models->buffers[LMP_MODEL_COLOUR]), LMP_BUFFER (&self->device.regions),
              LMP_BUFFER (&self->device.maps));
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "locate_targets", lmp_range_tasks (queue, count, 1, 1),
              LMP_BUFFER (&self->device.probes), LMP_INT (first), LMP_STRUCT (tuning),
              LMP_INT (use_filter), LMP_BUFFER (&self->device.maps),
              LMP_BUFFER (&self->device.readings));
}

gboolean
lmp_survey_verify (LmpSurvey *self, const LmpModels *models, const LmpTuning *tuning,
                   GError **error)
{
  LmpQueue *queue = self->queue;
  int first_probe = self->probes_done, probes = self->probes->len - first_probe;
  int first = self->readings_done, count = self->readings->len - first;

  lmp_queue_set_stage (queue, "verify");
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "describe_patches",
              lmp_range_tasks (queue, count + probes * LMP_VARIANTS, 1, 1),
              LMP_BUFFER (&self->image.colour), LMP_STRUCT (&self->image.pyramid),
              LMP_STRUCT (tuning), LMP_BUFFER (&self->device.readings), LMP_INT (first),
              LMP_INT (count), LMP_BUFFER (&self->device.probes), LMP_INT (first_probe),
              LMP_BUFFER (&self->device.work_pixels), LMP_BUFFER (&self->device.work_cells),
              LMP_BUFFER (&self->device.thumbnails), LMP_BUFFER (&self->device.descriptors),
              LMP_BUFFER (&self->device.variants));
  LMP_LAUNCH (
      queue, LMP_FOLLOW_PROGRAM, "estimate_shapes", lmp_range_tasks (queue, LMP_AXES, probes, 1),
      LMP_BUFFER (&self->device.probes), LMP_INT (first_probe), LMP_STRUCT (tuning),
      LMP_BUFFER (&models->buffers[LMP_MODEL_SHAPE]), LMP_BUFFER (&self->device.descriptors),
      LMP_BUFFER (&self->device.variants), LMP_BUFFER (&self->device.readings));
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "match_samples", lmp_range_tasks (queue, count, 1, 1),
              LMP_BUFFER (&models->buffers[LMP_MODEL_SAMPLES]),
              LMP_BUFFER (&self->device.descriptors), LMP_INT (first),
              LMP_BUFFER (&self->device.readings));
  lmp_buffer_read (queue, &self->device.readings, first * sizeof (LmpReading),
                   &g_array_index (self->readings, LmpReading, first), count * sizeof (LmpReading));

  self->probes_done = self->probes->len;
  self->readings_done = self->readings->len;
  return lmp_queue_finish (queue, error);
}

const LmpProbe *
lmp_survey_get_probe (const LmpSurvey *self, int probe)
{
  return &g_array_index (self->probes, LmpProbe, probe);
}

const LmpReading *
lmp_survey_get_reading (const LmpSurvey *self, int reading)
{
  return &g_array_index (self->readings, LmpReading, reading);
}
